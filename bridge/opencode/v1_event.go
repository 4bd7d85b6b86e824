package opencode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"kirohook/bridge/state"
)

type v1Event struct {
	Type       string
	Properties json.RawMessage
}

type v1Status struct {
	Type, Message string
	// Next is the time of a retry.
	Next float64
}

// v1Properties has the fields of every event that is used.
type v1Properties struct {
	v1Ask
	Info struct {
		wireSession
		SessionID string
	}
	Part                            v1Part
	Status                          v1Status
	Error                           *failure
	RequestID                       string
	Reply                           state.Decision
	Answers                         [][]string
	MessageID, PartID, Field, Delta string
	Held                            heldCall
}

var errUnknownEvent = errors.New("it is of no known kind")

// decode returns nil for an event that tells the bridge nothing.
func (v *v1) decode(f frame) (*signal, error) {
	var p v1Properties
	var s *signal
	err := json.Unmarshal(f.Event.Properties, &p)
	if err == nil {
		s, err = v.interpret(f, &p)
	}
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%.60q: %w", f.Event.Type, err)
	}
	v.automatic.observe(s, time.UnixMilli(f.At))
	return s, nil
}

func (v *v1) interpret(f frame, p *v1Properties) (*signal, error) {
	s := &signal{Event: state.Event{Session: p.SessionID}}
	switch f.Event.Type {
	case "session.created", "session.updated":
		return p.Info.seen(p.Info.ID), nil
	case "message.updated":
		// The plugin passes on only the user's messages.
		s = wireSession{Agent: p.Info.Agent, Model: p.Info.Model}.seen(p.Info.SessionID)
		s.prompt = p.Info.ID
	case "session.deleted":
		s.Kind, s.Session = state.SessionDeleted, p.Info.ID
		v.steps.forget(s.Session)
	case "session.status":
		switch p.Status.Type {
		case "busy":
			s.Kind = state.TurnStarted
		case "retry":
			s.Kind, s.Text, s.RetryAt = state.TurnRetrying, shorten(p.Status.Message, maxReason), moment(int64(p.Status.Next))
		default:
			return nil, nil
		}
	case "session.error":
		if s.failure = p.Error; s.failure == nil || s.Session == "" {
			return nil, nil
		}
	case "session.idle":
		s.Kind, s.ending = state.TurnEnded, &ending{at: f.At, late: f.Late, last: v.steps.forget(s.Session)}
	case "permission.asked", "question.asked":
		s.Kind, s.ask = state.Asked, new(p.ask(v.directory))
		s.ask.hear(f.Running)
	case "kirohook.held":
		s.Kind, s.Session, s.ask = state.Asked, p.Held.SessionID, new(p.Held.ask())
	case "kirohook.retracted":
		s.Kind, s.Source = state.Retracted, p.RequestID
	case "permission.replied":
		return replied(p.SessionID, p.RequestID, state.Answer{Decision: p.Reply}), nil
	case "question.replied":
		return replied(p.SessionID, p.RequestID, state.Answer{Decision: state.Once, Choices: p.Answers}), nil
	case "question.rejected":
		return replied(p.SessionID, p.RequestID, state.Answer{Decision: state.Reject}), nil
	case "message.part.updated":
		return v.interpretPart(p.Part), nil
	case "message.part.delta":
		if !v.streaming.Load() || p.Field != "text" {
			return nil, nil
		}
		s.Kind, s.Text = state.Said, shorten(p.Delta, maxText)
		v.steps.update(p.SessionID, p.MessageID, func(now *step) {
			if now.thought == p.PartID {
				s.Kind = state.Thought
			}
		})
	default:
		return nil, errUnknownEvent
	}
	return s, nil
}

func (v *v1) interpretPart(part v1Part) (s *signal) {
	switch {
	case part.Type == "text" && part.Time == nil && !part.Synthetic:
		// Only the assistant's texts are timed.
		return &signal{Event: state.Event{Kind: state.Prompted, Session: part.SessionID}, prompt: part.MessageID}
	case part.Synthetic || part.State.Time.Compacted != 0:
		// Compacting rewrites the calls of earlier messages.
		return nil
	}
	v.steps.update(part.SessionID, part.MessageID, func(now *step) {
		call := part.call()
		now.written.hear(part)
		now.spent += part.Cost
		switch {
		case part.Type == "step-finish":
			s = stepEnded(part.SessionID, part.Tokens)
		case part.Type == "reasoning":
			now.thought = part.ID
		case part.Type == "text":
			now.speaking = part.Time.End == 0
			now.said = cmp.Or(shorten(part.Text, maxReason), now.said)
		case part.State.Status == "pending":
			now.begin(call)
		case part.State.Status == "running":
			if _, news := now.begin(call); news {
				s = &signal{Event: call.event(part.SessionID, "running", "")}
			}
		case part.State.Status == "completed":
			now.end(call.id)
			s = &signal{Event: call.event(part.SessionID, "completed", part.State.Output), toDos: call.toDos()}
			s.Tool.Exit = part.Exit.code
		case part.State.Status == "error":
			now.end(call.id)
			s = &signal{Event: call.event(part.SessionID, "failed", part.State.Error)}
		}
	})
	return s
}
