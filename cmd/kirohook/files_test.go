package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func hasLink(name string) func(state.Status) bool {
	return func(status state.Status) bool {
		return slices.ContainsFunc(status.Links, func(link state.Link) bool { return link.Name == name })
	}
}

func TestABridgeWhoseFilesAreDeletedLosesNothing(t *testing.T) {
	for name, remove := range map[string]func(config.Paths) error{
		"the folder":   func(p config.Paths) error { return os.RemoveAll(p.State) },
		"the database": func(p config.Paths) error { return os.Remove(p.Database()) },
		"the journal":  func(p config.Paths) error { return os.Remove(p.Database() + "-wal") },
		"the socket":   func(p config.Paths) error { return os.Remove(p.Socket) },
	} {
		t.Run(name, func(t *testing.T) {
			paths := emptyHome(t)
			id := filepath.Join(paths.State, "machine-id")
			if err := paths.Prepare(); err != nil || os.WriteFile(id, []byte("laptop\n"), 0o600) != nil {
				t.Fatal("cannot give the machine an id", err)
			}
			client, stop := hosted(t, paths)
			ask(t, client, "make one")
			if err := remove(paths); err != nil {
				t.Fatal(err)
			}
			until(t, client, "the bridge says that its files went", hasLink("files"))
			ask(t, client, "make two")
			stop()
			client, _ = hosted(t, paths)
			until(t, client, "both requests are there", func(status state.Status) bool { return len(status.Pending) == 2 })
			if kept, _ := os.ReadFile(id); string(kept) != "laptop\n" {
				t.Errorf("the machine's id is %q", kept)
			}
		})
	}
}

func TestABridgeThatEndsRightAfterItsFilesWentLosesNothing(t *testing.T) {
	paths := emptyHome(t)
	client, stop := hosted(t, paths)
	ask(t, client, "make one")
	if err := os.RemoveAll(paths.State); err != nil {
		t.Fatal(err)
	}
	stop()
	client, _ = hosted(t, paths)
	until(t, client, "the request is there", func(status state.Status) bool { return len(status.Pending) == 1 })
}

func TestNoSecondBridgeStartsUnderADeletedLock(t *testing.T) {
	paths := emptyHome(t)
	client, _ := hosted(t, paths)
	if err := os.Remove(filepath.Join(paths.State, "bridge.lock")); err != nil {
		t.Fatal(err)
	}
	if _, got, err := tryLock(paths); got || err != nil {
		t.Errorf("the lock was taken: %v, with the error %v", got, err)
	}
	until(t, client, "the bridge says that its files went", hasLink("files"))
}

func TestABridgeLeavesAnothersFilesAlone(t *testing.T) {
	paths := emptyHome(t)
	client, stopFirst := hosted(t, paths)
	ask(t, client, "make one")
	if err := os.RemoveAll(paths.State); err != nil {
		t.Fatal(err)
	}
	hosted(t, paths)
	ask(t, client, "make two")
	// The first may have noticed in time to put its database back.
	until(t, client, "the first database is kept", func(status state.Status) bool {
		kept, _ := filepath.Glob(paths.Database() + ".rescued-*")
		return len(kept) == 1 || len(status.Pending) == 2
	})
	stopFirst()
	until(t, client, "the second bridge answers", func(status state.Status) bool {
		return slices.ContainsFunc(status.Pending, func(r state.Request) bool { return r.Command == "make two" })
	})
}

func TestSettingsThatAreMissingForAMomentStayInForce(t *testing.T) {
	paths := emptyHome(t)
	save := func() {
		if err := paths.Prepare(); err != nil || os.WriteFile(paths.File, []byte("auto = \"work\"\nlang = \"en\"\n[[risk]]\ncommand = \"make one\"\nlevel = \"high\"\n"), 0o600) != nil {
			t.Fatal("cannot save the settings", err)
		}
	}
	save()
	client, _ := hosted(t, paths)
	if err := os.Remove(paths.File); err != nil {
		t.Fatal(err)
	}
	until(t, client, "the file is missed", hasLink("settings"))
	ask(t, client, "make one")
	until(t, client, "the missing file's rating", func(status state.Status) bool { return len(status.Pending) == 1 && status.Pending[0].Risk == "high" })
	if out := says(t, false, "ask", "check", "--dir", t.TempDir(), "--", "ls"); !strings.HasPrefix(out, "ask\n") {
		t.Errorf("a level of the missing file still allows: %s", out)
	}
	save()
	until(t, client, "the file is back", func(status state.Status) bool { return !hasLink("settings")(status) })
}

func TestJSONHidesNoCharacter(t *testing.T) {
	var out strings.Builder
	if err := printJSON(&out, "购物车 <a>\u202e\U000e0041\x7f\n"); err != nil || out.String() != `"购物车 <a>\u202e\udb40\udc41\u007f\n"`+"\n" {
		t.Errorf("it printed %s, with the error %v", out.String(), err)
	}
}
