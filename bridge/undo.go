package bridge

import (
	"cmp"
	"context"
	"fmt"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/undo/reasons"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Undo lists the files that taking a turn back, or putting it back, would restore. With the seal of that list, it restores them.
func (b *Bridge) Undo(ctx context.Context, wish state.UndoWish) (u state.Undo, err error) {
	if wish.Directory != "" {
		wish.Directory = cmp.Or(policy.Project(wish.Directory), wish.Directory)
	}
	var claimed checkpoint.Wish
	if !b.await(ctx, func(tx *change.Tx) (ready bool) {
		var turn store.Turn
		if turn, err = undo.Find(tx, wish); err != nil {
			return true
		}
		claimed, ready, err = undo.Claim(tx, turn.ID, wish.Redo)
		return ready
	}) {
		return u, ctx.Err()
	} else if err != nil {
		return u, reasons.Of(err)
	}
	// A restore is not cut short because its caller has gone.
	ctx = context.WithoutCancel(ctx)
	files, done, err := b.restore(ctx, claimed, wish.Seal)
	b.updateWithRetry(ctx, func(tx *change.Tx) { u = undo.Finish(tx, claimed, files, done) })
	return u, err
}

func (b *Bridge) restore(ctx context.Context, wish checkpoint.Wish, seal int) (files state.UndoFiles, done bool, err error) {
	if seal == 0 {
		files, err = b.checkpoints.Plan(ctx, wish)
		return files, false, err
	}
	return b.checkpoints.Restore(ctx, wish, seal)
}

// grant carries out a wish from the chat.
func (b *Bridge) grant(ctx context.Context, claimed checkpoint.Wish, wish store.Wish) {
	files, done, err := b.restore(ctx, claimed, wish.Seal)
	if ctx.Err() == nil {
		b.updateWithRetry(ctx, func(tx *change.Tx) {
			undo.Granted(tx, claimed.ID, undo.Result{Wish: wish, Undo: undo.Finish(tx, claimed, files, done), Err: err})
		})
	}
}

// tellAgent leaves a session the note of an undo or a redo.
func (b *Bridge) tellAgent(ctx context.Context, conn *connection, turn store.Turn, s store.Session) {
	taker, can := conn.Agent.(noteTaker)
	if !can {
		return
	}
	call, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if err := taker.Note(call, s.Session, turn.Untold); err != nil {
		b.options.Log.Warn("OpenCode did not take the note of an undo", "session", s.ID, "error", err)
		return
	}
	b.updateWithRetry(ctx, func(tx *change.Tx) { undo.Told(tx, turn) })
}

// Waive lets the level work make changes in a folder's project, although that has no checkpoint.
func (b *Bridge) Waive(directory string) (state.Gap, error) {
	project := cmp.Or(policy.Project(directory), directory)
	return update(b, func(tx *change.Tx) (state.Gap, error) {
		waived := undo.Waive(tx, project)
		switch gap, _ := tx.Gaps.Get(project); {
		case waived:
			return gap, nil
		case gap.Home:
			return gap, fmt.Errorf("no level allows changes in %s: start OpenCode in a project's folder", project)
		default:
			return gap, fmt.Errorf("no checkpoint has failed in %s, so there is nothing to allow", project)
		}
	})
}
