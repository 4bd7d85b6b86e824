package ui

import (
	"context"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func (r *recorder) Undo(_ context.Context, wish state.UndoWish) (state.Undo, error) {
	u := state.Undo{Turn: "t1", Project: "/src/shop", Title: "Tidy up", Ended: noon().Add(-time.Minute), Redo: wish.Redo, Done: wish.Seal != 0}
	u.Add(state.UndoFile{Path: "data/订单\x1b[2J.csv"})
	u.Add(state.UndoFile{Path: "new.go", Removed: true})
	u.Add(state.UndoFile{Path: "main.go", Left: state.Text{English: "changed since"}})
	if u.Seal = 7; !u.Done {
		return u, nil
	}
	return u, r.note("restore", wish.Turn, wish.Redo, wish.Seal)
}

func TestUndoListsTheFilesAndAsksOnce(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		d := start(t, width, height, busy(bash("a1", "make", "medium")))
		d.types("u\n", time.Millisecond)
		d.types("undo\n", 80*time.Millisecond)
		d.wait(time.Second)
		d.presses("u", "esc", "enter", "esc")
		d.did()
		d.presses("u")
		d.sees("Undo this turn?", "Enter undoes 2 files in shop.", "main.go")
		t.Log(d.text())
		d.presses("enter")
		d.did("restore t1 false 7")
		d.sees("Undone: 2 files")
		d.presses("enter", "U", "enter")
		d.did("restore t1 false 7", "restore t1 true 7")
	})
}

func TestARequestShowsItsStake(t *testing.T) {
	r := bash("a1", "rm -rf data", "high")
	r.Stake = &state.Stake{Lines: []state.StakeLine{
		{Text: state.Text{English: "Removes 9 files"}, Items: []string{"data/a\x1b[2J.csv"}, More: 8, Grave: true},
		{Text: state.Text{English: "Can be undone"}},
	}}
	d := start(t, 80, 30, busy(r))
	d.sees("▲ Removes 9 files", "[2J.csv", "and 8 more", "Can be undone")
	t.Log(d.text())
	d.presses("y")
	r.Round, r.Again = 1, state.Text{English: "more is at stake"}
	d.send(busy(r))
	d.sees("Asked again, since more is at stake.")
	d.presses("enter")
	d.did()
}
