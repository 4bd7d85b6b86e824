package bridge

import (
	"time"

	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// gatherAfter is how long reports wait before they go as one.
const gatherAfter = 5 * time.Minute

// gatherReports turns the reports that have waited long into one, so that the
// end of an outage does not bury the chat.
func (c change) gatherReports() {
	const mostBytes = 8 << 20
	old := c.Outbox(func(d store.Delivery) bool {
		return d.Kind == kindReport && d.Sent == 0 && !d.Held && d.Slot == "" && c.Now.Sub(d.Created) > gatherAfter
	})
	if len(old) < 2 {
		return
	}
	digest := about(store.Session{}, kindReport, state.ClassReport)
	digest.Created = c.Now
	var texts []string
	size := 0
	for _, d := range old {
		body := c.Body(d.ID)
		if len(body.Texts) == 0 {
			body.Texts = []string{outbox.Text(body)}
		}
		// A digest is gathered again later, and being the oldest goes first.
		if d.Created.Before(digest.Created) {
			digest.Created, texts = d.Created, append(body.Texts, texts...)
		} else {
			texts = append(texts, body.Texts...)
		}
		size += len(outbox.Text(body))
		d.State, d.Error = state.DeliveryDropped, "gathered into one message with other old reports"
		c.PutDelivery(d)
	}
	if size > mostBytes {
		digest.Slot = "digest:" + digest.Created.String() // Full: it is gathered no further.
	}
	outbox.Queue(c.Tx, digest, store.Body{Parts: []state.Message{c.lang.Digest(texts)}, Texts: texts})
}
