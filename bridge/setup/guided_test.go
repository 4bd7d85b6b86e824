package setup

import (
	"context"
	"regexp"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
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

func TestGuidedSetupTurnsDeskDelayOnUnlessItWasChosen(t *testing.T) {
	const paired = "hook_token = 'SECRET'\nchat = 5\nallowed_users = 5\n"
	for before, want := range map[string]time.Duration{"": 0, paired: 30 * time.Second, paired + "desk_delay = 0\n": 0, paired + "desk_delay = '2m'\n": 2 * time.Minute} {
		h := newHome(t)
		h.write(settingsFile, before)
		h.must(func(s *Setup, ctx context.Context) error { return s.step(ctx, s.quietAtDesk) })
		if settings, err := config.Load(h.paths()); err != nil || settings.DeskDelay != want {
			t.Errorf("after %q it is %v: %v", before, settings.DeskDelay, err)
		}
	}
}

func TestSetupAndDoctorSpeakChinese(t *testing.T) {
	h := newHome(t)
	h.program("opencode", "echo 1.19.5")
	locale.Set("zh")
	defer locale.Set("en")
	out := h.must((*Setup).Guided, "", "", noChat, "是") + h.doctor() + h.must(uninstall)
	has(t, out, "卡片要怎样发给你？", "级别已设为 work", "✓ OpenCode 插件    ~/", "解决：", "已全部移除")
	// Commands and paths stay as they are, but no sentence does.
	if english := regexp.MustCompile(`(?i)\b(the|is|not|and|your)\b `).FindString(out); english != "" {
		t.Errorf("%q is in:\n%s", english, out)
	}
}
