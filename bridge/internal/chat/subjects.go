package chat

import (
	"cmp"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// kindTask is the Kind of a Subject whose message is the person's own task.
const kindTask = "task"

// Subject is what a message in the chat is about, for a reply to it.
type Subject struct {
	Request string `json:"request,omitempty"`
	Session string `json:"session,omitempty"`
	// Directory keeps a reply in its project after the session is forgotten.
	Directory string `json:"directory,omitempty"`
	// Kind is that of the message's delivery. An earlier version stored none.
	Kind string `json:"kind,omitempty"`
	// Digest is the delivery's id, if it gathers the reports of several sessions.
	Digest int64 `json:"digest,omitempty"`
}

const subjectLife = 30 * 24 * time.Hour

var (
	subjects = store.Note[Subject]{Name: "message", Life: subjectLife}
	// digests has the sessions whose reports a delivery gathers.
	digests = store.Note[[]string]{Name: "digest", Life: subjectLife}
)

// IsReport reports whether the message tells how some work ended.
func (s Subject) IsReport() bool { return s.Kind == kindReport || s.Kind == kindError }

// NeedsNoQuoting reports whether the message holds nothing that is news to its
// session: it is that session's own report, or only says how the session is doing.
func (s Subject) NeedsNoQuoting() bool {
	return s.Session != "" && (s.Kind == kindReport || s.Kind == kindReply || s.Kind == kindProgress)
}

// Sessions lists those of a gathered report.
func (s Subject) Sessions(tx *change.Tx) (found []store.Session) {
	if s.Digest == 0 {
		return nil
	}
	ids, _ := digests.Get(tx.Tx, s.Digest)
	for _, id := range ids {
		if session, known := tx.Sessions.Get(id); known {
			found = append(found, session)
		}
	}
	return found
}

// SubjectOf returns what the message that something replies to is about, if it is one of ours or gave a task.
func SubjectOf(tx *change.Tx, in state.Inbound) (Subject, bool) {
	if in.ReplyTo == 0 {
		return Subject{}, false
	}
	to := PostedOf(tx, in)
	to.Message = in.ReplyTo
	if task, waits := tasks.GivenBy(tx, to); waits {
		return Subject{Session: task.Session, Directory: task.Directory, Kind: kindTask}, true
	}
	return subjects.Get(tx.Tx, messageKey(tx, in.From.Chat, in.ReplyTo)...)
}

// noteSubject records what a message that we have posted is about.
func noteSubject(tx *change.Tx, d store.Delivery, posted store.Posted) {
	s, _ := tx.Sessions.Get(d.Session)
	subject := Subject{Request: d.Request, Session: d.Session, Directory: cmp.Or(s.Directory, d.Directory), Kind: d.Kind}
	if d.Kind == kindReport && d.Session == "" {
		if _, gathers := digests.Get(tx.Tx, d.ID); gathers {
			subject.Digest = d.ID
		}
	}
	if posted.Message != 0 && (d.Request != "" || d.Session != "" || subject.IsReport()) {
		subjects.Put(tx.Tx, subject, messageKey(tx, posted.Chat, posted.Message)...)
	}
}

// noteTask records which session a person's messages went to.
func noteTask(tx *change.Tx, result tasks.Result) {
	task := result.Task
	if result.Status != tasks.Started || task.User == 0 || !reachable(tx, task.From) {
		return
	}
	subject := Subject{Session: result.Session.ID, Directory: result.Session.Directory, Kind: kindTask}
	for _, message := range tasks.Messages(task) {
		subjects.Put(tx.Tx, subject, messageKey(tx, task.From.Chat, message)...)
	}
}

// noteDigest records the sessions of the reports that a delivery gathers.
func noteDigest(tx *change.Tx, digest store.Delivery, gathered []store.Delivery) {
	var ids []string
	for _, d := range gathered {
		earlier, _ := digests.Get(tx.Tx, d.ID)
		for _, id := range append(earlier, d.Session) {
			if id != "" && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	digests.Put(tx.Tx, ids, digest.ID)
}
