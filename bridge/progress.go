package bridge

import (
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	kindProgress = "progress"
	// progressEvery is the longest time between two edits of a progress message.
	progressEvery = 30 * time.Second
)

func progressSlot(session string) string { return "progress:" + session }

// keepProgress makes sure that a running turn's progress is shown again.
func (c change) keepProgress(s store.Session) {
	if s.Busy() && s.Parent == "" && c.settings.Progress > 0 && !c.hasAlarm(alarmProgress, s.ID) {
		c.setAlarm(alarmProgress, s.ID, min(c.settings.Progress, progressEvery))
	}
}

// showProgress keeps a long turn's one silent message up to date.
func (c change) showProgress(session string) {
	s, _ := c.Sessions.Get(session)
	if !s.Busy() || c.settings.Progress <= 0 {
		return
	}
	// A request may wait all night. Its end starts the alarm again.
	if c.Requests.Any(func(r store.Request) bool { return r.Root == session }) {
		return
	}
	c.keepProgress(s)
	// One that is still queued may be on its way, and a second would then be a second message.
	queued := len(c.Outbox(func(d store.Delivery) bool { return d.Slot == progressSlot(session) })) > 0
	if queued || c.muted() || c.ready(s.Agent) == nil {
		return
	}
	d := about(s, kindProgress, state.ClassProgress)
	d.Slot = progressSlot(session)
	doing := s.Tool
	if s.State == state.Retrying {
		doing = words.Retrying.Label(c.settings.Lang) + " · " + s.Problem
	} else if doing == "" {
		doing = words.Thinking.Label(c.settings.Lang)
	}
	update := state.Message{HTML: words.Progress.HTML(c.settings.Lang, message.Duration(c.Now.Sub(s.Started)), doing, name(s)), Silent: true}
	if s.Progress.Chat == c.settings.Chat.Chat {
		d.To, update.Edit = s.Progress.Address, s.Progress.Message
	}
	// A route that cannot edit gets one progress message, not one each time.
	if update.Edit != 0 || s.Progress.Chat != c.settings.Chat.Chat {
		c.post(d, update)
	}
}

func (c change) progressPosted(d store.Delivery, posted store.Posted) {
	s, _ := c.Sessions.Get(d.Session)
	if s.Busy() && !s.Started.After(d.Created) {
		s.Progress = posted
		c.Sessions.Put(s.ID, s)
	} else if posted.Message != 0 {
		c.closeProgress(s, posted)
	}
}

func (c change) closeProgress(s store.Session, posted store.Posted) {
	d := about(s, kindProgress, state.ClassProgress)
	d.To = posted.Address
	c.post(d, state.Message{HTML: words.Finished.HTML(c.settings.Lang, name(s)), Edit: posted.Message})
}
