//go:build e2e

package upgrade

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"kirohook/cmd/internal/rig"
)

// pinned is the value of a variable in the Makefile, which names a folder in .tools.
func pinned(t *testing.T, variable string) string {
	t.Helper()
	match := regexp.MustCompile(`(?m)^` + variable + ` *:= (\S+)$`).FindStringSubmatch(read(t, filepath.Join(rig.Root(), "Makefile")))
	if match == nil {
		t.Fatalf("the Makefile does not set %s", variable)
	}
	return match[1]
}

// tool is the path of a program in the folder that a variable in the Makefile names.
func tool(t *testing.T, variable, program string) string {
	t.Helper()
	path := filepath.Join(rig.Tool(pinned(t, variable)), program)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s is missing; make apidiff builds it: %v", program, err)
	}
	return path
}

// releasedSource is the folder of the released commit. It skips the test in a checkout with no history.
func releasedSource(t *testing.T) string {
	t.Helper()
	folder := rig.Tool(pinned(t, "RELEASED"))
	if _, err := os.Stat(filepath.Join(folder, ".no-history")); err == nil {
		t.Skip("this checkout has no history to build the released commit from")
	}
	return folder
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
