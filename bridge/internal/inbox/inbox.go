// Package inbox reads what arrives from the chat or as a notice. It checks who
// sent it and what they meant, and calls the rule that acts on it.
package inbox

import (
	"cmp"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/projects"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// received marks what has been handled, for longer than any route keeps it.
var received = store.Note[bool]{Name: "received", Life: 30 * 24 * time.Hour}

// incoming is one thing from a route, within the change that handles it.
type incoming struct {
	state.Inbound
	tx *change.Tx
	// here is where it stands in the chat, and subject is what the message that it replies to is about.
	here    store.Posted
	subject chat.Subject
}

// Receive handles something once, and returns a pressed button's toast.
func Receive(tx *change.Tx, inbound state.Inbound) (toast string) {
	if inbound.Sent.IsZero() {
		inbound.Sent = tx.Now
	}
	in := incoming{Inbound: inbound, tx: tx, here: chat.PostedOf(tx, inbound)}
	if in.subject, _ = chat.SubjectOf(tx, inbound); !in.meantForUs() {
		return ""
	}
	if in.oneStrangerTooMany() {
		return words.NotAllowed.Label(tx.Settings.Lang)
	}
	handled, _ := received.Get(tx.Tx, in.Key)
	// A repeat is written too, so that it is confirmed only once the first has been flushed to the disk.
	if received.Put(tx.Tx, true, in.Key); handled {
		return ""
	}
	toast, ignored := in.handle()
	in.record(ignored)
	return toast
}

func (in incoming) meantForUs() bool {
	ours := in.tx.Settings.Chat
	switch _, isCode := in.pairCode(); {
	case in.Kind == state.Noticed || in.Kind == state.Gateway || isCode && Pairing(in.tx):
		return true
	case in.From.Chat != ours.Chat || !in.tx.HasChat():
		return false
	default:
		// Our messages also land in projects' topics, and in the main chat when our topic is closed.
		return ours.Topic == 0 || in.From.Topic == ours.Topic ||
			in.Kind == state.Pressed || in.subject != chat.Subject{} || outbox.Directory(in.tx.Tx, in.From) != ""
	}
}

// handle returns a pressed button's toast, and why the thing was ignored, if it was.
func (in incoming) handle() (toast, ignored string) {
	switch code, isCode := in.pairCode(); {
	case in.Kind == state.Gateway: // It is only recorded.
	case in.Kind == state.Noticed:
		ignored = in.gatewayNotice()
	case isCode && Pairing(in.tx):
		ignored = in.checkPairCode(code)
	case !in.allowed():
		toast, ignored = words.NotAllowed.Label(in.tx.Settings.Lang), "not from an allowed user"
	case in.Kind == state.Pressed:
		toast = in.pressed().Label(in.tx.Settings.Lang)
	case in.Kind == state.Voice:
		ignored = in.voice()
	case in.Kind == state.Sticker:
		ignored = in.sticker()
	case in.Kind == state.Other:
		ignored = in.otherKind()
	case in.Kind == state.Reset:
		tasks.EndGathering(in.tx, in.User)
		tasks.Add(in.tx, in.task(tasks.New, ""))
	case in.Kind == state.Typed:
		ignored = in.typed()
	}
	return toast, ignored
}

// Fetching is asked before a message's file is fetched, and reports whether it is
// wanted. If so, the task that the message carries on waits for it.
func Fetching(tx *change.Tx, inbound state.Inbound) bool {
	in := incoming{Inbound: inbound, tx: tx, here: chat.PostedOf(tx, inbound)}
	in.subject, _ = chat.SubjectOf(tx, inbound)
	if handled, _ := received.Get(tx.Tx, in.Key); handled || in.Edited || !in.allowed() || !in.meantForUs() {
		return false
	}
	if in.Kind == state.Voice {
		return canHear(tx)
	}
	tasks.AwaitPart(tx, in.task(tasks.Prompt, ""), in.foreign())
	return true
}

// task is a task for the session that the message replies to, or for its topic's project.
func (in incoming) task(kind, text string) store.Task {
	task := store.Task{Kind: kind, From: in.here, User: in.User, Album: in.Album, Wanted: in.Sent}
	task.Text, task.Files, task.Directory = text, in.Files, in.subject.Directory
	if s, known := in.tx.Sessions.Get(in.subject.Session); known {
		task.Session, task.Directory = s.ID, s.Directory
	} else if task.Directory == "" && in.From.Topic != 0 {
		task.Directory = outbox.Directory(in.tx.Tx, in.From)
	}
	if task.Directory == "" {
		task.Directory = projects.Awaited(in.tx)
	}
	return task
}

// say replies with a phrase, and returns it for use as a toast too.
func (in incoming) say(phrase words.Phrase, args ...any) words.Phrase {
	chat.Say(in.tx, in.here, phrase, args...)
	return phrase
}

// record lists what was received among the deliveries.
func (in incoming) record(ignored string) {
	text := cmp.Or(in.Text, in.Data)
	if _, isCode := in.pairCode(); isCode {
		text = "/kiro pair •••"
	} else if press, ok := message.ReadPress(in.Data); ok {
		text = string(press.Verb) + " " + press.ID
	} else if in.Kind == state.Gateway {
		text = "gateway " + text
	}
	for _, file := range in.Files {
		text += " [" + file.Name + "]"
	}
	if in.Name != "" {
		text = in.Name + ": " + text
	}
	in.tx.Redact(&text)
	d := state.Delivery{
		In: true, Kind: string(in.Kind), Route: in.Route, State: state.DeliveryDone, Attempts: 1,
		Text: outbox.Headline(text), Created: in.tx.Now, Latency: max(in.tx.Now.Sub(in.Sent), 0),
	}
	if ignored != "" {
		d.State, d.Error = state.DeliveryDropped, ignored
	}
	in.tx.AddDelivery(store.Delivery{Delivery: d}, store.Body{Texts: []string{message.Clip(text, 16<<10)}})
}
