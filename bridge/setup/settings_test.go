package setup

import (
	"context"
	"fmt"
	"testing"

	"kirohook/bridge/config"
)

const settingsFile = ".config/kirohook/config.toml"

func TestASavedValueWinsOverItsVariableForTheRestOfTheRun(t *testing.T) {
	for _, file := range []string{"", "hook_token = 'right'"} {
		h := newHome(t)
		h.write(settingsFile, file)
		t.Setenv("KIRO_HOOK_TOKEN", "stale")
		h.must(func(s *Setup, ctx context.Context) error {
			check(t, s.load())
			check(t, s.settings.Save(ctx, map[string]string{"hook_token": "right"}))
			bridges, err := config.Load(h.paths())
			if s.settings.Current.HookToken != "right" || bridges.HookToken != "right" {
				t.Errorf("with %q, set-up goes on with %q and its bridge with %q", file, s.settings.Current.HookToken, bridges.HookToken)
			}
			return err
		})
	}
}

func TestUninstallDoesNotPassOverBrokenSettings(t *testing.T) {
	for _, purge := range []bool{false, true} {
		h := newHome(t)
		clean := h.files()
		t.Setenv("KIRO_HOOK_TOKEN", "SECRET")
		h.must((*Setup).OpenCode)
		good := h.read(settingsFile)
		h.write(settingsFile, good+"remnid = 1\n")
		out, err := h.run(uninstall)
		has(t, fmt.Sprint(err), "config.toml line 2")
		lacks(t, out, "Nothing that set-up added is left")
		if !purge {
			h.write(settingsFile, good)
		}
		h.must(func(s *Setup, ctx context.Context) error { return s.Uninstall(ctx, purge) })
		h.unchanged("after a second uninstall", clean)
	}
}

// A slowYes does something while the question stands, and then agrees.
type slowYes func()

func (meanwhile slowYes) Read(answer []byte) (int, error) {
	meanwhile()
	return copy(answer, "y\n"), nil
}

func TestUninstallKeepsASettingSavedWhileItAsks(t *testing.T) {
	h := newHome(t)
	t.Setenv("KIRO_HOOK_TOKEN", "SECRET")
	h.must((*Setup).OpenCode)
	_, err := h.runWith(Options{In: slowYes(func() { h.write(settingsFile, h.read(settingsFile)+"remind = 0\n") })}, uninstall)
	check(t, err)
	if got := h.read(settingsFile); got != "remind = 0\n" {
		t.Errorf("got %q", got)
	}
}
