package setup

import (
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// noChat is the answer that leaves the chat for later.
const noChat = "3"

func (h *home) level() state.Level {
	h.t.Helper()
	data, err := config.ReadFile(h.paths().File)
	check(h.t, err)
	settings, err := config.Parse(data)
	check(h.t, err)
	return settings.Auto
}

func TestOnlyATypedYesTurnsWorkOn(t *testing.T) {
	for name, answers := range map[string][]string{"--yes": nil, "Enter": {noChat, ""}, "no": {noChat, "n"}, "no more input": {noChat}} {
		h := newHome(t)
		h.must((*Setup).OpenCode)
		before := h.files()
		has(t, h.must((*Setup).Guided, answers...), "kirohook auto work")
		h.unchanged("after "+name, before)
	}

	h := newHome(t)
	const rule = "[[rule]] # mine\naction = 'deny'\ncommand = 'npm install *'\n"
	h.write(settingsFile, rule)
	h.must((*Setup).OpenCode)
	has(t, h.must((*Setup).Guided, noChat, "是"), "no sandbox", "[y/N]", "The level is work")
	if has(t, h.read(settingsFile), rule); h.level() != state.LevelWork {
		t.Errorf("the level is %s", h.level())
	}
	before := h.files()
	lacks(t, h.must((*Setup).Guided, noChat), "[y/N]", "kirohook auto work")
	h.unchanged("after a second run", before)
	if h.must(uninstall); h.read(settingsFile) != rule {
		t.Errorf("uninstall left %q", h.read(settingsFile))
	}
}

func TestALevelFromTheEnvironmentIsNotSaved(t *testing.T) {
	h := newHome(t)
	t.Setenv("KIRO_AUTO", "work")
	t.Setenv("KIRO_REMIND", "5m")
	has(t, h.must((*Setup).Guided), "KIRO_AUTO is set here, and is not saved")
	if has(t, h.read(settingsFile), "remind"); h.level() != state.LevelOff {
		t.Errorf("the saved level is %s", h.level())
	}
}
