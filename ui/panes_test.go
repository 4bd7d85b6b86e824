package ui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

func TestTheFirstScreenGivesEverythingInOneGlance(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		status := busy(bash("r1", "rm -rf build", "high"), bash("r2", "make", "medium"))
		status.Links = []state.Link{{Name: "openclaw", Health: state.Down, Cause: "The gateway refused the token (401)", Fix: "Set KIRO_HOOK_TOKEN to the gateway's hooks.token"}}
		d := start(t, width, height, status)
		d.sees("$ rm -rf build", "▲ high", "changes files", "◆ waiting", "Fix the checkout", "✕ failed",
			"The gateway refused the token (401)", "Set KIRO_HOOK_TOKEN to the gateway's hooks.token", "y run", "? keys")
	})
}

func TestEmptyPanesSayWhatToDo(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		d := start(t, width, height, state.Status{})
		d.sees("Nothing is waiting", "start `opencode`", "kirohook setup")
	})
}

func TestARequestShowsItsKind(t *testing.T) {
	edit := bash("r1", "edit a.go", "medium")
	edit.Kind, edit.Diff = state.KindEdit, "Index: a.go\n===\n--- a.go\n+++ a.go\n@@ -1 +1 @@\n-old\n+new\n"
	edit.Targets = []string{"/code/shop/a.go", "/code/shop/a", "/etc/hosts"}
	d := start(t, 44, 24, busy(edit))
	d.sees("about a /etc/hosts", "edit a.go", "/code/shop", "The build is stale.")
	for role, text := range map[theme.Role]string{theme.Danger: "old", theme.Good: "new"} {
		if !strings.Contains(d.screen, d.look.Paint(role, false, text)) {
			t.Errorf("%q is not coloured", text)
		}
	}

	marked := bash("r1", "cd 店\nrm -rf a\nb && ls", "high")
	marked.Marks = [][2]int{{7, 17}}
	d.send(busy(marked))
	for _, text := range []string{"rm -rf a", "b"} {
		if !strings.Contains(d.screen, d.look.Paint(theme.Mark, false, text)) {
			t.Errorf("%q is not marked", text)
		}
	}

	marked.Kind = state.KindConfirm
	d.send(busy(marked))
	d.sees("Asked by the agent")
	marked.Session = ""
	d.send(busy(marked))
	d.sees("only recorded")
}

func TestSessions(t *testing.T) {
	d := start(t, 60, 20, busy())
	if want := []string{"s1", "s3", "s2"}; !slices.Equal(d.sessions.ids, want) {
		t.Errorf("the order is %v, want %v", d.sessions.ids, want)
	}
	d.sees("└ Find callers", "acme/large", "12k tok", "$0.42", "x stop")
	d.presses("G")
	d.sees("Reply in s2")
	d.seesNo("x stop")
	d.presses("g")
	d.presses("j", "x", "enter", "t")
	d.send(tea.PasteMsg{Content: "one\r\ntwo wrong"})
	d.presses("ctrl+w", "好", "left", "很", "enter")
	d.did("stop s1", "send s1 one\ntwo 很好")

	d.bridge.err = errors.New("OpenCode is gone")
	d.presses("t", "h", "i", "enter")
	d.sees("OpenCode is gone", "> hi")
}

func TestDeliveries(t *testing.T) {
	d := start(t, 60, 20, busy())
	d.presses("3")
	d.sees("502 Bad Gateway", "3 attempts", "Whole text of 3", "up: bridge, telegram, opencode shop", "█ 84ms", "← message fix it")
	d.presses("r", "d", "esc", "d", "enter", "j", "r", "j", "r")
	d.did("retry 3", "drop 3")

	status := busy()
	status.Deliveries[0].Kind, status.Deliveries[0].State = "progress", state.DeliveryDropped
	d.send(status)
	d.presses("g")
	d.sees("→ progress", "r retry")
	d.seesNo("d drop")
}

func TestHistory(t *testing.T) {
	d := start(t, 60, 20, busy())
	d.presses("4")
	d.sees("go test", "Mei in chat", "42s")
	d.presses("/", "p", "u", "enter")
	d.seesNo("go test")
	d.sees("open a pull request")
	d.presses("esc")
	d.sees("go test")

	d.bridge.history = append(settled(), bash("h3", "newly settled", "low"))
	d.send(state.Status{Settled: 1})
	d.sees("newly settled")
}

