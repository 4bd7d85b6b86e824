package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
)

func inChinese(t *testing.T) {
	t.Setenv("KIRO_LANG", "zh")
	locale.Set(language())
	t.Cleanup(func() { locale.Set("en") })
}

func TestEveryCommandsHelpHasATranslation(t *testing.T) {
	emptyHome(t)
	inChinese(t)
	eachHelpText(rootCommand(), func(cmd *cobra.Command, text *string) {
		if *text != "" && locale.Name(*text) == *text {
			t.Errorf("%s says %q: add it to bridge/internal/words/command_help.go", cmd.Name(), *text)
		}
	})
	says(t, false, "用法：", "--help")
	says(t, false, "--for 时间", "auto", "--help")
}

func TestCommandsSpeakChineseButForVerdictsAndJSON(t *testing.T) {
	paths := emptyHome(t)
	client, _ := hosted(t, paths)
	asked, err := client.Notify(t.Context(), state.Notice{Format: state.ConfirmRequest, Command: "git push --force"})
	if err != nil {
		t.Fatal(err)
	}
	english := says(t, false, "pending", "status", "--json")
	inChinese(t)
	says(t, false, english, "status", "--json")
	says(t, false, "待处理（1）", "status")
	says(t, false, "1 个高风险", "status", "--tmux")
	says(t, false, "high\n覆盖或删除", "risk", "git push --force")
	says(t, false, "已拒绝。", "reject", asked.Request.ID)
	says(t, true, "此前已拒绝。回答来自: 命令行。", "approve", asked.Request.ID)
	says(t, false, "已拒绝     命令行", "history")
	says(t, true, "✓ 数据库           ", "doctor")

	for args, want := range map[string]string{
		"approve nosuch":    `没有 ID 为 "nosuch" 的请求`,
		"status --jsno":     "没有这个选项：--jsno",
		"statsu":            `"kirohook" 没有 "statsu" 这个命令`,
		"auto loud":         `级别必须是 "off"`,
		"resume a b":        "最多接受 1 个参数",
		"history --limit x": `选项 "--limit" 的值 "x" 无效`,
		"undo --dry-run":    "没有",
	} {
		root := rootCommand()
		root.SetArgs(strings.Fields(args))
		if got := locale.Explain(cmp.Or(root.ExecuteContext(t.Context()), errors.New("no error"))); !strings.Contains(got, want) {
			t.Errorf("%s gave %q, want %q", args, got, want)
		}
	}
}

func TestStatusShowsTheIDsThatSendTakes(t *testing.T) {
	emptyHome(t)
	var out strings.Builder
	printStatus(&out, state.Status{Sessions: []state.Session{{ID: "ses_1", Title: "Fix it", Directory: "/code/shop", State: state.Idle}}})
	if want := "  idle      shop  Fix it    ses_1\n"; !strings.Contains(out.String(), want) {
		t.Errorf("no %q in:\n%s", want, out.String())
	}
}

func TestBrokenSettingsAreExplainedInTheirOwnLanguage(t *testing.T) {
	paths := emptyHome(t)
	t.Setenv("KIRO_LANG", "")
	t.Setenv("LC_ALL", "en_US.UTF-8")
	if err := os.MkdirAll(filepath.Dir(paths.File), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(paths.File, []byte("\ufefflang = 'zh'\r\ntheme = “dark”\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	locale.Set(language())
	defer locale.Set("en")
	says(t, true, "第 2 行：theme 中有中文引号", "doctor")
	if t.Setenv("KIRO_LANG", "en"); language() != "en" {
		t.Error("the file won over the variable")
	}
}
