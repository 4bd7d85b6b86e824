package opencode

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"kirohook/bridge/state"
)

type v2Message struct {
	ID, Type, Text, Finish, Outcome string
	// Reason is "manual" for a compaction that a person asked for.
	Reason   string
	Time     struct{ Created, Completed int64 }
	Cost     float64
	Error    *failure
	Snapshot struct{ Files []string }
	Content  []struct {
		Type, Text, ID, Name string
		State                struct {
			Status string
			Input  json.RawMessage
			Error  failure
		}
	}
}

func (w v2Message) message() message {
	m := message{
		id: w.ID, user: w.Type == "user", created: w.Time.Created, completed: w.Time.Completed,
		cost: w.Cost, failure: w.Error, touched: w.Snapshot.Files, finish: w.Finish,
	}
	texts := []string{w.Text}
	rejected := false
	for _, c := range w.Content {
		if c.Type == "text" {
			texts = append(texts, c.Text)
		} else if c.Type == "tool" && c.State.Status != "streaming" {
			m.calls = append(m.calls, toolCall{id: c.ID, name: c.Name, input: c.State.Input})
			rejected = rejected || declined(c.State.Error.Message)
		}
	}
	m.text = strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
	switch {
	case rejected:
		m.result = state.TurnRejected
	case w.Error != nil:
		m.result = w.Error.result()
	case finishes(w.Finish):
		m.result = state.TurnFinished
	}
	return m
}

func (v *v2) message(ctx context.Context, session, id string) (message, error) {
	var w v2Message
	err := v.get(ctx, route("/api/session/%s/message/%s", session, id), data(&w))
	return w.message(), err
}

// pageSize is small because a page comes with its tools' whole output.
const pageSize = 16

func (v *v2) history(ctx context.Context, session string, limit int) ([]message, bool, error) {
	var wire []v2Message
	query := url.Values{"limit": {strconv.Itoa(pageSize)}}
	more := true
	for more && len(wire) < limit {
		var page struct {
			Data   []v2Message
			Cursor struct{ Next string }
		}
		if err := v.get(ctx, route("/api/session/%s/message?", session)+query.Encode(), &page); err != nil {
			return nil, false, err
		}
		for _, w := range page.Data {
			for i := range w.Content {
				w.Content[i].State.Input = nil
			}
			wire = append(wire, w)
		}
		more = len(page.Data) == pageSize && page.Cursor.Next != ""
		query.Set("cursor", page.Cursor.Next)
	}
	return v2Conversation(wire), more, nil
}

// v2Conversation keeps what the user and the assistant wrote, oldest first.
// The daemon closes a turn with a marker, but not one that a rejection ended.
func v2Conversation(newestFirst []v2Message) (messages []message) {
	closed := true
	for _, w := range slices.Backward(newestFirst) {
		switch {
		case w.Type == "user" || w.Type == "assistant":
			m := w.message()
			m.opens, closed = closed, m.result == state.TurnRejected || m.result == state.TurnAborted
			messages = append(messages, m)
		case w.Type == "compaction" && w.Reason == "manual" && closed:
			m := w.message()
			m.opens, m.compacts, closed = true, true, false
			messages = append(messages, m)
		case w.Type == "idle" && !closed:
			closed = true
			last := &messages[len(messages)-1]
			switch {
			case last.compacts && last.failure != nil: // Its own error tells how it ended.
			case w.Outcome == "succeeded":
				last.result = state.TurnFinished
			case w.Outcome == "failed":
				last.result, last.failure = state.TurnFailed, w.Error
			default:
				last.result = state.TurnAborted
			}
		}
	}
	return messages
}

func (v *v2) changes(ctx context.Context, session string, turn []message) []state.FileChange {
	first := slices.IndexFunc(turn, func(m message) bool { return m.user })
	if first < 0 || !slices.ContainsFunc(turn, func(m message) bool { return len(m.touched) > 0 }) {
		return nil
	}
	diffs, err := v.diff(ctx, session, url.Values{"from": {turn[first].id}, "context": {"0"}})
	if err != nil {
		v.log.Warn("cannot read a turn's changes", "session", session, "error", err)
	}
	return fileChanges(diffs)
}

func (v *v2) diff(ctx context.Context, session string, query url.Values) (diffs []fileDiff, err error) {
	err = v.get(ctx, route("/api/session/%s/diff?", session)+query.Encode(), data(&diffs))
	return diffs, err
}

// task is a session's first or last message from the user, by the order "asc" or "desc".
func (v *v2) task(ctx context.Context, session, order string) (v2Message, error) {
	var found []v2Message
	err := v.get(ctx, route("/api/session/%s/message?type=user&limit=1&order=%s", session, order), data(&found))
	if len(found) == 0 {
		return v2Message{}, err
	}
	return found[0], err
}

func (v *v2) Diff(ctx context.Context, session state.Session) (string, error) {
	first, err := v.task(ctx, session.ID, "asc")
	if err != nil || first.ID == "" {
		return "", err
	}
	last, err := v.task(ctx, session.ID, "desc")
	if err != nil {
		return "", err
	}
	diffs, err := v.diff(ctx, session.ID, url.Values{"from": {first.ID}, "to": {last.ID}, "context": {"3"}})
	for i := range diffs {
		diffs[i].Patch = prose(diffs[i].Patch)
	}
	return joinPatches(diffs), err
}
