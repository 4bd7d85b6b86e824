package ui

import (
	"errors"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

func TestKeysAnswer(t *testing.T) {
	for _, c := range []struct{ risk, keys, want string }{
		{"medium", "y", "once r1"},
		{"medium", "ｙ", "once r1"},
		{"medium", "Y", ""},
		{"medium", "n", "reject r1"},
		{"medium", "enter enter", ""},
		{"medium", "a", ""},
		{"medium", "a enter", "always r1 session"},
		{"medium", "a s", "always r1 session"},
		{"medium", "a p", "always r1 project"},
		{"medium", "p s", ""},
		{"high", "y p enter", ""},
		{"high", "y s enter", ""},
		{"medium", "a esc enter", ""},
		{"high", "y", ""},
		{"high", "y y", ""},
		{"high", "y enter", "once r1"},
		{"high", "y down enter", "once r1"},
		{"high", "y G g enter", "once r1"},
		{"high", "y esc enter", ""},
		{"high", "y z enter", ""},
		{"high", "y tab enter", ""},
		{"high", "y n", "reject r1"},
		{"high", "a enter", "always r1 session"},
		{"medium", "m 用 y enter", "reject r1 用y"},
		{"medium", "m y esc", ""},
		{"medium", "? y", ""},
		{"medium", "2 y", ""},
		{"medium", "2 y y", "once r1"},
	} {
		t.Run(c.risk+" "+c.keys, func(t *testing.T) {
			d := start(t, 44, 24, busy(bash("r1", "make", c.risk)))
			d.presses(strings.Fields(c.keys)...)
			d.did(c.want)
		})
	}
}

func TestTypingIntoTheWrongPaneDoesNothing(t *testing.T) {
	for _, text := range []string{
		"yes", "yes\n", "y\n", "a\n", "no\n", "okay\n", "yyyyyyyyyyyy", "make it blue\n", "quick, try again\n",
		"ap", "as\n", "apple\n", "2x\n", "add a query\n", "好的y\n", "ｙｅｓ",
	} {
		for _, pace := range []time.Duration{0, 33 * time.Millisecond, 199 * time.Millisecond} {
			for _, risk := range []string{"medium", "high"} {
				d := start(t, 44, 24, busy(bash("r1", "make", risk)))
				d.types(text, pace)
				d.sees("Ignored")
				d.presses("enter")
				if d.did(); d.quit {
					t.Errorf("%q quit the dashboard", text)
				}
			}
		}
	}
}

func TestAHastyEnterWithdrawsTheQuestion(t *testing.T) {
	d := start(t, 44, 24, busy(bash("r1", "make", "high")))
	d.types("y\n", 300*time.Millisecond)
	d.presses("enter")
	d.did()
}

func TestEnterCountsFourHundredMillisecondsAfterY(t *testing.T) {
	for key, want := range map[string]string{"y": "once r1", "a": "always r1 session"} {
		d := start(t, 44, 24, busy(bash("r1", "make", "high")))
		d.types(key+"\n", 400*time.Millisecond)
		d.did(want)
	}
}

func TestAForgottenQuestionExpires(t *testing.T) {
	d := start(t, 44, 24, busy(bash("r1", "make", "high")))
	d.presses("y")
	d.sees("High risk")
	d.wait(time.Minute)
	d.presses("enter")
	d.did()
}

// After a stall, or when the machine wakes from sleep, a key can come before the alarm.
func TestAQuestionExpiresEvenIfItsAlarmIsLate(t *testing.T) {
	for _, keys := range []string{"enter", "down enter"} {
		d := start(t, 44, 24, busy(bash("r1", "make", "high")))
		d.presses("y")
		d.time = d.time.Add(time.Hour)
		d.presses(strings.Fields(keys)...)
		d.did()
	}
}

func TestAQuestionsTimeRunsWhileTheMachineSleeps(t *testing.T) {
	d := start(t, 44, 24, busy(bash("r1", "make", "high")))
	d.time = time.Now().Add(time.Until(d.time)) // The same time, with a monotonic reading.
	for _, key := range []string{"y", "down"} {
		d.presses(key)
		if until := d.confirm.until; until != until.Round(0) {
			t.Errorf("after %s it ends by the monotonic clock, which stops in sleep: %v", key, until)
		}
	}
}

func TestAnInterruptedEnterInAPromptShowsAHint(t *testing.T) {
	for _, next := range []tea.Msg{keyMsg("x"), tea.PasteMsg{Content: "x"}} {
		d := start(t, 44, 24, busy(bash("r1", "make", "medium")))
		d.presses("m")
		d.send(keyMsg("enter"))
		d.send(next)
		d.wait(time.Second)
		d.sees("Ignored", "> x")
		d.did()
	}
}

func TestAPaneTooSmallToShowAPromptSendsNothing(t *testing.T) {
	d := start(t, 44, 24, busy(question()))
	d.presses("y", "1", "enter", "t", "x")
	d.send(tea.WindowSizeMsg{Width: 12, Height: 3})
	d.presses("enter")
	d.did()

	d = start(t, 12, 3, busy())
	d.presses("2", "x", "enter", "t", "x", "enter", "3", "d", "enter")
	d.did()
}

func TestAKeyHeldDownAnswersOneRequest(t *testing.T) {
	d := start(t, 44, 24, busy(bash("r1", "make", "medium"), bash("r2", "make install", "medium")))
	d.send(keyMsg("y"))
	d.wait(210 * time.Millisecond)
	d.send(busy(bash("r2", "make install", "medium")))
	d.wait(450 * time.Millisecond)
	d.types(strings.Repeat("y", 50), 83*time.Millisecond)
	d.did("once r1")
}

func TestAPasteAnswersNothing(t *testing.T) {
	d := start(t, 44, 24, busy(bash("r1", "make", "high")))
	d.presses("y")
	for _, text := range []string{"\r", "y", "n"} {
		d.send(tea.PasteMsg{Content: text})
		d.wait(time.Second)
		d.sees("a paste answers nothing")
	}
	d.presses("enter")
	d.did()
}

func TestAnInputMethodGetsAHint(t *testing.T) {
	d := start(t, 44, 24, busy(bash("r1", "make", "medium")))
	d.presses("呀")
	d.sees("input method")
	d.presses("？")
	d.sees("Keys", "Run the request")
}

func TestAnAnswerNeverMovesToAnotherRequest(t *testing.T) {
	for name, next := range map[string]state.Request{"another": bash("r2", "make clean", "medium"), "rewritten": bash("r1", "make clean", "medium")} {
		for _, keyAt := range []time.Duration{-100 * time.Millisecond, 399 * time.Millisecond} {
			t.Run(name+keyAt.String(), func(t *testing.T) {
				d := start(t, 44, 24, busy(bash("r1", "make", "medium")))
				first, second := tea.Msg(busy(next)), tea.Msg(keyMsg("y"))
				if keyAt < 0 {
					first, second = second, first
				}
				d.send(first)
				d.wait(keyAt.Abs())
				d.send(second)
				d.wait(time.Second)
				d.sees("Ignored")
				d.did()
			})
		}
	}
	d := start(t, 44, 24, busy(bash("r1", "make", "high"), bash("r2", "make clean", "high")))
	d.presses("y")
	d.send(busy(bash("r2", "make clean", "high")))
	d.wait(time.Second)
	d.presses("enter", "esc", "m", "x")
	d.send(busy(bash("r3", "make all", "medium")))
	d.presses("y", "enter")
	d.did("reject r2 xy")
}

func TestTheSelectionStaysOnItsRequest(t *testing.T) {
	one, two, three := bash("r1", "one", "medium"), bash("r2", "two", "medium"), bash("r3", "three", "high")
	d := start(t, 44, 24, busy(one, two))
	d.presses("j")
	d.send(busy(two, three))
	d.presses("y")
	d.did("once r2")
}

func TestARequestThatArrivesIsAnswerableFromAnyTab(t *testing.T) {
	for _, tab := range []string{"1", "2", "3", "4", "?"} {
		d := start(t, 60, 20, busy())
		d.presses(tab)
		d.send(busy(bash("r1", "make", "medium")))
		d.send(busy(bash("r1", "make", "medium")))
		d.wait(400 * time.Millisecond)
		d.presses("y")
		if d.did("once r1"); d.bells != 1 {
			t.Errorf("the bell rang %d times", d.bells)
		}
	}
}

func TestALongCommandIsNotRunUnknowingly(t *testing.T) {
	for _, command := range []string{strings.Repeat("echo word; ", 900), "ls" + strings.Repeat("\n:", 80)} {
		atEachSize(t, func(t *testing.T, width, height int) {
			status := busy(bash("r1", command+"END", "medium"))
			d := start(t, width, height, status)
			d.sees("more lines")
			d.presses("y")
			d.sees("There is more of the command")
			d.did()
			d.presses("enter")
			d.did("once r1")

			d = start(t, width, height, status)
			for range 300 {
				if strings.Contains(d.text(), "END") {
					break
				}
				d.send(keyMsg("pgdown"))
			}
			d.wait(time.Second)
			d.sees("END")
			d.presses("y")
			d.did("once r1")
		})
	}
}

func TestWhatCannotBeSeenCannotBeApproved(t *testing.T) {
	r := bash("r1", "make", "medium")
	d := start(t, 12, 3, busy(r))
	d.presses("y")
	d.did()

	r.Unseen = "the command is over 1 MB"
	d = start(t, 44, 24, busy(r))
	d.sees("the command is over 1 MB", "Approve it in OpenCode")
	d.presses("y", "enter", "a", "enter")
	d.did()
	d.presses("n")
	d.did("reject r1")
}

func TestAlwaysShowsWhatItCovers(t *testing.T) {
	r := bash("r1", "make", "medium")
	r.Always, r.Lasting = []string{"git *", "*"}, true
	d := start(t, 44, 24, busy(r))
	d.presses("a")
	d.sees("git *", "* (everything)", "$ make", "s this session", "p this project")

	older := busy(r)
	older.Auto = state.Auto{}
	d = start(t, 44, 24, older)
	d.presses("a", "p", "a")
	d.sees("git *", "for good")
	d.presses("enter")
	d.did("always r1")

	r.Always = nil
	d = start(t, 44, 24, busy(r))
	d.presses("a", "enter")
	d.did()
}

func TestAnswersThatDidNotLandAreTold(t *testing.T) {
	stored, open := bash("r1", "one", "medium"), bash("r2", "two", "medium")
	stored.Answer, open.NoEffect = &state.Answer{Decision: state.Once, Place: state.InChat, By: "Mei"}, true
	d := start(t, 60, 20, busy(stored, open))
	d.sees("Answer stored (run, Mei in chat)")
	d.presses("y")
	d.did()
	d.sees("$ two", "had no effect")

	d.bridge.verdict = &state.Verdict{Late: true, Request: settled()[1], Text: "Mei rejected it first."}
	d.presses("y")
	d.sees("Mei rejected it first.")
	d.bridge.err = errors.New("the disk is full")
	d.presses("y")
	d.wait(time.Hour)
	d.sees("the disk is full")
}

func TestAVerdictNamesItsRequest(t *testing.T) {
	d := start(t, 44, 24, busy(bash("r1", "one", "medium"), bash("r2", "two", "medium")))
	d.presses("y")
	d.send(busy(bash("r2", "two", "medium")))
	d.sees("$ two", "r1: Taken.")
}

func TestQuestions(t *testing.T) {
	for keys, want := range map[string]string{
		"y 2 enter 3 1 enter":                 `once q1 [["Postgres"] ["lint" "race"]]`,
		"y down enter 1 2 1 t 好 enter":        `once q1 [["SQLite"] ["vet" "好"]]`,
		"y 1 enter down down _ enter":         `once q1 [["SQLite"] ["vet"]]`,
		"n":                                   "reject q1",
		"y enter enter enter":                 "",
		"y 9 enter t x enter":                 "",
		"y 1 enter esc y 2 enter t enter y 1": "",
	} {
		d := start(t, 44, 24, busy(question()))
		d.sees("Which database?", "SQLite", "One file")
		for key := range strings.FieldsSeq(keys) {
			d.presses(strings.ReplaceAll(key, "_", " "))
		}
		d.did(want)
	}
}
