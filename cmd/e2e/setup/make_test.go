//go:build e2e

package setup

import (
	"strings"
	"testing"

	"kirohook/cmd/internal/rig"
)

func TestMakeReadsATildeThatTheShellLeft(t *testing.T) {
	home := rig.NewHome(t)
	out, err := home.Command("make", "-n", "-C", rig.Root(), "run", "install", "dist", "DIR=~/my shop", "PREFIX=~", "DIST=~/out").CombinedOutput()
	check(t, err)
	for _, path := range []string{"my shop", "bin/kirohook", "out"} {
		if !strings.Contains(string(out), `"`+home.Path(path)+`"`) {
			t.Errorf("no %s in:\n%s", home.Path(path), out)
		}
	}
}
