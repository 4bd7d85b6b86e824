//go:build e2e

package upgrade

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/cmd/internal/rig"
)

const releasedAPI = `package api
type Chat interface{ Send() }
type Address struct{ Chat int }
func Dial(path string) {}
`

// module writes a small module with one public package and one internal package.
func module(t *testing.T, public, internal string) *rig.Home {
	home := rig.NewHome(t)
	home.Write("go.mod", "module kirohook\n\ngo 1.26\n")
	home.Write("api/api.go", public)
	home.Write("internal/core/core.go", "package core\n"+internal)
	return home
}

// checkAPI runs the script that make apidiff runs, and wants it to pass or fail with a text.
func checkAPI(t *testing.T, old, today *rig.Home, passes bool, text string) {
	t.Helper()
	out, err := exec.Command("bash", filepath.Join(rig.Root(), ".ci/apidiff"), tool(t, "APIDIFF", "apidiff"), old.Dir, today.Dir).CombinedOutput()
	if (err == nil) != passes || !strings.Contains(string(out), text) {
		t.Errorf("want passes=%v and %q, got %v:\n%s", passes, text, err, out)
	}
}

func TestTheAPICheckFailsOnEachKindOfBreak(t *testing.T) {
	t.Parallel()
	old := module(t, releasedAPI, "")
	for name, c := range map[string]struct{ from, to, text string }{
		"a removed name":            {"func Dial", "func dial", "Dial: removed"},
		"another signature":         {"path string", "path []byte", "Dial: changed"},
		"a method in an interface":  {"Send()", "Send(); Close()", "Chat.Close: added"},
		"no longer comparable":      {"Chat int }", "Chat int; Topics []int }", "old is comparable, new is not"},
		"code that cannot be built": {"path string", "path Missing", "undefined: Missing"},
	} {
		t.Run(name, func(t *testing.T) {
			checkAPI(t, old, module(t, strings.Replace(releasedAPI, c.from, c.to, 1), ""), false, c.text)
		})
	}
	t.Run("a removed package", func(t *testing.T) {
		old.Write("theme/theme.go", "package theme\n")
		checkAPI(t, old, module(t, releasedAPI, ""), false, "kirohook/theme: removed")
	})
}

func TestTheAPICheckAllowsAdditionsAndInternalChanges(t *testing.T) {
	t.Parallel()
	checkAPI(t, module(t, releasedAPI, "func Gone() {}"), module(t, releasedAPI+"func Listen() {}", ""), true, "intact")
}
