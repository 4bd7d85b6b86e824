package requests

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// The phases of a request. They are stored, so their text never changes.
const (
	// phaseOpen waits for an answer.
	phaseOpen = "open"
	// phaseAnswered has an answer that is yet to be handed to OpenCode.
	phaseAnswered = "answered"
	// phaseSent waits for OpenCode to confirm the answer.
	phaseSent = "sent"
	// phaseUnsure may have outlived its turn. OpenCode does not say which turn a request
	// belongs to, and it confirms a reply to an aborted turn's request though nothing runs.
	// So until a listing has cleared it, it is handed no answer and cannot show as approved.
	phaseUnsure = "unsure"
	// phaseMissing is no longer listed, but the event that says why may be on its way.
	phaseMissing = "missing"
	// phaseLost is shown as vanished, but a late event can still say what became of it.
	phaseLost = "lost"
	// phaseSettled has its final outcome.
	phaseSettled = "settled"
)

const (
	// ConfirmWithin is how long OpenCode has to confirm an answer that it took.
	ConfirmWithin = 3 * time.Second
	// MissingGrace is how long a request that is no longer listed stays open.
	MissingGrace = time.Second
	// lateReply is how long a lost request's reply is still believed.
	lateReply = time.Minute
)

// Deadline is the one alarm of a request, which ends its phase by calling Overdue.
const Deadline change.Alarm = "expire"

// Settled is the fact that a request has an outcome. It comes again if a late reply corrects that.
type Settled struct{ Request store.Request }

// NeedsListing is the fact that only an OpenCode's listing can say how a request stands.
type NeedsListing struct{ Agent string }

// move is the one way in which a request changes its phase.
func move(tx *change.Tx, r store.Request, to string) {
	from := r.Phase
	r.Phase, r.Since = to, tx.Now
	Deadline.Clear(tx, r.ID)
	readinesses.Delete(tx, r.ID)
	switch to {
	case phaseSent:
		// This is not worth a write, since a new connection hands the answer over again.
		tx.Requests.Hold(r.ID, r)
		Deadline.Hold(tx, r.ID, ConfirmWithin)
	case phaseLost, phaseSettled:
		if from == phaseLost && r.Outcome == state.Vanished {
			tx.Archive(r) // Its outcome is the same, and has been told.
			return
		}
		r.Settled = tx.Now
		tx.Archive(r)
		tx.Emit(Settled{r})
	default:
		if needsNoWrite(tx, r, from) {
			tx.Requests.Hold(r.ID, r)
			tx.Wake()
			return
		}
		tx.Requests.Put(r.ID, r)
		switch {
		case to == phaseOpen && r.Kind == state.KindConfirm:
			Deadline.Set(tx, r.ID, tx.Settings.ConfirmExpiry)
		case to == phaseMissing:
			Deadline.Set(tx, r.ID, MissingGrace)
		case to == phaseUnsure:
			tx.Emit(NeedsListing{r.Agent})
		}
	}
}

// needsNoWrite reports whether a crash may lose the move that has brought a request to its phase.
func needsNoWrite(tx *change.Tx, r store.Request, from string) bool {
	if from == phaseAnswered && r.Phase == phaseOpen {
		// New settings take a rule's approval back, and must not wait for a full disk. After a crash it is taken back again.
		was, _ := tx.Requests.Get(r.ID)
		return was.Answer.ByRule()
	}
	// The verdict is a moment away, and after a crash a listing finds the request again.
	return from == "" && r.Quiet
}

func settle(tx *change.Tx, r store.Request, outcome state.Outcome) {
	r.Outcome = outcome
	move(tx, r, phaseSettled)
}

// Overdue acts on a request whose phase has lasted as long as it may.
func Overdue(tx *change.Tx, id string) {
	switch r, _ := tx.Requests.Get(id); {
	case r.Kind == state.KindConfirm:
		settle(tx, r, state.Expired)
	case r.Phase == phaseSent:
		tx.Emit(NeedsListing{r.Agent})
	case r.Phase == phaseMissing:
		r.Outcome = state.Vanished
		move(tx, r, phaseLost)
	case r.Phase == phaseUnsure:
		settle(tx, r, state.Vanished)
	}
}
