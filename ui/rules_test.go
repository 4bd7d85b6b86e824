package ui

import (
	"errors"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"pgregory.net/rapid"

	"kirohook/bridge/api"
	"kirohook/bridge/state"
)

var _ ruleKeeper = (*api.Client)(nil)

func (d *driver) headerHas(parts ...string) {
	d.t.Helper()
	header, _, _ := strings.Cut(d.text(), "\n")
	for _, part := range parts {
		if !strings.Contains(header, part) {
			d.t.Fatalf("%q is not in the header %q", part, header)
		}
	}
}

func TestTheHeaderShowsALevelThatIsOnAtEveryWidth(t *testing.T) {
	status := busy(bash("r1", "make", "medium"))
	status.Tasks, status.Auto = 2, state.Auto{Level: state.LevelWork, Until: noon().Add(112 * time.Minute)}
	status.Auto.Projects = []state.Switch{{Level: state.LevelOff, Project: "/code/bank"}}
	for width := 26; width <= 130; width++ {
		for _, tab := range []string{"1", "3", "R"} {
			d := start(t, width, 24, status)
			d.presses(tab)
			if width >= 30 || tab == "1" {
				d.headerHas("work")
			}
			if width >= 44 {
				d.headerHas("auto work 1h52m")
			}
		}
	}
	start(t, 40, 24, status).headerHas("Waiting 1", "auto work 1h52m +1")
	start(t, 120, 24, status).headerHas("2 tasks held", "auto work 1h52m · bank off")
	start(t, 80, 24, busy()).headerHas("auto off")

	status.Auto = state.Auto{Level: state.LevelOff, Projects: []state.Switch{{Level: state.LevelWork, Project: "/code/shop"}}}
	start(t, 40, 24, status).headerHas("auto off · shop work")
	start(t, 80, 24, status).headerHas("auto off · shop work")
}

func TestALevelWakesTheDashboardOnlyWhenItsTimeReadsOtherwise(t *testing.T) {
	if wakes := start(t, 80, 24, state.Status{Auto: state.Auto{Level: state.LevelWork}}).wait(24 * time.Hour); wakes != 0 {
		t.Errorf("a level with no end woke it %d times", wakes)
	}
	d := start(t, 80, 24, state.Status{Auto: state.Auto{Level: state.LevelWork, Until: noon().Add(2 * time.Hour)}})
	d.headerHas("work 2h")
	wakes := d.wait(119 * time.Minute)
	d.headerHas("work 1m")
	if wakes += d.wait(24 * time.Hour); wakes != 120 {
		t.Errorf("two hours woke it %d times", wakes)
	}
}

func TestKeysSwitchTheLevel(t *testing.T) {
	for keys, want := range map[string]string{
		"A down down enter":             "auto work 0s",
		"Ａ down right right enter":      "auto read 2h0m0s",
		"A down down down up tab enter": "auto read 0s /code/文档",
		"A tab tab tab enter":           "auto off 0s",
		"A enter":                       "",
		"A down esc enter":              "",
		"A down y enter":                "",
		"A j j enter":                   "",
		"A 3 enter":                     "",
	} {
		d := start(t, 40, 24, busy(bash("r1", "make", "medium")))
		d.presses(strings.Fields(keys)...)
		d.did(want)
	}
}

func TestTheLevelsSheet(t *testing.T) {
	d := start(t, 40, 24, busy())
	d.presses("A", "down", "down", "right")
	d.sees("no sandbox", "off in all projects", "Enter switches to work in all projects, for 30m.")
	d.send(busy(bash("r1", "make", "medium")))
	d.wait(time.Second)
	d.bridge.err = errors.New("the settings cannot be read")
	d.presses("enter")
	d.sees("the settings cannot be read", "$ make")
	d.did("auto work 30m0s")
}

func TestAChosenLevelIsWithdrawnByAPasteByTimeAndByATinyPane(t *testing.T) {
	for _, interrupt := range []func(*driver){
		func(d *driver) { d.send(tea.PasteMsg{Content: "\r"}) },
		func(d *driver) { d.wait(time.Minute) },
		func(d *driver) { d.time = d.time.Add(time.Hour) },
		func(d *driver) { d.send(tea.WindowSizeMsg{Width: 12, Height: 3}) },
	} {
		d := start(t, 44, 24, busy())
		d.presses("A", "down")
		interrupt(d)
		d.time = d.time.Add(time.Second)
		d.presses("enter")
		d.did()
	}
}

func TestNoTypedTextRaisesTheLevelAtAnyPace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := start(t, 44, 24, state.Status{Auto: state.Auto{Level: state.LevelOff}})
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]string{"A", "A", "\n", "\n", "j", "k", "G", "w", "2", "3", " ", "s", "p"}), 1, 20).Draw(t, "keys") {
			d.send(keyMsg(key))
			d.wait(rapid.SampledFrom([]time.Duration{0, 100 * time.Millisecond, 300 * time.Millisecond, time.Second}).Draw(t, "pause"))
		}
		d.wait(time.Second)
		d.did()
	})
}

func TestRulesAreListedAndRemoved(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		d := start(t, width, height, busy())
		d.presses("R")
		d.sees("✕ deny", "npm install *", "Use pnpm.", "the settings, line 7", "bd *", "webfetch *")
		d.presses("d")
		d.sees("line 7 of the settings: remove it there")
		d.presses("j")
		d.sees("up to medium", "12 uses")
		d.presses("d", "esc", "d", "enter")
		d.did("remove u2")
		d.seesNo("bd *")

		d.bridge.rules = nil
		d.send(busy())
		d.sees("No rules yet")
		d.presses("d", "esc")
		d.sees("Nothing is waiting")
	})
}

func TestAnOlderBridgeHasNoLevelToSwitch(t *testing.T) {
	for _, key := range []string{"A", "R"} {
		d := start(t, 80, 24, state.Status{})
		d.presses(key)
		d.sees("restart it")
		d.seesNo("auto")
	}
}

func TestARequestSaysWhyItWasNotCovered(t *testing.T) {
	r := bash("r1", "frobnicate", "medium")
	r.Uncovered.English = "frobnicate is not known"
	start(t, 40, 24, busy(r)).sees("Not covered: frobnicate is not known")

	r = bash("r1", "rm -rf a", "high")
	r.Why, r.Uncovered.English = "deletes folders", "high risk: deletes folders"
	d := start(t, 60, 24, busy(r))
	d.sees("Not covered: high risk")
	d.seesNo("high risk: deletes")
}

func TestWhatRulesAnswerIsOnTheRecordAndRingsNoBell(t *testing.T) {
	d := start(t, 80, 24, busy())
	d.bridge.history = append(settled(), settled()[1])
	d.bridge.history[0].Answer = &state.Answer{Decision: state.Once, Place: state.ByRule, Rule: "auto work"}
	d.bridge.history[1].Answer = &state.Answer{Decision: state.Reject, Place: state.ByRule, Rule: "git push *"}
	d.bridge.history[2].ID, d.bridge.history[2].Answer = "h3", &state.Answer{Decision: state.Reject, Place: state.BySkip}
	status := busy()
	status.Settled = 3
	d.send(status)
	d.presses("4")
	d.sees("» by rule", "rule auto work", "✕ denied", "git push *", "– skipped", "skip_after")
	if d.bells != 0 {
		t.Errorf("the bell rang %d times", d.bells)
	}
}

func TestAnOpenCodeThatApprovesEverythingIsSaidTo(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		status := busy()
		status.Agents[0].ApprovesAll = true
		start(t, width, height, status).sees("OpenCode in shop approves everything")
	})
}
