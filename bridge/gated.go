package bridge

import (
	"context"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// announcer is an Agent that can put a passing note on OpenCode's screen.
type announcer interface {
	Announce(ctx context.Context, text string) error
}

// announceHeld tells the person at OpenCode's screen where to answer a gated call,
// since OpenCode shows no dialog for it and would only seem to hang.
func announceHeld(tx *change.Tx, r state.Request) {
	conn := connections.Get(tx, r.Agent)
	if r.Gated == "" || conn == nil {
		return
	}
	screen, ok := conn.Agent.(announcer)
	if !ok {
		return
	}
	text, log := words.GateWaits.Text(r.Gated).In(tx.Settings.Lang), tx.Log
	tx.After(func() {
		// The call has a time limit of its own, and ends with the connection.
		go func() {
			if err := screen.Announce(context.Background(), text); err != nil {
				log.Warn("OpenCode's screen was not told of a held call", "request", r.ID, "error", err)
			}
		}()
	})
}
