package bridge

import (
	"kirohook/bridge/internal/words"
	"kirohook/bridge/store"
)

var mutedNote = store.Note[bool]{Name: "muted"}

func (c change) muted() bool {
	muted, _ := mutedNote.Get(c.Tx)
	return muted
}

// setMuted holds reports back, or lets them go. Cards and errors are never held.
func (c change) setMuted(from store.Posted, muted bool) {
	mutedNote.Put(c.Tx, muted)
	if muted {
		c.say(from, words.Muted)
	} else {
		c.say(from, words.Unmuted)
	}
	for _, d := range c.Outbox(func(d store.Delivery) bool { return d.Kind == kindReport && d.Sent == 0 }) {
		d.Held = muted
		c.PutDelivery(d)
	}
}
