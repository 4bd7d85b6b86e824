//go:build e2e && walkthrough

package setup

import (
	"strings"
	"testing"

	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// This follows the steps of README.zh.md: Chinese, oh-my-opencode, and a gateway that another account runs.
func TestTheChineseReadmesRoute(t *testing.T) {
	t.Parallel()
	telegram, model := faketelegram.Start(t), fakemodel.Start(t)
	telegram.Patience(rig.Patience)
	owner := telegram.Person(faketelegram.Owner, faketelegram.Group)

	claw := newUser(t, telegram)
	gateway := rig.NewGateway(t, claw.Home, telegram, model.URL)
	claw.Setenv("PATH", claw.searchPath(rig.OpenClawBinary(t)))
	gateway.Start()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(gateway.Log())
		}
	})

	u := newUser(t, telegram)
	u.ConfigureOpenCode(model.URL)
	u.UseOhMyOpenCode()
	for _, account := range []user{u, claw} {
		account.Setenv("KIRO_OPENCLAW_URL", gateway.URL)
		account.Setenv("LC_ALL", "")
		account.Setenv("LANG", "zh_CN.UTF-8")
	}

	here := u.start("setup")
	here.answer("继续吗？", "")
	here.answer("卡片要怎样发给你？", "")
	here.answer("网关的地址是？", "")
	there := claw.start(strings.Fields(here.copy(`setup openclaw --remote`))...)
	there.answer("继续吗？", "")
	owner.Says(there.copy(pairCommand))
	here.answer("请粘贴凭条", there.copy(`-\d+/\d+/\S+`))
	here.WaitFor("请按上面的 RUN")
	owner.Presses(telegram.Next("🧪"), "RUN")
	here.answer("让常规操作自动放行吗？", "y")
	here.WaitFor("exit 0")
	t.Log(here.said(), there.said())

	u.Write("shop/.gitignore", "build/\n")
	u.Write("shop/build/app", "built\n")
	t.Cleanup(func() { _ = u.Command("tmux", "kill-server").Run() })
	u.run("up", "--detach", u.Project("shop"))
	u.awaitDoctor("批准后才会执行")
	t.Log(u.run("doctor"))

	model.Script("清理一下", "run git status", "run rm -rf build", "say 已清理。")
	owner.Says("清理一下")
	owner.Presses(telegram.Next("🔴 RUN: rm -rf build", "风险"), "RUN")
	owner.Presses(telegram.Next("📋", "已清理。"), "撤销")
	list := telegram.Next("撤销 shop", "build/app")
	owner.Presses(list, "撤销 1 个文件")
	telegram.WaitEdit(list, "已在 shop 撤销")
	if u.read("shop/build/app") != "built\n" {
		t.Error("the folder did not come back")
	}
	t.Log(telegram.Transcript())
}
