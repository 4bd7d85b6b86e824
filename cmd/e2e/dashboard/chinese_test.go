//go:build e2e

package dashboard

import (
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// writes opens a prompt with a key, and submits text in it.
func (d *dashboard) writes(key, label, text string) {
	d.pressAfterPause(key)
	d.WaitFor(label)
	d.Type(text)
	d.pressAfterPause("Enter")
	d.WaitGone("enter · esc")
}

func TestAStretchOfWorkFromTheKeyboardInChinese(t *testing.T) {
	t.Parallel()
	desk := rig.NewDesk(t)
	d := &dashboard{t: t, machine: desk, Pane: desk.Tmux.Start(desk.Dir, 70, 30, "env", "KIRO_LANG=zh", desk.Binary)}
	desk.OpenCode(rig.OpenCode1, "shop")
	desk.Connected(1)

	d.pressAfterPause("P")
	d.WaitFor("运行中")
	d.writes("Enter", "给 shop 新会话的任务", "hold first ;; run bd list 1 ;; run bd list 2 ;; run bd list 3")
	d.WaitFor("工作中")
	d.pressAfterPause("M")
	d.WaitFor("script/other")
	d.writes("/", "筛选列表", "script/other")
	d.pressAfterPause("Enter")
	d.WaitFor("从下一个任务起改用")
	d.writes("t", "给 shop 的任务", "say 不要了")
	d.writes("t", "给 shop 的任务", "hold second ;; say 第二件事")
	d.pressAfterPause("Q")
	d.WaitFor("第二件事")
	d.Press("d")
	d.WaitFor("按回车取消任务：say 不要了")
	d.pressAfterPause("Enter")
	d.WaitGone("不要了")

	desk.Model.Release("first")
	for _, command := range []string{"bd list 1", "bd list 2", "bd list 3"} {
		d.WaitFor("$ " + command)
		d.WaitFor("y 执行")
		d.pressAfterPause("y")
	}
	if heard := desk.ModelHears("user", "第二件事"); heard.Model != "other" {
		t.Errorf("the queued task went to the model %q", heard.Model)
	}
	d.pressAfterPause("S")
	d.WaitFor("省 3 次")
	d.pressAfterPause("a")
	d.WaitFor("已添加：bd list *")
	d.writes("s", "给 shop 的这一轮插话", "run bd list 4")
	d.WaitFor("会在下一步读到")
	desk.Model.Release("second")
	desk.Until("the end of the work", func(now state.Status) bool { return len(now.Sessions) == 1 && !now.Sessions[0].Busy() })
	if history, err := desk.Bridge.History(t.Context(), "bd list 4", 1); err != nil || len(history) != 1 || history[0].Answer.Place != state.ByRule {
		t.Errorf("the steered command was settled as %+v: %v", history, err)
	}

	d.writes("N", "给 shop 新会话的任务", "say 你好")
	desk.ModelHears("user", "say 你好")
	desk.Until("two idle sessions", func(now state.Status) bool {
		return len(now.Sessions) == 2 && !now.Sessions[0].Busy() && !now.Sessions[1].Busy()
	})
	d.pressAfterPause("C")
	d.WaitFor("「say 你好」的记忆压缩成摘要")
	d.pressAfterPause("Enter")
	d.WaitFor("已压缩")
}
