package opencode

import (
	"fmt"
	"strings"
	"testing"
)

func TestPlugin(t *testing.T) {
	source := string(Plugin(`/家/a "b"\$&/t.sock`))
	for _, want := range []string{
		`const SOCKET = "/家/a \"b\"\\$\u0026/t.sock";`,
		fmt.Sprintf("%s%d.", pluginMark, protocol),
		fmt.Sprintf("const PROTOCOL = %d;", protocol),
	} {
		if !strings.Contains(source, want) {
			t.Errorf("the plugin lacks %s", want)
		}
	}
	for file, want := range map[string]bool{
		source: true, "\uFEFF" + source: true, pluginMark + "9.\n": true, "": false, "// Mine\n" + source: false,
	} {
		if IsOurs([]byte(file)) != want {
			t.Errorf("IsOurs(%.30q) is not %v", file, want)
		}
	}
}
