package chat

import (
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// alertSlot, with the id of its cause, is the slot of an alert's delivery.
const alertSlot = "alert:"

// An alert is a message that loses its buttons when its cause is over, such as a pause or a task's wait.
type alert struct {
	// Past is what it says from then on, below Ending.
	Past   string       `json:"past"`
	Ending string       `json:"ending,omitempty"`
	Posted store.Posted `json:"posted,omitzero"`
}

var alerts = store.Note[alert]{Name: "alert", Life: 30 * 24 * time.Hour}

func raise(tx *change.Tx, id string, d store.Delivery, a alert, m state.Message) {
	d.Slot = alertSlot + id
	if post(tx, d, m) != 0 {
		alerts.Put(tx.Tx, a, id)
	}
}

// closeAlert gives an alert its ending, and reports whether it was still open.
func closeAlert(tx *change.Tx, id, ending string) bool {
	a, raised := alerts.Get(tx.Tx, id)
	if raised {
		a.Ending = ending
		saveAlert(tx, id, a)
	}
	return raised
}

// ForgetAlert is for an alert whose message has been rewritten by other means.
func ForgetAlert(tx *change.Tx, id string) { alerts.Delete(tx.Tx, id) }

func alertPosted(tx *change.Tx, d store.Delivery, posted store.Posted) {
	id := strings.TrimPrefix(d.Slot, alertSlot)
	if a, raised := alerts.Get(tx.Tx, id); raised {
		a.Posted = posted
		saveAlert(tx, id, a)
	}
}

// saveAlert closes an alert that has both landed and ended, in whichever order.
func saveAlert(tx *change.Tx, id string, a alert) {
	if a.Ending == "" || a.Posted.Message == 0 {
		alerts.Put(tx.Tx, a, id)
		return
	}
	alerts.Delete(tx.Tx, id)
	Rewrite(tx, a.Posted, strings.TrimSpace(a.Ending+"\n\n"+a.Past))
}
