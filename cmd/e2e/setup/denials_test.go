//go:build e2e

package setup

import (
	"os"
	"path/filepath"
	"testing"

	"kirohook/cmd/internal/rig"
)

func TestTheDenialsPluginLeavesAnAgentsOwnRulesTheLastWord(t *testing.T) {
	home := rig.NewHome(t)
	for _, path := range []string{"testdata/denials.mjs", "../../../bridge/setup/internal/agent/denials.js"} {
		text, err := os.ReadFile(path)
		check(t, err)
		home.Write(filepath.Base(path), string(text))
	}
	if out, err := home.Command("env", "node", "denials.mjs").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
