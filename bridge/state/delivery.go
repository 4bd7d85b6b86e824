package state

import "time"

// Class orders the outbox, by its Rank.
type Class int

// The classes.
const (
	ClassCard Class = iota
	ClassOutcome
	ClassReport
	ClassProgress
	// ClassEdit is for bringing an old message up to date. Classes are stored, so it was added at the end.
	ClassEdit
)

// Rank is a class's place in the outbox: cards, replies, reports, edits and then progress.
func (c Class) Rank() int {
	if c == ClassProgress {
		return int(ClassEdit) + 1
	}
	return int(c)
}

// DeliveryState says how far a delivery has come.
type DeliveryState string

// The states of a delivery.
const (
	DeliveryQueued   DeliveryState = "queued"
	DeliveryRetrying DeliveryState = "retrying"
	DeliveryDone     DeliveryState = "delivered"
	DeliveryFailed   DeliveryState = "failed"
	DeliveryDropped  DeliveryState = "dropped"
)

// Delivery is something sent to the chat, in one message or several, or
// something received from it.
type Delivery struct {
	ID       int64         `json:"id"`
	State    DeliveryState `json:"state"`
	Attempts int           `json:"attempts"`
	// Error is the last cause of failure and its fix, or why it was dropped.
	Error string `json:"error"`
	// Problem is the route's last fault in every language. Error may have moved on from it.
	Problem Problem `json:"problem,omitzero"`
	// In marks something received.
	In bool `json:"in,omitempty"`
	// Kind is one word: card, outcome, report, error, reply, progress, message, press.
	Kind  string `json:"kind"`
	Route string `json:"route,omitempty"`
	// Text is plain. In a Status it is the start of the first line.
	Text    string    `json:"text"`
	Result  string    `json:"result,omitempty"`
	Created time.Time `json:"created,omitzero"`
	// Next is when it is tried again, or when it is no longer held back.
	Next time.Time `json:"next,omitzero"`
	// Latency is from queued to delivered, or from sent to received.
	Latency time.Duration `json:"latency,omitempty"`
}
