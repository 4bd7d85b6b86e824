package opencode

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/state"
)

type v2Event struct {
	Type     string
	Created  int64
	Location struct{ Directory string }
	Data     json.RawMessage
}

// v2Data has the fields of most events that are used.
type v2Data struct {
	wireSession
	SessionID, AssistantMessageID, InboxID, RequestID string
	Name, Text, Delta                                 string
	Item                                              struct{ Type string }
	Reply                                             state.Decision
	Input                                             json.RawMessage
	Content                                           []struct{ Text string }
	Error                                             failure
	At                                                float64
	Metadata                                          struct{ Exit wireExit }
	Form                                              v2Form
	Answer                                            map[string]any
}

// decode returns nil for an event that tells the bridge nothing.
func (v *v2) decode(line []byte) (*signal, error) {
	var e v2Event
	if err := json.Unmarshal(line, &e); err != nil {
		return nil, err
	}
	interpret := v.interpreter(e)
	if interpret == nil {
		v.log.Debug("skipping an event of no use", "type", shorten(e.Type, 60))
		return nil, nil
	}
	var d v2Data
	var s *signal
	err := json.Unmarshal(e.Data, &d)
	if err == nil {
		s = interpret(e, &d)
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%.60q: %w", e.Type, err)
	}
	v.automatic.observe(s, time.UnixMilli(e.Created))
	return s, nil
}

// interpreter chooses by the type alone, since the daemon sends many events
// whose fields have the same names as ours and other shapes.
func (v *v2) interpreter(e v2Event) func(v2Event, *v2Data) *signal {
	switch e.Type {
	case "session.created", "session.renamed", "session.moved", "session.usage.updated",
		"session.agent.selected", "session.model.selected":
		return func(e v2Event, d *v2Data) *signal {
			d.Time.Updated = e.Created
			return d.seen(d.SessionID)
		}
	case "session.step.ended":
		return func(_ v2Event, d *v2Data) *signal { return stepEnded(d.SessionID, d.Tokens) }
	case "session.deleted", "session.inbox.enqueued", "session.retry.scheduled", "session.step.started",
		"session.execution.started", "session.execution.succeeded", "session.execution.failed", "session.execution.interrupted":
		return v.interpretTurn
	case "session.text.started", "session.text.ended",
		"session.tool.input.started", "session.tool.called", "session.tool.success", "session.tool.failed":
		return v.interpretStep
	case "permission.asked", "permission.replied", "form.created", "form.replied", "form.cancelled":
		return v.interpretRequest
	case "session.text.delta", "session.reasoning.delta":
		return v.interpretDelta
	}
	return nil
}

func (v *v2) interpretTurn(e v2Event, d *v2Data) *signal {
	s := &signal{Event: state.Event{Session: d.SessionID}}
	switch e.Type {
	case "session.deleted":
		s.Kind = state.SessionDeleted
		v.steps.forget(s.Session)
	case "session.inbox.enqueued":
		if d.Item.Type != "user" {
			return nil
		}
		s.Kind, s.prompt = state.Prompted, d.InboxID
	case "session.retry.scheduled":
		s.Kind, s.Text, s.RetryAt = state.TurnRetrying, d.Error.text(), moment(int64(d.At))
	case "session.execution.started":
		s.Kind = state.TurnStarted
	case "session.step.started":
		// Only a step tells the model of a session that has not chosen one.
		return wireSession{Agent: d.Agent, Model: d.Model}.seen(d.SessionID)
	default:
		s.Kind, s.ending = state.TurnEnded, &ending{at: e.Created}
		if e.Type == "session.execution.failed" {
			s.failure = new(d.Error)
		}
		v.steps.forget(s.Session)
	}
	return s
}

func (v *v2) interpretStep(e v2Event, d *v2Data) (s *signal) {
	v.steps.update(d.SessionID, d.AssistantMessageID, func(now *step) {
		switch e.Type {
		case "session.text.started":
			now.speaking = true
			// Output is the only sign that a retry has worked.
			s = &signal{Event: state.Event{Kind: state.TurnStarted, Session: d.SessionID}}
		case "session.text.ended":
			now.speaking, now.said = false, cmp.Or(shorten(d.Text, maxReason), now.said)
		case "session.tool.input.started":
			now.begin(toolCall{id: d.ID, name: d.Name})
			s = &signal{Event: state.Event{Kind: state.TurnStarted, Session: d.SessionID}}
		case "session.tool.called":
			call, _ := now.begin(toolCall{id: d.ID, input: d.Input})
			s = &signal{Event: call.event(d.SessionID, "running", "")}
		case "session.tool.success":
			var output []string
			for _, content := range d.Content {
				output = append(output, content.Text)
			}
			call := now.end(d.ID)
			s = &signal{Event: call.event(d.SessionID, "completed", strings.Join(output, "\n")), toDos: call.toDos()}
			s.Tool.Exit = d.Metadata.Exit.code
		default:
			s = &signal{Event: now.end(d.ID).event(d.SessionID, "failed", d.Error.text())}
		}
	})
	return s
}

func (v *v2) interpretDelta(e v2Event, d *v2Data) *signal {
	if !v.streaming.Load() {
		return nil
	}
	s := &signal{Event: state.Event{Kind: state.Said, Session: d.SessionID, Text: shorten(d.Delta, maxText)}}
	if e.Type == "session.reasoning.delta" {
		s.Kind = state.Thought
	}
	return s
}

func (v *v2) interpretRequest(e v2Event, d *v2Data) *signal {
	var a ask
	switch e.Type {
	case "permission.replied":
		return replied(d.SessionID, d.RequestID, state.Answer{Decision: d.Reply})
	case "form.cancelled":
		return replied(d.SessionID, d.ID, state.Answer{Decision: state.Reject})
	case "form.replied":
		s, values := replied(d.SessionID, d.ID, state.Answer{Decision: state.Once}), d.Answer
		s.finish = func(ctx context.Context, event *state.Event) {
			// Without the form's fields the answer still counts, with its choices in the order of their keys.
			form, _ := v.form(ctx, event.Session, event.Source)
			event.Answer.Choices = form.choices(values)
		}
		return s
	case "form.created":
		a = d.Form.ask()
	default:
		var p v2Permission
		// One that cannot be read names no request, and is refused for that.
		if json.Unmarshal(e.Data, &p) == nil {
			a = p.ask(e.Location.Directory)
		}
	}
	return &signal{Event: state.Event{Kind: state.Asked, Session: a.Session}, ask: &a}
}
