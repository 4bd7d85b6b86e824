package bridge

import (
	"cmp"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	kindReply  = "reply"
	kindReport = "report"
)

// subject is what a message in the chat is about, for a reply to it.
type subject struct {
	Request string `json:"request,omitempty"`
	Session string `json:"session,omitempty"`
	// Directory keeps a reply in its project after the session is forgotten.
	Directory string `json:"directory,omitempty"`
}

var subjectOf = store.Note[subject]{Name: "message", Life: 30 * 24 * time.Hour}

func about(s store.Session, kind string, class state.Class) store.Delivery {
	return store.Delivery{Delivery: state.Delivery{Kind: kind}, Class: class, Session: s.ID, Directory: s.Directory}
}

func aboutRequest(r store.Request, kind string, class state.Class, under store.Posted) store.Delivery {
	return store.Delivery{Delivery: state.Delivery{Kind: kind}, Class: class, Request: r.ID, Session: r.Root, To: under.Address}
}

// post queues messages for the chat, if there is one, and returns the delivery's id.
func (c change) post(d store.Delivery, parts ...state.Message) int64 {
	if !c.hasChat() {
		return 0
	}
	d.Held = d.Kind == kindReport && c.muted()
	return outbox.Queue(c.Tx, d, store.Body{Parts: parts}).ID
}

// reply answers a person's message. session, if any, is where a reply to the reply goes.
func (c change) reply(to store.Posted, session, html string, buttons ...[]state.Button) {
	parts := message.Parts(html, len(buttons) == 0)
	parts[0].ReplyTo, parts[len(parts)-1].Buttons = to.Message, buttons
	d := about(store.Session{Session: state.Session{ID: session}}, kindReply, state.ClassOutcome)
	d.To = to.Address
	c.post(d, parts...)
}

func (c change) say(to store.Posted, what words.Phrase, args ...any) {
	c.reply(to, "", what.HTML(c.settings.Lang, args...))
}

// rewrite replaces one of our own messages and its buttons.
func (c change) rewrite(posted store.Posted, html string, buttons ...[]state.Button) {
	d := about(store.Session{}, kindReply, state.ClassOutcome)
	d.To, d.Slot = posted.Address, editSlot(posted)
	c.post(d, state.Message{HTML: html, Edit: posted.Message, Buttons: buttons})
}

// announce says something about a session, unasked.
func (c change) announce(s store.Session, what words.Phrase, args ...any) {
	c.post(about(s, "notice", state.ClassReport), state.Message{HTML: what.HTML(c.settings.Lang, args...)})
}

// delivered records where a message landed.
func (c change) delivered(d store.Delivery, part state.Message, posted store.Posted) {
	if part.Edit != 0 {
		return
	}
	if posted.Message != 0 && (d.Request != "" || d.Session != "") {
		s, _ := c.Sessions.Get(d.Session)
		subjectOf.Put(c.Tx, subject{d.Request, d.Session, cmp.Or(s.Directory, d.Directory)}, posted.Chat, posted.Message)
	}
	switch {
	case d.Kind == kindCard && d.Sent == d.Parts:
		c.cardPosted(d.Request, posted)
	case d.Kind == kindProgress:
		c.progressPosted(d, posted)
	}
}
