package opencode

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/internal/ohmy"
	"kirohook/bridge/state"
)

type v1Part struct {
	ID, SessionID, MessageID, Type string
	Text, Reason                   string
	Synthetic, Ignored, Auto       bool
	Time                           *struct{ End int64 }
	Cost                           float64
	Tokens                         wireTokens
	Files                          []string
	CallID, Tool                   string
	Exit                           wireExit
	State                          struct {
		Status, Output, Error string
		Input                 json.RawMessage
		Time                  struct{ Compacted int64 }
	}
}

func (p v1Part) call() toolCall {
	call := toolCall{id: p.CallID, name: p.Tool}
	if p.State.Status != "pending" {
		call.input = p.State.Input
	}
	return call
}

// hear takes in a part of the assistant's message as it is being written.
func (m *message) hear(part v1Part) {
	switch {
	case part.Type == "text":
		m.text = cmp.Or(part.Text, m.text)
	case declined(part.State.Error):
		m.result = state.TurnRejected
	case part.Type == "step-finish" && m.result == "" && finishes(part.Reason):
		m.result, m.finish = state.TurnFinished, part.Reason
	}
}

type v1Message struct {
	Info struct {
		ID, Role, Agent, Variant, Finish string
		Model                            wireModel
		Cost                             float64
		Error                            *failure
		Time                             struct{ Created, Completed int64 }
		// Summary has a user's message's diffs, and is true on the assistant's for a compaction.
		Summary json.RawMessage
	}
	Parts []v1Part
}

func (w v1Message) diffs() []fileDiff {
	var summary struct{ Diffs []fileDiff }
	_ = json.Unmarshal(w.Info.Summary, &summary)
	return slices.DeleteFunc(summary.Diffs, func(d fileDiff) bool { return ohmy.IsState(d.File) })
}

func (w v1Message) message() message {
	info := w.Info
	info.Model.Variant = cmp.Or(info.Model.Variant, info.Variant)
	m := message{
		id: info.ID, user: info.Role == "user", created: info.Time.Created, completed: info.Time.Completed,
		cost: info.Cost, failure: info.Error, files: fileChanges(w.diffs()), choice: info.Model.choice(info.Agent),
		finish: info.Finish, byPlugin: info.Role == "user" && writtenByPlugin(w.Parts),
	}
	var texts []string
	rejected := false
	for _, part := range w.Parts {
		switch {
		case part.Type == "tool":
			m.calls = append(m.calls, part.call())
			rejected = rejected || declined(part.State.Error)
		case part.Type == "compaction":
			m.compacts = true
		case part.Type == "patch":
			m.touched = append(m.touched, slices.DeleteFunc(part.Files, ohmy.IsState)...)
		case part.Type == "text" && !part.Synthetic && !part.Ignored && part.Text != "":
			texts = append(texts, part.Text)
		}
	}
	m.text, m.compacts = strings.Join(texts, "\n\n"), m.compacts || string(info.Summary) == "true"
	// What OpenCode writes in the user's name, as after compacting, goes on with the turn.
	m.opens = m.user && (len(w.Parts) == 0 || slices.ContainsFunc(w.Parts, func(p v1Part) bool { return !p.Synthetic }))
	if m.byPlugin {
		m.opens = !slices.ContainsFunc(w.Parts, func(p v1Part) bool { return strings.Contains(p.Text, noReplyMark) })
	}
	switch {
	case info.Error != nil:
		m.result = info.Error.result()
	case string(info.Summary) == "true":
		m.text = ""
	case rejected:
		m.result = state.TurnRejected
	case finishes(info.Finish):
		m.result = state.TurnFinished
	}
	return m
}

func (w v1Message) compactsByItself() bool {
	return slices.ContainsFunc(w.Parts, func(p v1Part) bool { return p.Auto })
}

func (v *v1) message(ctx context.Context, session, id string) (message, error) {
	var w v1Message
	err := v.get(ctx, route("/session/%s/message/%s", session, id), &w,
		"parts.url", "parts.metadata", "parts.state.output", "parts.state.metadata", "parts.state.attachments")
	return w.message(), err
}

// v1Bulk is what a session's history is read without.
func v1Bulk() []string {
	return []string{
		"info.system", "info.error.data.responseBody", "info.error.data.responseHeaders",
		"info.summary.diffs.patch", "info.summary.diffs.before", "info.summary.diffs.after",
		"parts.url", "parts.source", "parts.metadata",
		"parts.state.input", "parts.state.output", "parts.state.metadata", "parts.state.attachments",
	}
}

func (v *v1) history(ctx context.Context, session string, limit int) ([]message, bool, error) {
	var wire []v1Message
	if err := v.get(ctx, route("/session/%s/message", session)+fmt.Sprintf("?limit=%d", limit), &wire, v1Bulk()...); err != nil {
		return nil, false, err
	}
	messages := make([]message, len(wire))
	var busyUntil int64
	for i, w := range wire {
		m := w.message()
		if !m.user {
			busyUntil = m.completed
		}
		// A task that came while the assistant worked joins its turn.
		m.opens = m.opens && m.created >= busyUntil && !w.compactsByItself()
		messages[i] = m
	}
	return messages, len(wire) >= limit, nil
}
