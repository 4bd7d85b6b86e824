package tools

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

// With --sandbox, GNU's sed refuses a script that runs a program or names a
// file as it parses it. It is given no input, so no command is ever carried out.
func TestNoAcceptedSedScriptLeavesGNUsSandbox(t *testing.T) {
	if exec.Command("sed", "--sandbox", "p").Run() != nil {
		t.Skip("this sed has no --sandbox")
	}
	pieces := []string{"s/", "s/a/b/", "y/", "/", "/", "[", "]", "[^", "[:alpha:]", `\`, ";", "\n", " ", "{", "}", "w x", "e", "r x", "a", "i", "b", ":", "#", "p", "1", "!"}
	random := rand.New(rand.NewPCG(1, 2))
	for tried := map[string]bool{}; len(tried) < 300; {
		var script string
		for range 2 + random.IntN(8) {
			script += pieces[random.IntN(len(pieces))]
		}
		if !strings.Contains(script, " x") || strings.IndexAny(script, "ai#") == 0 || !sedOnlyEdits(script) {
			continue
		}
		tried[script] = true
		if out, _ := exec.Command("sed", "--sandbox", "-n", "-e", script).CombinedOutput(); strings.Contains(string(out), "sandbox") {
			t.Errorf("%q was accepted: %s", script, out)
		}
	}
}
