package bridge

import (
	"context"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/inbox"
)

// Pairing tells a route whether a pairing is under way. A gateway that serves several machines gives a code to those that wait for one.
func (r receiver) Pairing() (on bool) {
	r.b.inMemory(func(tx *change.Tx) { on = inbox.Pairing(tx) })
	return on
}

// AwaitPairing waits until a pairing is under way, and reports whether that came before ctx ended.
func (r receiver) AwaitPairing(ctx context.Context) bool { return r.b.await(ctx, inbox.Pairing) }
