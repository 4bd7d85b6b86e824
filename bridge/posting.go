package bridge

import (
	"cmp"
	"time"

	"kirohook/bridge/internal/phrase"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	kindReply  = "reply"
	kindReport = "report"
	// gatherAfter is how long reports wait before they go as one.
	gatherAfter = 5 * time.Minute
)

// subject is what a message in the chat is about, for a reply to it.
type subject struct {
	Request string `json:"request,omitempty"`
	Session string `json:"session,omitempty"`
	// Directory keeps a reply in its project after the session is forgotten.
	Directory string `json:"directory,omitempty"`
}

var (
	subjectOf = store.Note[subject]{Name: "message", Life: 30 * 24 * time.Hour}
	mutedNote = store.Note[bool]{Name: "muted"}
)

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

func (c change) say(to store.Posted, what phrase.Phrase, args ...any) {
	c.reply(to, "", what.In(c.lang, args...))
}

// rewrite replaces one of our own messages and its buttons.
func (c change) rewrite(posted store.Posted, html string, buttons ...[]state.Button) {
	d := about(store.Session{}, kindReply, state.ClassOutcome)
	d.To, d.Slot = posted.Address, editSlot(posted)
	c.post(d, state.Message{HTML: html, Edit: posted.Message, Buttons: buttons})
}

// announce says something about a session, unasked.
func (c change) announce(s store.Session, what phrase.Phrase, args ...any) {
	c.post(about(s, "notice", state.ClassReport), state.Message{HTML: what.In(c.lang, args...)})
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

func (c change) muted() bool {
	muted, _ := mutedNote.Get(c.Tx)
	return muted
}

func (c change) setMuted(muted bool) {
	mutedNote.Put(c.Tx, muted)
	for _, d := range c.Outbox(func(d store.Delivery) bool { return d.Kind == kindReport && d.Sent == 0 }) {
		d.Held = muted
		c.PutDelivery(d)
	}
}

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
