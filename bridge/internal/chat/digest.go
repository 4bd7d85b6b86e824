package chat

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

var unsentReports = indexed.Index[store.Delivery]{Key: func(d *store.Delivery) (string, bool) { return "", d.Kind == kindReport && d.Sent == 0 }}

// gatherReports turns the reports that have waited long into one, so that the end of an
// outage does not bury the chat. The digest only names them, so each text is stored once.
func gatherReports(tx *change.Tx) {
	const gatherAfter, mostBytes = 5 * time.Minute, 8 << 20
	var old []store.Delivery
	for d := range tx.OutboxUnder(&unsentReports, "") {
		if !d.Held && d.Slot == "" && tx.Now.Sub(d.Created) > gatherAfter {
			old = append(old, d)
		}
	}
	if len(old) < 2 {
		return
	}
	digest := report(store.Session{}, kindReport)
	digest.Created = tx.Now
	var all store.Body
	for _, d := range old {
		body := tx.Body(d.ID)
		if len(body.Gathered) == 0 {
			body.Gathered, body.Bytes = []int64{d.ID}, len(outbox.Text(body))
		} else {
			tx.PutBody(d.ID, store.Body{}) // The new digest takes this one's list over.
		}
		// An earlier digest is gathered again, and its reports are the oldest.
		if d.Created.Before(digest.Created) {
			digest.Created, all.Gathered = d.Created, append(body.Gathered, all.Gathered...)
		} else {
			all.Gathered = append(all.Gathered, body.Gathered...)
		}
		all.Bytes += body.Bytes
		d.State, d.Error = state.DeliveryDropped, "gathered into one message with other old reports"
		tx.PutDelivery(d)
	}
	if all.Bytes > mostBytes {
		digest.Slot = "digest:" + digest.Created.String() // A slot keeps this full digest from being gathered again.
	}
	all.Parts = []state.Message{{HTML: HTML(tx, words.ReportDigest, len(all.Gathered))}}
	noteDigest(tx, outbox.Queue(tx.Tx, digest, all), old)
}
