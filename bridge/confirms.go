package bridge

import (
	"cmp"
	"fmt"
	"strings"

	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// mostConfirms bounds the open requests that came as notices.
const mostConfirms = 100

// confirmRequest opens a request that has no OpenCode request behind it.
func (c change) confirmRequest(n state.Notice, s store.Session, listening bool) (taken, error) {
	if len(c.Requests.Where(func(r store.Request) bool { return r.Kind == state.KindConfirm })) >= mostConfirms {
		return taken{}, state.ErrTooMany
	}
	asked := state.Request{
		Kind: state.KindConfirm, Session: s.ID, Command: cmp.Or(n.Command, n.Action, n.Reason, "—"),
		Reason: n.Reason, Risk: claimedRisk(n.RiskLevel),
	}
	if asked.Reason == "" && n.Command != "" && !strings.EqualFold(n.Action, "RUN") {
		asked.Reason = n.Action
	}
	r := c.open(store.Request{Request: asked}, s)
	c.setAlarm(alarmExpire, r.ID, c.settings.ConfirmExpiry)
	if listening {
		c.listeners[r.ID] = true
	}
	c.sendCard(r, 0)
	return taken{NoticeResult: state.NoticeResult{Status: "queued", Request: &r.Request}}, nil
}

// claimedRisk is the level that a notice's risk_level starts with, since why may follow it.
func claimedRisk(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	return strings.TrimSuffix(text, strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz"))
}

func confirmText(a state.Answer) string {
	if a.Decision == state.Reject {
		return strings.TrimSpace("The person answered REJECT: do not do it. " + a.Message)
	}
	return "The person answered RUN: go ahead."
}

func (c change) expire(r store.Request) {
	c.settle(r, state.Expired)
	c.tellAgent(r, "Nobody answered in time, so it is not approved.")
}

// tellAgent gives a confirm_request's end to its session, if no caller waits for it.
func (c change) tellAgent(r store.Request, text string) {
	root, known := c.Sessions.Get(r.Root)
	if c.listeners[r.ID] || !known {
		return
	}
	task := store.Task{Kind: taskPrompt, Stage: stageUnplaced, Wanted: c.Now}
	task.Session, task.Directory = root.ID, root.Directory
	task.Text = fmt.Sprintf("[KiroHook] About the confirm_request for %q: %s", message.Clip(r.Command, 2000), text)
	c.addTask(task)
}
