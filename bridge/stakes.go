package bridge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/stake"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/undo/reasons"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// secondLook bounds the look at an approval whose card gave exact counts. No card waits
// for it, and one that a busy machine cut short would miss that the stake has grown.
const secondLook = 3 * time.Second

// look finds what a request puts at stake, or nil if there is nothing to look at.
func look(ctx context.Context, r state.Request, terms stake.Terms) *stake.Finding {
	if !stake.Worth(r, terms.Folder) {
		return nil
	}
	return new(stake.Look(ctx, r, terms))
}

func looking(tx *change.Tx, r store.Request) stake.Terms {
	root, _ := tx.Sessions.Get(r.Root)
	return stake.Terms{Folder: root.Directory, Risk: tx.Settings.Risk, Within: stake.Limit}
}

// withUndo has a look tell whether undo could take a request back. saved is what was left out, once its files have been saved.
func (b *Bridge) withUndo(terms stake.Terms, turn store.Turn, saved *error) stake.Terms {
	switch {
	case b.checkpoints == nil:
		return terms
	case turn.ID == "":
		terms.Unkept = words.CheckpointNone.Err()
	case !turn.Whole():
		terms.Unkept = reasons.Flaw(turn)
	case saved != nil:
		terms.Unkept = *saved
	}
	terms.Keeps = func(ctx context.Context, paths []string) error {
		if turn.Recorded {
			if err := b.checkpoints.StillOn(ctx, turn.Project, turn.Branch); err != nil {
				return err
			}
		}
		if saved != nil {
			return nil
		}
		project := turn.Project
		if project == "" { // The checkpoint may not have got as far as finding it.
			project = policy.Project(turn.Folder)
		}
		if project == "" {
			return words.CheckpointHome.Err()
		}
		unsaved, err := b.checkpoints.Fits(ctx, project, paths)
		return cmp.Or(err, unsaved.First(paths))
	}
	return terms
}

// prepare saves what an approved request would lose, looks at its stake again, and then releases the approval or takes it back.
func (b *Bridge) prepare(ctx context.Context, r store.Request, turn store.Turn, terms stake.Terms) {
	folder := terms.Folder // The saving may outlast onDisk, so it must not read the terms that are changed below.
	saved, failure := onDisk(ctx, func(ctx context.Context) (bool, error) { return b.save(ctx, r, turn, folder) })
	terms = b.withUndo(terms, turn, &failure)
	var found *stake.Finding
	var again state.Text
	switch byRule := r.Answer.ByRule(); {
	case byRule && failure != nil:
		found, again = look(ctx, r.Request, terms), words.NotSaved.Text(words.TextOf(failure))
	case !byRule && r.Stake != nil:
		if !r.Stake.Cut {
			terms.Within = secondLook
		}
		found = new(stake.Look(ctx, r.Request, terms))
		if stake.Grown(*r.Stake, found.Stake, r.Round > 0) {
			again = words.AgainGrown.Text()
		} else if found.Undo == state.UndoNo && (r.Stake.Undo == state.UndoYes || r.Stake.Undo == state.UndoIfFits) {
			again = words.AgainNoUndo.Text()
		}
	}
	if ctx.Err() != nil {
		return
	}
	b.updateWithRetry(ctx, func(tx *change.Tx) {
		switch r, waits := requests.Preparing(tx, r); {
		case !waits:
		case again.English == "":
			undo.Release(tx, r, saved)
		case r.Answer.ByRule():
			rules.Unsaved(tx, r, again, found)
		default:
			requests.AskAgain(tx, r, again, found.Stake, found.Rating)
		}
	})
}

// save saves the paths that a request is about to change, and reports whether it saved any. Its error is the first that it left out.
func (b *Bridge) save(ctx context.Context, r store.Request, turn store.Turn, folder string) (bool, error) {
	if !turn.Recorded {
		return false, nil
	}
	paths := stake.Changed(ctx, r.Request, folder)
	if r.Answer.ByRule() { // A rule needs no copy of what it may change outside the project.
		paths = slices.DeleteFunc(paths, func(path string) bool { return !policy.Within(path, turn.Project) })
	}
	if len(paths) == 0 {
		return false, nil
	}
	unsaved, err := b.checkpoints.Save(ctx, checkpoint.Turn{ID: turn.ID, Project: turn.Project}, r.ID, paths)
	return err == nil, cmp.Or(err, unsaved.First(paths))
}
