package openclaw

import (
	"encoding/json"
	"flag"
	"os"
	"testing"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

var update = flag.Bool("update", false, "write plugin/words.js from the catalogue")

// The plugin speaks while no bridge runs, so it needs its own copy of its
// phrases. The copy is checked in, so that the plugin can be type-checked whole.
func TestThePluginHasTheCataloguesWords(t *testing.T) {
	const path = "plugin/words.js"
	phrases, err := json.MarshalIndent(map[string]state.Text{
		"offline": words.PluginOffline.Text(),
		"dropped": words.PluginDropped.Text(),
		"taken":   words.PluginTaken.Text("{machine}"),
		"full":    words.PluginInboxFull.Text(),
	}, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want := "// Code generated from bridge/internal/words by go generate. DO NOT EDIT.\nexport const WORDS = " + string(phrases) + ";\n"
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is out of date (%v): run `go generate ./bridge/openclaw`", path, err)
	}
}
