package bridge

import (
	"context"

	"kirohook/bridge/internal/change"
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
	var busy bool
	b.inMemory(func(tx *change.Tx) { now, _ := tx.Sessions.Get(s.ID); busy = now.Busy() })
	switch agent, can := conn.Agent.(compacter); {
	case busy: // OpenCode 1 would end the running turn with the summary.
		return words.BusyToCompact.Err()
	case !can:
		return state.ErrRefused
	default:
		return agent.Compact(ctx, s)
	}
}
