package ui

import (
	"context"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func (r *recorder) Resume(_ context.Context, id string) (state.Pause, error) {
	return state.Pause{}, r.note("resume", id)
}

func withPauses(status state.Status, pauses ...state.Pause) state.Status {
	status.Pauses = pauses
	return status
}

func TestAPauseShowsAndEnds(t *testing.T) {
	loop := state.Pause{ID: "p1", Cause: state.InLoop, Session: "s1", Calls: []string{"bash: make\x1b[2J test"}, Why: state.Text{English: "It is in a loop."}}
	day := state.Pause{ID: "p2", Cause: state.OverDayBudget, Why: state.Text{English: "Today's work has spent $11.00."}}
	atEachSize(t, func(t *testing.T, width, height int) {
		d := start(t, width, height, busy())
		d.presses("c", "enter", "esc")
		d.send(withPauses(busy(), loop))
		d.send(withPauses(busy(), loop))
		if d.sees("▲ Paused: a loop · shop", "c go on"); d.bells != 1 {
			t.Fatalf("it rang %d times", d.bells)
		}
		d.wait(time.Second)
		d.types("c\n", time.Millisecond)
		d.did()
		d.presses("2")
		d.sees("It is in a loop.", "bash: make", "[2J test")
		d.send(withPauses(busy(), day, loop))
		d.presses("c")
		d.sees("Enter lets shop go on.")
		d.presses("enter")
		d.did("resume p1")
		d.send(withPauses(busy(), day))
		d.sees("Paused: day's budget")
		d.presses("c", "enter")
		d.did("resume p1", "resume p2")
		d.send(busy())
		d.seesNo("Paused")
		t.Log(d.text())
	})
}
