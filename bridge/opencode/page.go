package opencode

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// said is an entry of text, or none if there is no text.
func said(kind state.EntryKind, message string, at int64, text string) []state.Entry {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return []state.Entry{{Kind: kind, Message: message, At: moment(at), Text: shorten(text, maxText), Cut: isCut(text)}}
}

// entry is a call in a transcript. Its status is in the words of either version, and its times are in milliseconds.
func (c toolCall) entry(message string, at int64, status, output string, exit wireExit, began, ended int64) state.Entry {
	step := state.Step{ID: c.id, Tool: cmp.Or(c.name, "tool"), Subject: shorten(c.subject(), maxText), Status: state.CallRunning, Exit: exit.code, Began: moment(began)}
	switch status {
	case "completed":
		step.Status = state.CallCompleted
	case "error":
		step.Status = state.CallFailed
	}
	if ended > began {
		step.Took = time.Duration(ended-began) * time.Millisecond
	}
	if isShell(c.name) {
		output = printed(output)
	}
	return state.Entry{Kind: state.EntryStep, Message: message, At: moment(at), Text: shorten(output, maxText), Cut: isCut(output), Step: &step}
}

// v1Told is a message as a transcript needs it.
type v1Told struct {
	Info struct {
		ID, Role string
		Error    *failure
		Time     struct{ Created int64 }
	}
	Parts []struct {
		v1Part
		State struct {
			Status, Output, Error string
			Input                 json.RawMessage
			Time                  struct{ Start, End int64 }
			// Output is what a running command has printed so far. Other tools keep other things there.
			Metadata struct {
				Exit   wireExit
				Output any
			}
		}
	}
}

func (w v1Told) entries() (entries []state.Entry) {
	id, at, kind := w.Info.ID, w.Info.Time.Created, state.EntryReply
	if w.Info.Role == "user" {
		kind = state.EntryTask
		for _, part := range w.Parts {
			if writtenByPlugin([]v1Part{part.v1Part}) && !part.Synthetic {
				kind = state.EntryPrompt
			}
		}
	}
	for _, part := range w.Parts {
		switch s := part.State; {
		case part.Type == "text" && !part.Synthetic && !part.Ignored:
			entries = append(entries, said(kind, id, at, part.Text)...)
		case part.Type == "tool" && s.Status != "pending":
			sofar, _ := s.Metadata.Output.(string)
			call := toolCall{id: part.CallID, name: part.Tool, input: s.Input}
			entries = append(entries, call.entry(id, at, s.Status, cmp.Or(s.Error, s.Output, sofar), s.Metadata.Exit, cmp.Or(s.Time.Start, at), s.Time.End))
		}
	}
	if w.Info.Error != nil {
		entries = append(entries, said(state.EntryError, id, at, w.Info.Error.text())...)
	}
	return entries
}

// v1Cursor is what version 1 takes as "before". It gives one only in a header, which the plugin does not pass on.
type v1Cursor struct {
	ID   string `json:"id"`
	Time int64  `json:"time"`
}

// Page reads one message more than it gives, to learn whether there are older ones.
func (v *v1) Page(ctx context.Context, session state.Session, before string, messages int) (page state.Page, err error) {
	wire, err := v.told(ctx, session.ID, before, messages+1)
	if before != "" {
		var cursor v1Cursor
		text, _ := base64.RawURLEncoding.DecodeString(before)
		if json.Unmarshal(text, &cursor) != nil {
			return page, fmt.Errorf("%w: %q names no page", state.ErrRefused, before)
		}
		// OpenCode 1.1 knows no cursor and gives the last messages, so ever more of those are read.
		if errors.Is(err, state.ErrRefused) || err == nil && len(wire) > 0 && wire[len(wire)-1].Info.ID >= cursor.ID && wire[len(wire)-1].Info.Time.Created >= cursor.Time {
			wire, page.Unreachable, err = v.toldWithoutCursor(ctx, session.ID, cursor.ID, messages+1)
		}
	}
	if len(wire) > messages {
		wire = wire[len(wire)-messages:]
		cursor, _ := json.Marshal(v1Cursor{wire[0].Info.ID, wire[0].Info.Time.Created})
		page.Older = base64.RawURLEncoding.EncodeToString(cursor)
	}
	for _, w := range wire {
		page.Entries = append(page.Entries, w.entries()...)
	}
	return page, err
}

