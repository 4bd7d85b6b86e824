package opencode

import (
	"cmp"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// wireSession is a session as either version writes it. OpenCode 1.1 has no
// agent, model, cost or tokens in it.
type wireSession struct {
	ID, ParentID, Title, Agent string
	Directory                  string
	Location                   struct{ Directory string }
	Model                      wireModel
	Cost                       float64
	Tokens                     wireTokens
	Time                       struct{ Updated, Busy int64 }
}

// wireModel has its id in ModelID in a message of version 1.
type wireModel struct{ ID, ModelID, ProviderID, Variant string }

func (m wireModel) choice(mode string) choice {
	c := choice{mode: mode, provider: m.ProviderID, model: cmp.Or(m.ID, m.ModelID)}
	if m.Variant != "default" {
		c.variant = m.Variant
	}
	return c
}

func (s wireSession) state() state.Session {
	return state.Session{
		ID: s.ID, Parent: s.ParentID, Title: title(s.Title), Directory: cmp.Or(s.Directory, s.Location.Directory),
		Mode: s.Agent, Model: s.Model.choice("").modelID(),
		Cost: s.Cost, Tokens: s.Tokens.total(),
		Started: moment(s.Time.Busy), Updated: moment(s.Time.Updated),
	}
}

// title is empty for version 1's placeholder, which stands until the model has named the session.
func title(text string) string {
	kind, when, _ := strings.Cut(text, " - ")
	if _, err := time.Parse(time.RFC3339, when); err == nil && (kind == "New session" || kind == "Child session") {
		return ""
	}
	return shorten(text, maxReason)
}

func (s wireSession) seen(id string) *signal {
	s.ID = id
	return &signal{Event: state.Event{Kind: state.SessionSeen, Session: id, Info: new(s.state())}}
}

func sessionStates(all []wireSession) []state.Session {
	states := make([]state.Session, len(all))
	for i, s := range all {
		states[i] = s.state()
	}
	return states
}

func moment(milliseconds int64) time.Time {
	if milliseconds == 0 {
		return time.Time{}
	}
	return time.UnixMilli(milliseconds)
}
