package bridge

import (
	"context"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/saved"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// applyRules judges requests one at a time, and keeps the rules' deadlines. A
// decision runs in a goroutine of its own, since the disk may never answer it.
func (b *Bridge) applyRules(ctx context.Context) {
	decisions := make(chan rules.Decision, 1)
	var decided *rules.Decision
	var deciding bool
	pruner := &saved.Pruner{Root: b.options.Saved}
	if pruner.Root != "" {
		go b.pruneSaved(pruner, "")
	}
	for ctx.Err() == nil {
		var next rules.Case
		var turn store.Turn
		var found bool
		var due <-chan time.Time
		var work <-chan struct{}
		if !b.updateWithRetry(ctx, func(tx *change.Tx) {
			if at := rules.Advance(tx, decided); !at.IsZero() {
				due = time.After(at.Sub(tx.Now))
			}
			if work = tx.Work(); !deciding {
				if next, found = rules.Next(tx); found {
					turn, _ = undo.Running(tx, next.Request.Root)
				}
			}
		}) {
			return
		}
		if found {
			deciding = true
			go func() {
				d := decide(next, b.saveFor(next))
				if d.Action == state.Ask && next.Request.Quiet {
					d.Finding = look(ctx, next.Request.Request, b.withUndo(next.Looking(), turn, nil))
				}
				decisions <- d
			}()
		}
		if decided != nil && decided.Saved != "" {
			go b.pruneSaved(pruner, decided.Saved)
		}
		decided = nil
		select {
		case <-ctx.Done():
		case <-work:
		case <-due:
		case d := <-decisions:
			decided, deciding = &d, false
		}
	}
}

func (b *Bridge) saveFor(c rules.Case) func(files []string) (string, error) {
	return func(files []string) (string, error) {
		return saved.Keep(b.options.Saved, c.Request.ID, c.Project(), files)
	}
}

func (b *Bridge) pruneSaved(pruner *saved.Pruner, added string) {
	if err := pruner.Added(added); err != nil {
		b.options.Log.Warn("old copies of files were not removed", "error", err)
	}
}

// decide judges a case. What it allows asks after all, if the files that it would lose cannot be saved first.
func decide(c rules.Case, save func(files []string) (folder string, err error)) rules.Decision {
	d := c.Decide()
	var err error
	switch {
	case d.Gap.English != "":
		d.Why = words.GapAsks.Text(d.Gap)
	case d.Action != state.Allow:
	case c.Paused != "":
		d.Action, d.Why = state.Ask, pausedBy[c.Paused].Text()
	case c.Request.Redacted:
		d.Action, d.Why = state.Ask, words.HoldsToken.Text()
	case len(d.Loses) > 0 && !d.Waits():
		if d.Saved, err = save(d.Loses); err != nil {
			d.Action, d.Why, d.Offer = state.Ask, words.NotSaved.Text(words.TextOf(err)), nil
		}
	}
	return d
}
