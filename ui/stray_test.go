package ui

import (
	"errors"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

func TestTypingForAnotherPaneDoesNothingOnAnyScreen(t *testing.T) {
	texts := []string{"yes\n", "y\n", "N\n", "ok\n", "open the file\n", "hello\n", "rm -rf build\n", "git status\n", "cd src\n", "add it\n", "x\n", "u\n", "2\n", "t\n"}
	for screen, pending := range map[string][]state.Request{
		"2": nil, "enter": nil, "3": nil, "4": nil, "R j": nil, "S": nil, "Q j": nil, "M j": nil, "P": nil, "A down": nil, "x": nil, "u": nil,
		"1": apart("one", "two"), "a": apart("one"), "y": {bash("r1", "make", "high")}, "esc": {question()}, "y 2": {question()},
	} {
		for _, pace := range []time.Duration{0, 199 * ms} {
			for _, text := range texts {
				status := queueing()
				status.Pending = pending
				d := start(t, 44, 14, status)
				d.presses(strings.Fields(screen)...)
				if pace == 0 {
					d.send(tea.PasteMsg{Content: text})
					d.wait(time.Second)
				}
				d.send(keyMsg(text[:1]))
				jumped := strings.Contains(d.text(), "tmux pane")
				d.wait(pace)
				d.types(text[1:], pace)
				if len(d.bridge.calls) > 0 || jumped || d.sessions.onlyBusy {
					t.Fatalf("after %q, %q at %v called %q, jumped: %t, hid sessions: %t", screen, text, pace, d.bridge.calls, jumped, d.sessions.onlyBusy)
				}
			}
		}
	}
}

func TestAnAnswerToAShellsQuestionOpensNoSession(t *testing.T) {
	for _, pace := range []time.Duration{200 * ms, 399 * ms} {
		d := start(t, 60, 20, busy())
		d.types("N\n", pace)
		d.did()
	}
}

func TestAMoveDoesNotExcuseARequestThatHasJustTakenAnothersRow(t *testing.T) {
	d := start(t, 44, 24, busy(apart("one", "two")...))
	d.send(busy(apart("one", "three")...))
	d.wait(10 * ms)
	d.types("jy", 300*ms)
	d.did()
	d.presses("y")
	d.did("once three")
}

func TestANumberForATabPicksNoOptionOfAQuestionThatHasJustCome(t *testing.T) {
	q := question()
	q.Questions = q.Questions[:1]
	d := start(t, 60, 20, busy())
	d.presses("4")
	d.send(busy(q))
	d.wait(100 * ms)
	d.presses("2", "enter")
	d.did()
}

func TestAnAnswerForAQuestionThatHasJustGoneIsNoTask(t *testing.T) {
	q := question()
	q.Questions = q.Questions[1:]
	d := start(t, 60, 20, busy(q))
	d.presses("y")
	d.send(busy())
	d.wait(100 * ms)
	d.presses("t")
	d.types("delete them\n", 80*ms)
	d.did()
}

func TestAHeldKeyNeverCoversARequestThatHasJustCome(t *testing.T) {
	for _, key := range []string{"t", "M", "Q"} {
		d := start(t, 60, 20, busy())
		d.send(keyMsg(key))
		d.send(busy(bash("r1", "make", "medium")))
		d.wait(time.Second)
		if key == "t" {
			// Whoever pressed it types on, and their words must not be taken for keys.
			d.sees("Task for shop")
			d.presses("esc")
		}
		d.sees("$ make")
	}
}

func TestARequestThatIsAskedAgainRingsAndTakesTheScreen(t *testing.T) {
	r := bash("r1", "rm -r build", "medium")
	r.Answer = &state.Answer{Decision: state.Once}
	d := start(t, 60, 20, busy(r))
	d.presses("2", "enter")
	r.Answer, r.Round = nil, 1
	d.send(busy(r))
	if d.sees("$ rm -r build", "y run"); d.bells != 1 {
		t.Errorf("it rang %d times", d.bells)
	}
}

func TestASlowListOfFilesAsksNothingOfSomeoneWhoTypedOn(t *testing.T) {
	d := start(t, 60, 20, busy())
	_, list := d.Update(keyMsg("u"))
	d.wait(80 * ms)
	d.types("v sync", 80*ms)
	d.send(list())
	d.wait(time.Second)
	d.presses("enter")
	d.did()
}

func TestATaskThatFailsBehindARequestIsGivenBackLater(t *testing.T) {
	d := start(t, 60, 20, busy())
	d.presses("t", "h", "i")
	d.send(busy(bash("r1", "make", "medium")))
	d.bridge.err = errors.New("OpenCode has exited")
	d.presses("enter")
	d.sees("$ make")
	d.bridge.err = nil
	d.presses("y")
	d.send(busy())
	d.sees("> hi")
	// An Enter that was meant for what showed before does not send it.
	d.presses("enter")
	d.did("send s1 hi", "once r1")
	d.presses("enter")
	d.did("send s1 hi", "once r1", "send s1 hi")
}

func TestAStoredAnswerKeepsNoRequestOffTheScreen(t *testing.T) {
	pending := apart("one", "two")
	pending[0].Answer = &state.Answer{Decision: state.Once}
	d := start(t, 60, 20, busy(pending[0]))
	d.presses("2", "enter")
	d.send(busy(pending...))
	d.sees("$ two")
	d.send(busy())
	d.sees("Transcript")
}
