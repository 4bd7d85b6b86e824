package change

import (
	"cmp"
	"time"

	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/store"
)

// Alarm is a kind of thing to do at a set time, about a subject such as a
// request. Kinds are stored, so their text never changes.
type Alarm string

func (a Alarm) id(subject string) string { return string(a) + ":" + subject }

// Set sets the alarm for a subject, in place of any earlier one.
func (a Alarm) Set(tx *Tx, subject string, after time.Duration) {
	tx.Alarms.Put(a.id(subject), store.Alarm{Kind: string(a), Subject: subject, At: tx.Now.Add(after)})
}

// Hold is Set with no write, for an alarm that need not outlive the bridge.
func (a Alarm) Hold(tx *Tx, subject string, after time.Duration) {
	tx.Alarms.Hold(a.id(subject), store.Alarm{Kind: string(a), Subject: subject, At: tx.Now.Add(after)})
	tx.Wake()
}

// IsSet reports whether the alarm is set for a subject.
func (a Alarm) IsSet(tx *Tx, subject string) bool {
	_, set := tx.Alarms.Get(a.id(subject))
	return set
}

// Clear removes the alarm for a subject.
func (a Alarm) Clear(tx *Tx, subject string) { tx.Alarms.Delete(a.id(subject)) }

var earliestFirst = indexed.Index[store.Alarm]{
	Key: func(*store.Alarm) (string, bool) { return "", true },
	Compare: func(a, b *store.Alarm) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Kind, b.Kind))
	},
}

// RingNext rings the earliest alarm if it is due. The channel fires when it is
// time to call again, and is nil if no alarm is set.
func (tx *Tx) RingNext(ring func(tx *Tx, kind Alarm, subject string)) <-chan time.Time {
	if tx.Alarms.Len() == 0 {
		return nil
	}
	var first store.Alarm
	for first = range tx.Alarms.Under(&earliestFirst, "") {
		break
	}
	if kind := Alarm(first.Kind); !first.At.After(tx.Now) {
		ring(tx, kind, first.Subject)
		// Clearing comes last, so that an alarm which holds itself again costs no write.
		if now, _ := tx.Alarms.Get(kind.id(first.Subject)); now == first {
			kind.Clear(tx, first.Subject)
		}
	}
	return time.After(first.At.Sub(tx.Now))
}
