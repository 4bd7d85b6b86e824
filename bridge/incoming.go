package bridge

import (
	"io"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/inbox"
	"kirohook/bridge/internal/spool"
	"kirohook/bridge/state"
)

func (b *Bridge) spool() spool.Folder { return spool.Folder(b.options.Incoming) }

// Keep is how a route stores a file as it fetches it.
func (r receiver) Keep(body io.Reader) (state.File, error) { return r.b.spool().Keep(body) }

// Users tells a route whose messages count, so that a gateway keeps no one else's files.
func (r receiver) Users() (allowed []int64) {
	r.b.inMemory(func(tx *change.Tx) { allowed = tx.Settings.AllowedUsers })
	return allowed
}

// sweepIncoming deletes the files of tasks that never started.
func (b *Bridge) sweepIncoming(tx *change.Tx) {
	before, needed := tx.Now.Add(-inbox.UndecidedLife), inbox.Recordings(tx)
	for _, task := range tx.Tasks.Where(nil) {
		needed = append(needed, task.Files...)
	}
	tx.After(func() { b.spool().Sweep(before, needed) })
}