func (v *v1) toldWithoutCursor(ctx context.Context, session, before string, messages int) (older []v1Told, unreachable bool, err error) {
	for limit := 64; limit <= maxHistory/2; limit *= 2 {
		wire, err := v.told(ctx, session, "", limit)
		if err != nil {
			return nil, false, err
		}
		older = wire[:max(slices.IndexFunc(wire, func(w v1Told) bool { return w.Info.ID == before }), 0)]
		if len(older) >= messages || len(wire) < limit {
			return older, false, nil
		}
	}
	return older, true, nil
}

func (v *v1) told(ctx context.Context, session, before string, limit int) (wire []v1Told, err error) {
	query := url.Values{"limit": {strconv.Itoa(limit)}}
	drop := []string{
		"info.system", "info.summary", "info.error.data.responseBody", "info.error.data.responseHeaders",
		"parts.url", "parts.source", "parts.metadata", "parts.state.attachments",
	}
	for _, bulk := range []string{"content", "oldString", "newString", "patchText", "edits", "prompt", "todos"} {
		drop = append(drop, "parts.state.input."+bulk)
	}
	for _, bulk := range []string{"diff", "filediff", "files", "diagnostics", "preview", "display", "todos"} {
		drop = append(drop, "parts.state.metadata."+bulk)
	}
	if before != "" {
		query.Set("before", before)
		drop = append(drop, "parts.state.metadata.output")
	}
	err = v.get(ctx, route("/session/%s/message?", session)+query.Encode(), &wire, drop...)
	return wire, err
}

// v2Told is a message as a transcript needs it.
type v2Told struct {
	ID, Type, Text string
	Error          *failure
	Time           struct{ Created int64 }
	Content        []struct {
		Type, Text, ID, Name string
		Time                 struct{ Created, Completed int64 }
		State                struct {
			Status   string
			Input    json.RawMessage
			Content  []struct{ Text string }
			Error    failure
			Metadata struct{ Exit wireExit }
		}
	}
}

func (w v2Told) entries() (entries []state.Entry) {
	if w.Type == "user" {
		return said(state.EntryTask, w.ID, w.Time.Created, w.Text)
	}
	for _, c := range w.Content {
		if c.Type == "text" {
			entries = append(entries, said(state.EntryReply, w.ID, w.Time.Created, c.Text)...)
		} else if c.Type == "tool" && c.State.Status != "streaming" {
			var output []string
			for _, content := range c.State.Content {
				output = append(output, content.Text)
			}
			call, text := toolCall{id: c.ID, name: c.Name, input: c.State.Input}, cmp.Or(c.State.Error.text(), strings.Join(output, "\n"))
			entries = append(entries, call.entry(w.ID, w.Time.Created, c.State.Status, text, c.State.Metadata.Exit, c.Time.Created, c.Time.Completed))
		}
	}
	// The marker that closes a failed turn repeats its last message's error.
	if w.Error != nil && w.Type == "assistant" {
		entries = append(entries, said(state.EntryError, w.ID, w.Time.Created, w.Error.text())...)
	}
	return entries
}

func (v *v2) Page(ctx context.Context, session state.Session, before string, messages int) (page state.Page, err error) {
	query := url.Values{"limit": {strconv.Itoa(messages)}}
	if before != "" {
		query.Set("cursor", before)
	}
	var wire struct {
		Data   []v2Told
		Cursor struct{ Next string }
	}
	err = v.get(ctx, route("/api/session/%s/message?", session.ID)+query.Encode(), &wire)
	if len(wire.Data) >= messages {
		page.Older = wire.Cursor.Next
	}
	for _, w := range slices.Backward(wire.Data) {
		page.Entries = append(page.Entries, w.entries()...)
	}
	return page, err
}
