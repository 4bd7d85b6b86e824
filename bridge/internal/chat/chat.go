// Package chat decides what the chat is told. It turns the rules' facts into
// messages, and queues them in the change that caused them.
package chat

import (
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/projects"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// The kinds of delivery. They are stored, so their text never changes.
const (
	KindCard     = "card"
	kindOutcome  = "outcome"
	kindReminder = "reminder"
	kindReply    = "reply"
	kindReport   = "report"
	kindError    = "error"
	kindNotice   = "notice"
	kindProgress = "progress"
	// A stub stands in for a card that could not be sent, and undelivered tells of any other such message.
	kindStub        = "stub"
	kindUndelivered = "undelivered"
)

// Show tells the chat about a fact, if it is one that the chat hears of.
func Show(tx *change.Tx, fact any) {
	switch fact := fact.(type) {
	case requests.Opened:
		requestOpened(tx, fact)
	case requests.Stored:
		tellAnswerer(tx, fact.Request, true, words.Stored, fact.Request.ID)
	case requests.NoEffect:
		tellAnswerer(tx, fact.Request, false, words.NoEffect, words.Safe(message.Entry(fact.Request.Request)))
		// The bot or the chat may have changed while the request had its answer.
		r, _ := tx.Requests.Get(fact.Request.ID)
		if _, has := FirstCard(tx, r); !has && r.ID != "" && !r.Quiet {
			SendCard(tx, r, 0)
		}
	case requests.Disowned:
		tellAnswerer(tx, fact.Request, false, words.AnswerDisowned, words.Safe(message.Entry(fact.Request.Request)))
		EnsureCards(tx)
	case requests.AskedAgain:
		askedAgain(tx, fact)
	case undo.Result:
		showUndo(tx, fact)
	case undo.GapOpened:
		gapOpened(tx, fact)
	case requests.Settled:
		requestSettled(tx, fact.Request)
	case sessions.Began:
		planProgress(tx, fact.Session, tx.Settings.Progress)
	case sessions.Paused:
		workPaused(tx, fact)
	case sessions.Limited:
		workLimited(tx, fact)
	case sessions.Stopped:
		endProgress(tx, fact.Session)
	case rules.Ended:
		workEnded(tx, fact)
	case projects.Awaiting:
		projectAwaited(tx, fact)
	case projects.Opened:
		projectOpened(tx, fact)
	case tasks.Result:
		noteTask(tx, fact)
		showTask(tx, fact)
	case tasks.Queued:
		taskQueued(tx, fact)
	case tasks.Suspended:
		queueSuspended(tx, fact)
	case tasks.Cancelled:
		closeAcknowledgement(tx, fact.Task, HTML(tx, words.TaskGone, tasks.Text(fact.Task)))
	case controls.Result:
		showControl(tx, fact)
	default:
		showWatchdog(tx, fact)
	}
}

// Lang is the chat's language.
func Lang(tx *change.Tx) message.Lang { return message.Lang(tx.Settings.Lang) }

// HTML is a phrase in the chat's language.
func HTML(tx *change.Tx, phrase words.Phrase, args ...any) string {
	return phrase.HTML(tx.Settings.Lang, args...)
}

// Name is what the chat calls a session: "project · title".
func Name(s store.Session) string {
	if s.Title == "" {
		return state.Project(s.Directory)
	}
	return state.Project(s.Directory) + " · " + s.Title
}

func footer(s store.Session) message.Footer {
	return message.Footer{Project: state.Project(s.Directory), Title: s.Title, ID: shortid.Of(s.ID)}
}

func button(tx *change.Tx, press message.Press, label words.Phrase, args ...any) state.Button {
	return press.Button(message.Label(label.Label(tx.Settings.Lang, args...)))
}

// about starts a delivery about a session. under is the message that it edits or replies to, if any.
func about(s store.Session, kind string, class state.Class, under store.Posted) store.Delivery {
	return store.Delivery{Delivery: state.Delivery{Kind: kind}, Class: class, Session: s.ID, Directory: s.Directory, To: under.Address, Bot: under.Bot}
}

// post queues messages for the chat, if there is one, and returns the delivery's id.
func post(tx *change.Tx, d store.Delivery, parts ...state.Message) int64 {
	if !tx.HasChat() {
		return 0
	}
	if parts[len(parts)-1].Edit != 0 && d.Kind != kindProgress {
		// Of several edits to one message, only the newest is worth sending.
		d.Slot = fmt.Sprint("edit:", d.To.Chat, ":", parts[len(parts)-1].Edit, ":", d.Bot)
	}
	if d.Kind == kindReport && slices.ContainsFunc(parts, keepsButtons) {
		d.Slot = "buttons:" + shortid.New() // A slot keeps it out of a digest, which has no buttons.
	}
	if d.Class == state.ClassReport && d.Session != "" {
		deferOutcomes(tx, d.Session)
	}
	d.Held = d.Kind == kindReport && Muted(tx)
	return outbox.Queue(tx.Tx, d, store.Body{Parts: parts}).ID
}

// Reply answers a person's message. session, if any, is where a reply to the reply goes.
func Reply(tx *change.Tx, to store.Posted, session, html string, buttons ...[]state.Button) {
	parts := message.Parts(html, len(buttons) == 0)
	parts[0].ReplyTo, parts[len(parts)-1].Buttons = to.Message, buttons
	post(tx, about(store.Session{Session: state.Session{ID: session}}, kindReply, state.ClassOutcome, to), parts...)
}

// Say answers a person's message with a phrase.
func Say(tx *change.Tx, to store.Posted, phrase words.Phrase, args ...any) {
	Reply(tx, to, "", HTML(tx, phrase, args...))
}

// Rewrite replaces one of our own messages and its buttons.
func Rewrite(tx *change.Tx, posted store.Posted, html string, buttons ...[]state.Button) {
	post(tx, about(store.Session{}, kindReply, state.ClassOutcome, posted), state.Message{HTML: html, Edit: posted.Message, Buttons: buttons})
}

// Prepare reworks the queue before the outbox chooses what to send.
func Prepare(tx *change.Tx) {
	detachOtherBots(tx)
	gatherReports(tx)
}

// Delivered records where a part of a delivery has landed. posted.Bot is the bot that the route names, if any.
func Delivered(tx *change.Tx, d store.Delivery, part state.Message, posted store.Posted) {
	if posted.Bot != 0 && UseBot(tx, posted.Bot) {
		defer EnsureCards(tx)
	}
	if posted.Bot = presentBot(tx); part.Edit != 0 {
		return
	}
	s, _ := tx.Sessions.Get(d.Session)
	noteSubject(tx, d, posted)
	switch posted.Brief = d.Kind == kindReminder || d.Kind == kindStub; {
	case d.Kind == kindStub:
		CardPosted(tx, d.Request, posted)
	case holdsButtons(d) && d.Sent == d.Parts && outdated(tx, d.Request, part):
		r, _ := tx.FindRequest(d.Request)
		Supersede(tx, r, posted)
	case holdsButtons(d) && d.Sent == d.Parts:
		CardPosted(tx, d.Request, posted)
	case strings.HasPrefix(d.Slot, alertSlot):
		alertPosted(tx, d, posted)
	case d.Kind == kindProgress && s.Busy() && !s.Started.After(d.Created):
		sessions.SetProgress(tx, s, posted)
	case d.Kind == kindProgress:
		closeProgress(tx, s, posted)
	}
}
