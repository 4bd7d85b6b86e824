package message

import (
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestReportsAndDiffsAreMaskedMoreWidelyThanCommands(t *testing.T) {
	const secret, padding = "abcd1234efgh5678", "\n+more"
	const line = `'api_key' => '` + secret + `'`
	for _, length := range []int{0, 5000} { // The longer ones go as files.
		text := "+" + line + strings.Repeat(padding, length)
		for name, parts := range map[string][]state.Message{
			"report": English.Report(Report{Content: text}),
			"error":  English.Error(text, "", Footer{}),
			"diff":   English.Diff(text, Footer{}),
			"card":   English.Card(Card{Request: state.Request{Command: "edit a.php", Diff: "@@ -0,0 +1 @@\n" + text}}),
		} {
			var all string
			for _, part := range parts {
				if all += part.HTML; part.File != nil {
					all += string(part.File.Data)
				}
			}
			if strings.Contains(all, secret) || !strings.Contains(all, "•••") {
				t.Errorf("a %s of %d lines is %.200q", name, length+1, all)
			}
		}
	}
	command := "echo " + line
	card := English.Card(Card{Request: state.Request{Command: command}})
	if !strings.Contains(card[0].HTML, secret) {
		t.Errorf("a command was masked as prose is: %q", card[0].HTML)
	}
}
