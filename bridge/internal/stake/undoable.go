package stake

import (
	"slices"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// A verdict is the answer of Terms.Keeps, if it came in time.
type verdict struct {
	given bool
	err   error
}

// tellUndo adds whether undo could take the command back. It says nothing of a command that loses nothing.
func (f *findings) tellUndo(stake *state.Stake, kept verdict) {
	var why state.Text
	switch {
	case slices.ContainsFunc(f.history, func(c commits) bool { return c.loses() || c.fate == state.Pushed }):
		why = words.StakeUndoNotHistory.Text()
	case len(f.losses) == 0 && !stake.Cut && (!stake.AtLeast || !f.triedRemoving && !f.triedDiscarding):
		return
	case kept.err != nil:
		why = words.TextOf(kept.err)
	case f.switches:
		why = words.StakeUndoNotBranch.Text()
	case f.unresolved || f.unanswered && !stake.Cut:
		why = words.StakeUndoNotKnown.Text()
	}
	line := state.StakeLine{Text: words.StakeUndoNo.Text(why), Grave: true}
	switch stake.Undo = state.UndoNo; {
	case why.English != "":
	case kept.given && stake.Removes.Ignored+stake.Overwrites.Ignored > 0:
		// The checkpoint lacks these, and only an approval that passes through the bridge waits for them to be saved.
		stake.Undo, line = state.UndoYes, state.StakeLine{Text: words.StakeUndoYesHere.Text()}
	case kept.given:
		stake.Undo, line = state.UndoYes, state.StakeLine{Text: words.StakeUndoYes.Text()}
	default:
		stake.Undo, line = state.UndoIfFits, state.StakeLine{Text: words.StakeUndoIfFits.Text()}
	}
	stake.Lines = append(stake.Lines, line)
}
