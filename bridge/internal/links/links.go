// Package links keeps the health of the route and of the bridge's other parts.
package links

import (
	"cmp"
	"maps"
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A route's health has two sources: what it says while listening, and how sending goes.
const (
	Listening = "route"
	Sending   = "route/sending"
)

// Outbox names the link that is limited while failed deliveries wait for a person.
const Outbox = "outbox"

var (
	// Known has each link by one of the keys above, or else by its name.
	Known change.Memory[string, state.Link]
	// ChatUsed says that a chat was once set, so that having none is a fault.
	ChatUsed = store.Note[bool]{Name: "chat-used"}
)

// Set records a link's health under a key.
func Set(tx *change.Tx, key string, link state.Link) {
	cause, fix := &link.Problem.Cause, &link.Problem.Fix
	tx.Redact(&link.Cause, &link.Fix, &cause.English, &cause.Chinese, &fix.English, &fix.Chinese)
	old := Known.Get(tx, key)
	if link.Since = tx.Now; old.Health == link.Health {
		link.Since = old.Since
	}
	if link != old {
		tx.Log.Info("link", "name", link.Name, "health", link.Health, "cause", link.Cause)
		Known.Put(tx, key, link)
	}
}

// Tried records how a call to the chat went. fault is nil if it worked.
func Tried(tx *change.Tx, fault *state.Fault) {
	if fault == nil {
		Known.Delete(tx, Sending)
		return
	}
	link := state.Link{Name: fault.Route, Health: state.Down, Cause: fault.Cause, Fix: fault.Fix, Problem: fault.Problem}
	if fault.After > 0 {
		link.Health = state.Limited
	}
	if fault.After > 0 || fault.Trouble == state.LinkDown || fault.Trouble == state.Passing {
		Set(tx, Sending, link)
	}
}

// List gives every link worth showing, the route first.
func List(tx *change.Tx) []state.Link {
	links, known := []state.Link{}, Known.All(tx)
	route := known[Listening]
	if route.Health != state.Down && tx.Backlog() > 0 {
		route = cmp.Or(known[Sending], route)
	}
	if route.Health != "" {
		links = append(links, route)
	}
	for _, key := range slices.Sorted(maps.Keys(known)) {
		if key != Listening && key != Sending {
			links = append(links, known[key])
		}
	}
	if tx.HasChat() && len(tx.Settings.AllowedUsers) == 0 {
		links = append(links, words.Link("users", state.Limited, words.NoUsers.Text(), words.NoUsersFix.Text()))
	} else if !tx.HasChat() {
		if used, _ := ChatUsed.Get(tx.Tx); used {
			links = append(links, words.Link("chat", state.Down, words.ChatUnset.Text(), words.ChatUnsetFix.Text()))
		}
	}
	if missed := len(tx.Missed()); missed > 0 {
		links = append(links, words.Link(Outbox, state.Limited, words.UndeliveredLink.Text(missed), words.UndeliveredFix.Text()))
	}
	if setAside, failure := tx.Trouble(); failure != nil {
		links = append(links, words.Link("database", state.Down, words.TextOf(failure), words.DatabaseFix.Text()))
	} else if setAside != "" {
		links = append(links, words.Link("database", state.Limited, words.DatabaseReplaced.Text(), words.DatabaseReplacedFix.Text(setAside)))
	}
	return links
}
