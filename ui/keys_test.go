package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheManualAndTheHelpListEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../docs/dashboard.md")
	if err != nil {
		t.Fatal(err)
	}
	d := start(t, 100, 140, busy())
	d.presses("?")
	table := "| Where | Key | Does |\n|---|---|---|\n"
	for _, b := range keyMap() {
		d.sees(b.Help().Key + b.Help().Desc)
		table += fmt.Sprintf("| %s | `%s` | %s |\n", b.scope, strings.ReplaceAll(b.Help().Key, " ", "` `"), b.Help().Desc)
	}
	if !strings.Contains(string(manual), table+"\n") {
		t.Errorf("docs/dashboard.md should have this table:\n%s", table)
	}
}
