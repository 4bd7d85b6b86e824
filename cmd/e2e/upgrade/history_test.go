//go:build e2e

package upgrade

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/cmd/internal/rig"
)

// Each case makes the folder "checkout" from the repository "origin", whose first commit is the released one.
func TestTheReleasedCommitIsBuiltFromAnyCheckoutThatCanReachIt(t *testing.T) {
	t.Parallel()
	const (
		start = `set -e; git() { command git -c user.name=test -c user.email=test@example.com "$@"; }
			git -C origin init -q; git -C origin add .; git -C origin commit -qm released
			released=$(git -C origin rev-parse HEAD); git -C origin commit -qm today --allow-empty; `
		clone   = `git clone -q origin checkout`
		shallow = `git clone -q --depth 1 "file://$HOME/origin" checkout`
		need    = `; bash checkout/.ci/need "kirohook-$released"; ls -A checkout/.tools/kirohook-*`
	)
	for name, c := range map[string]struct {
		script string
		passes bool
		text   string
	}{
		"a full clone":                    {clone, true, ".fetched"},
		"a shallow clone":                 {shallow, true, ".fetched"},
		"a shallow clone with no origin":  {shallow + `; git -C checkout remote remove origin`, true, ".no-history"},
		"a source archive":                {`mkdir checkout; git -C origin archive HEAD | tar -x -C checkout`, true, ".no-history"},
		"a full clone and a wrong commit": {clone + `; released=` + strings.Repeat("1", 40), false, "Correct RELEASED"},
	} {
		t.Run(name, func(t *testing.T) {
			home := withGo(t)
			home.Write("origin/.ci/need", read(t, filepath.Join(rig.Root(), ".ci/need")))
			home.Write("origin/go.mod", "module kirohook\n\ngo 1.26\n")
			home.Write("origin/cmd/kirohook/main.go", "package main\n\nfunc main() {}\n")
			out, err := home.Command("bash", "-c", start+c.script+need).CombinedOutput()
			if (err == nil) != c.passes || !strings.Contains(string(out), c.text) {
				t.Errorf("want passes=%v and %q, got %v:\n%s", c.passes, c.text, err, out)
			}
		})
	}
}

// withGo is a HOME that shares Go's build cache, so that a build in it is quick.
func withGo(t *testing.T) *rig.Home {
	t.Helper()
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	home := rig.NewHome(t)
	home.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
	return home
}
