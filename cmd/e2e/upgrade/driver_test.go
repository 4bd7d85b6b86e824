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

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
