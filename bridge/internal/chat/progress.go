package chat

import (
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	// ProgressAlarm calls ShowProgress.
	ProgressAlarm change.Alarm = "progress"
	// progressEvery is the longest time between two edits of a progress message.
	progressEvery = 30 * time.Second
)

func progressSlot(session string) string { return "progress:" + session }

// planProgress has a root session's progress shown within a time, or sooner if the setting says so.
func planProgress(tx *change.Tx, s store.Session, within time.Duration) {
	if s.Parent == "" && tx.Settings.Progress > 0 {
		ProgressAlarm.Set(tx, s.ID, min(tx.Settings.Progress, within))
	}
}

// ShowProgress keeps a long turn's one silent message up to date.
func ShowProgress(tx *change.Tx, session string) {
	s, _ := tx.Sessions.Get(session)
	// A request may wait all night, so the alarm rests until the request settles.
	if !s.Busy() || tx.Settings.Progress <= 0 || tx.Requests.Any(func(r store.Request) bool { return r.Root == session }) {
		return
	}
	planProgress(tx, s, progressEvery)
	if !reachable(tx, s.Progress) {
		s.Progress = store.Posted{}
	} else if s.Progress.Message == 0 {
		return // A route that cannot edit gets one progress message, not one each time.
	}
	// One that is still queued may be on its way, and a second would then be a second message.
	queued := len(outbox.InSlot(tx.Tx, progressSlot(session))) > 0
	if queued || Muted(tx) || !agents.Ready(tx, s.Agent) {
		return
	}
	text := HTML(tx, words.Progress, message.Duration(tx.Now.Sub(s.Started)), words.Safe(lines(message.Line(runningStep(tx, s), 200), workLines(tx, s))), Name(s))
	d := about(s, kindProgress, state.ClassProgress, s.Progress)
	d.Slot = progressSlot(session)
	post(tx, d, state.Message{HTML: text, Silent: true, Edit: s.Progress.Message})
}

func endProgress(tx *change.Tx, s store.Session) {
	ProgressAlarm.Clear(tx, s.ID)
	outbox.Drop(tx.Tx, "the turn has ended", func(d store.Delivery) bool { return d.Slot == progressSlot(s.ID) })
	closeProgress(tx, s, s.Progress)
}

// closeProgress removes a progress message that is over. Its text is for a chat in which that cannot be done.
func closeProgress(tx *change.Tx, s store.Session, posted store.Posted) {
	if posted.Message != 0 {
		post(tx, about(s, kindProgress, state.ClassEdit, posted), state.Message{HTML: HTML(tx, words.Finished, Name(s)), Edit: posted.Message, Remove: true})
	}
}
