package main

import (
	"os"
	"slices"
	"testing"

	"kirohook/bridge/api"
	"kirohook/bridge/opencode"
)

func TestToolsStayGatedWhileTheSettingsAreMissing(t *testing.T) {
	paths := emptyHome(t)
	hosted(t, paths)
	save := func(text string) error { return os.WriteFile(paths.File, []byte(text), 0o600) }
	gates := func(when string, changed error, want ...string) {
		t.Helper()
		if changed != nil {
			t.Fatal(changed)
		}
		if err := api.Dial(paths.Socket).Reload(t.Context()); err != nil {
			t.Fatal(err)
		}
		if got := opencode.Gated(paths.Gate()); !slices.Equal(got, want) {
			t.Errorf("%s, the gated tools are %q, want %q", when, got, want)
		}
	}
	gates("at first", save(`gated_tools = ["deploy"]`), "deploy")
	gates("with an empty file", save(""), "deploy")
	gates("with no file", os.Remove(paths.File), "deploy")
	gates("with the setting taken out", save(`lang = "en"`))
}