func TestLinksNameEachTrouble(t *testing.T) {
	status := busy()
	status.Version, status.Agents[0].Warnings = "9.9", []string{"OpenCode never asks. Run `kirohook setup opencode`."}
	d := start(t, 44, 24, status)
	d.sees("its version is 9.9", "Restart the older one", "OpenCode never asks. Run `kirohook setup opencode`.")
	d.presses("2")
	d.send(offlineMsg{errors.New("the bridge stopped sending")})
	d.sees("the bridge stopped sending", "Reconnecting")
	d.send(busy())
	d.seesNo("Reconnecting")
}

func TestWatchReconnectsPromptly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		began, tries, got := time.Now(), 0, []string{}
		watch(ctx, &recorder{watch: func(_ context.Context, each func(state.Status)) error {
			if tries++; tries == 3 {
				each(state.Status{})
				cancel()
			}
			return errors.New("gone")
		}}, func(msg tea.Msg) { got = append(got, fmt.Sprintf("%T", msg)) })
		if want := []string{"ui.offlineMsg", "ui.offlineMsg", "state.Status"}; !slices.Equal(got, want) || time.Since(began) > 50*time.Millisecond {
			t.Errorf("got %v after %v", got, time.Since(began))
		}
	})
}

func TestTheMouseSelectsAndScrolls(t *testing.T) {
	d := start(t, 160, 50, busy(bash("r1", "one", "medium"), bash("r2", "two"+strings.Repeat("\nmore", 60), "medium")))
	click := func(text string) {
		for y, row := range strings.Split(d.text(), "\n") {
			if before, _, ok := strings.Cut(row, text); ok {
				d.send(tea.MouseClickMsg{X: plain(before).width(), Y: y, Button: tea.MouseLeft})
				return
			}
		}
		t.Fatalf("there is no %q to click:\n%s", text, d.text())
	}
	click("two")
	d.sees("$ two")
	d.send(tea.MouseWheelMsg{X: 120, Y: 5, Button: tea.MouseWheelDown})
	d.sees("↑ 3 lines")
	click("翻译文档")
	d.sees("Reply in s2")
	click("3 Deliveries")
	d.sees("Whole text of 3")
	d.did()
}

func TestOnlyAShownAgeOrCountdownWakesTheDashboard(t *testing.T) {
	if wakes := start(t, 44, 24, state.Status{}).wait(24 * time.Hour); wakes != 0 {
		t.Errorf("an empty dashboard woke %d times", wakes)
	}
	status := busy()
	for i := range 30 {
		r := bash(fmt.Sprint(i), "make", "low")
		r.Asked = noon().Add(-time.Duration(i) * 7 * time.Second)
		status.Pending = append(status.Pending, r)
	}
	d := start(t, 160, 50, status)
	if wakes := d.wait(10 * time.Minute); wakes > 20 {
		t.Errorf("ages woke it %d times in 10 minutes", wakes)
	}
	d.sees("10m")

	status = busy()
	status.Deliveries[0].State, status.Deliveries[0].Next = state.DeliveryRetrying, noon().Add(10*time.Second)
	d = start(t, 44, 24, status)
	d.sees("in 9s")
	d.wait(3 * time.Second)
	d.sees("in 6s")
	if d.presses("?"); d.wait(time.Hour) != 0 {
		t.Error("a hidden countdown woke the dashboard")
	}
}

func TestQQuits(t *testing.T) {
	d := start(t, 44, 24, busy())
	if d.types("jq", 0); !d.quit {
		t.Error("q did not quit")
	}
}

func TestThemes(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	if _, adapts := chooseTheme("auto"); !adapts {
		t.Error("auto does not ask the terminal")
	}
	t.Setenv("NO_COLOR", "yes")
	d := start(t, 160, 50, busy(bash("r1", "make", "high")))
	if strings.Contains(d.screen, "[3") || strings.Contains(d.screen, ";3") || strings.Contains(d.screen, "48;") {
		t.Errorf("there is colour with NO_COLOR: %q", d.screen)
	}
}

func TestEmojiWhoseWidthIsInDoubtAreSimplified(t *testing.T) {
	if got := plain("👩\u200d💻 ⚠\ufe0f 👍🏽")[0].text; got != "👩💻 ⚠ 👍" {
		t.Errorf("got %+q", got)
	}
}
