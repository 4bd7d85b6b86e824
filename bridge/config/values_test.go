package config

import (
	"slices"
	"strings"
	"testing"
)

func TestGatedTools(t *testing.T) {
	want := []string{"interactive_bash", "Deploy-2"}
	for _, c := range []struct{ file, variable string }{
		{file: `gated_tools = ["interactive_bash", "Deploy-2", "interactive_bash"]`},
		{file: `gated_tools = "interactive_bash，Deploy-2"`},
		{`gated_tools = ["edit"]`, "KIRO_GATED_TOOLS=interactive_bash, Deploy-2"},
	} {
		if got, err := load(t, c.file, strings.FieldsFunc(c.variable, func(r rune) bool { return r == 0 })...); err != nil || !slices.Equal(got.GatedTools, want) {
			t.Errorf("%v: got %q, %v", c, got.GatedTools, err)
		}
	}
	if _, err := load(t, `gated_tools = ["lsp_*"]`); err == nil || !strings.Contains(err.Error(), "line 1: gated_tools must be the whole names") {
		t.Errorf("a pattern gave %v", err)
	}
	edited, err := Edit([]byte("gated_tools = [] # mine\n"), map[string]string{"gated_tools": "a,b"})
	if err != nil || string(edited) != "gated_tools = ['a', 'b'] # mine\n" {
		t.Errorf("got %q, %v", edited, err)
	}
}

func FuzzChatAndUsers(f *testing.F) {
	for _, seed := range []string{"-1001234567890", "telegram:-100:topic:5", "７，８", "1;1 2", "0", ":topic:", "9223372036854775808"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if chat, err := parseChat(text); err == nil {
			if again, err := parseChat(ChatText(chat)); chat.Chat == 0 || chat.Topic < 0 || err != nil || again != chat {
				t.Errorf("%q gave %+v, and then %+v, %v", text, chat, again, err)
			}
		}
		if users, _ := parseUsers(text); slices.ContainsFunc(users, func(user int64) bool { return user <= 0 }) {
			t.Errorf("%q allows %v", text, users)
		}
	})
}
