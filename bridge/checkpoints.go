package bridge

import (
	"context"
	"sync"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// recordWithin bounds one piece of work on a project's files, since approvals wait for it.
const recordWithin = 3 * time.Minute

// keepCheckpoints records turns, prepares approvals and carries out the chat's wishes, each in a goroutine of its own.
func (b *Bridge) keepCheckpoints(ctx context.Context) {
	var jobs sync.WaitGroup
	defer jobs.Wait()
	var job func()
	var pruned time.Time
	for b.await(ctx, func(tx *change.Tx) bool {
		if record, found := undo.NextRecord(tx); found {
			job = func() { b.record(ctx, record) }
		} else if r, turn, found := undo.NextApproval(tx); found {
			terms := looking(tx, r)
			job = func() { b.prepare(ctx, r, turn, terms) }
		} else if claimed, wish, found := undo.NextWish(tx); found {
			job = func() { b.grant(ctx, claimed, wish) }
		} else if due := tx.Checkpoints && tx.Now.Sub(pruned) > 10*time.Minute; due {
			unfinished := undo.Prune(tx)
			job = func() { b.pruneCheckpoints(unfinished) }
			pruned = tx.Now
		} else {
			return false
		}
		return true
	}) {
		jobs.Go(job)
	}
}

func (b *Bridge) pruneCheckpoints(unfinished []string) {
	if err := b.checkpoints.Prune(unfinished); err != nil {
		b.options.Log.Warn("old checkpoints were not removed", "error", err)
	}
}

// onDisk does some work on a project's files. It returns when time is up, even if the disk never answers.
func onDisk[T any](ctx context.Context, work func(context.Context) (T, error)) (value T, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, recordWithin, words.CheckpointSlow.Err(int(recordWithin.Minutes())))
	defer cancel()
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := work(ctx)
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
}

func (b *Bridge) record(ctx context.Context, r undo.Record) {
	start, err := onDisk(ctx, func(ctx context.Context) (*checkpoint.Start, error) {
		if r.Start {
			return b.recordStart(ctx, r)
		}
		ending := checkpoint.Ending{Start: checkpoint.Start{Branch: r.Branch, At: r.At}, Requests: r.Saves, Active: r.Active}
		return nil, b.checkpoints.End(ctx, checkpoint.Turn{ID: r.ID, Project: r.Project}, ending)
	})
	if ctx.Err() != nil {
		return // The next run of the bridge takes it up.
	}
	var failure state.Text
	if err != nil {
		failure = words.TextOf(err)
	}
	b.updateWithRetry(ctx, func(tx *change.Tx) {
		if r.Start {
			undo.Started(tx, r.ID, start, failure)
		} else {
			undo.Ended(tx, r.ID, failure)
		}
	})
}

func (b *Bridge) recordStart(ctx context.Context, r undo.Record) (*checkpoint.Start, error) {
	project := policy.Project(r.Folder)
	b.inMemory(func(tx *change.Tx) { undo.Located(tx, r.ID, project) })
	switch {
	case !r.Ended.IsZero() && r.Late:
		return nil, nil
	case project == "":
		return nil, words.CheckpointHome.Err()
	}
	start, err := b.checkpoints.Begin(ctx, checkpoint.Turn{ID: r.ID, Project: project})
	return &start, err
}
