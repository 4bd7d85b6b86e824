package bridge

import (
	"context"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// compacter is an Agent that can replace a session's history with a summary of it.
type compacter interface {
	// Compact returns when that has begun. It ends as a turn whose Compaction is set.
	Compact(ctx context.Context, session state.Session) error
}

// Compact has OpenCode compact an idle session, and returns when that has begun.
func (b *Bridge) Compact(ctx context.Context, session string) (state.Session, error) {
	return callAgent(ctx, b, session, "", func(ctx context.Context, t target) (state.Session, error) {
		return t.session.Session, b.compact(ctx, t.conn, t.session.Session)
	})
}

func (b *Bridge) compact(ctx context.Context, conn *connection, s state.Session) error {
	agent, can := conn.Agent.(compacter)
	if !can {
		return state.ErrRefused
	}
	free, err := update(b, func(tx *change.Tx) (bool, error) { return tasks.Reserve(tx, s.ID), nil })
	if err != nil {
		return err
	} else if !free { // OpenCode 1 would end the running turn with the summary.
		return words.BusyToCompact.Err()
	}
	if err = agent.Compact(ctx, s); err != nil {
		b.updateWithRetry(ctx, func(tx *change.Tx) { tasks.Unreserve(tx, s.ID) })
	}
	return err
}
