package opencode

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// An ask is a request as OpenCode sends it, which leaves much to its tool call.
type ask struct {
	// Request has Source, Session, Kind and whatever else is known.
	state.Request
	message, call string
	// details is the request's own metadata, as JSON.
	details string
}

const (
	kindOutside = "external_directory"
	maxReason   = 500

	// briefly is how long a request waits for what is on its way but not needed.
	briefly = 250 * time.Millisecond
	// callPatience is how long it waits for a command: OpenCode 1.1 may
	// snapshot the whole project before it tells of a call that already asks.
	callPatience = 15 * time.Second
)

// matching returns the calls that an ask may be about.
func (a ask) matching(calls []toolCall) []toolCall {
	return slices.DeleteFunc(slices.Clone(calls), func(c toolCall) bool { return c.id != a.call || c.input == nil })
}

// describe completes a request from its step's events, or else from OpenCode.
func (c *connection) describe(ctx context.Context, a ask, directory string) state.Request {
	if a.message == "" {
		return a.complete(step{}, directory)
	}
	now := c.steps.await(ctx, a.Session, a.message, briefly, func(s step) bool {
		return len(a.matching(s.calls)) > 0 && !s.speaking
	})
	if len(a.matching(now.calls)) == 0 {
		now, _ = c.lookUp(ctx, a)
	}
	return a.complete(now, directory)
}

// lookUp reads the step that an ask belongs to, and whether that is over.
func (c *connection) lookUp(ctx context.Context, a ask) (now step, over bool) {
	if a.message == "" {
		return step{}, false
	}
	m, err := c.dialect.message(ctx, a.Session, a.message)
	if err != nil {
		c.log.Warn("cannot read the call behind a request", "request", a.Source, "error", err)
		return step{}, false
	}
	patience := briefly
	if a.Command == "" && (a.Kind == state.KindBash || a.Kind == kindOutside) {
		patience = callPatience
	}
	now, over = step{said: m.text, calls: m.calls}, m.completed != 0
	if over || len(a.matching(now.calls)) > 0 {
		return now, over
	}
	// An empty step after one that was not means that the session went idle.
	begun := false
	return c.steps.await(ctx, a.Session, a.message, patience, func(s step) bool {
		defer func() { begun = s.message != "" }()
		return len(a.matching(s.calls)) > 0 || begun && s.message == ""
	}), false
}

// complete is the whole request, or one that says why it is not whole.
func (a ask) complete(now step, directory string) state.Request {
	r := a.Request
	r.Directory = directory
	var call toolCall
	// A model may give two calls one id, and then neither can be trusted to be the one.
	if calls := a.matching(now.calls); len(calls) == 1 {
		call = calls[0]
	}
	input := call.fields()
	if isShell(call.name) {
		r.Command = cmp.Or(r.Command, input.first("command"))
		r.Directory = absolute(directory, input.first("workdir"))
	}
	if isShell(call.name) || call.name == "task" || call.name == "subagent" {
		r.Reason = cmp.Or(r.Reason, input.first("description"))
	}
	r.Reason = shorten(strings.TrimSpace(cmp.Or(r.Reason, now.said)), maxReason)

	targets := strings.Join(r.Targets, ", ")
	tool := strings.TrimSpace(call.name + " " + string(call.input))
	switch r.Kind {
	case state.KindQuestion:
		for _, q := range r.Questions {
			r.Command = cmp.Or(r.Command, q.Text)
		}
	case state.KindBash:
		if r.Command == "" {
			r.Command = strings.Join(r.Targets, "\n")
			r.Unseen = "OpenCode did not tell the whole command"
		}
		r.Targets = nil
	case state.KindEdit:
		r.Command = "edit " + relative(directory, r.Targets)
		if r.Diff == "" && tool != "" {
			r.Command += " with " + tool
		}
	case kindOutside:
		if path := input.first("filePath", "path"); path != "" {
			tool = call.name + " " + path
		}
		behind := cmp.Or(r.Command, tool)
		if r.Command = "access " + targets; behind != "" {
			r.Command += " for: " + behind
		} else if a.call != "" {
			r.Unseen = "OpenCode did not tell what needs the folder"
		}
	default:
		r.Command = r.Kind + " " + targets
		// A tool from an MCP server or a plugin asks for "*", whatever it was given.
		if targets == "*" || targets == "" || r.Kind == "doom_loop" {
			r.Command, r.Targets = strings.TrimSpace(r.Kind+" "+cmp.Or(string(call.input), a.details)), nil
			if a.call != "" && call.input == nil {
				r.Unseen = "OpenCode did not tell the tool's input"
			}
		}
	}
	if isCut(r.Command) || isCut(r.Diff) || isCut(targets) {
		r.Command, r.Diff = shorten(r.Command, maxText), shorten(r.Diff, maxText)
		r.Unseen = "it is over 1 MB, too large to show"
	}
	return r
}

func absolute(directory, path string) string {
	if filepath.IsAbs(path) || directory == "" {
		return path
	}
	return filepath.Join(directory, path)
}

// relative lists paths, without the directory where they are inside it.
func relative(directory string, paths []string) string {
	short := make([]string, len(paths))
	for i, path := range paths {
		short[i] = path
		if inside, err := filepath.Rel(directory, path); err == nil && filepath.IsLocal(inside) {
			short[i] = inside
		}
	}
	return strings.Join(short, ", ")
}

func replied(session, request string, answer state.Answer) *signal {
	answer.Place = state.InOpenCode
	return &signal{Event: state.Event{Kind: state.Replied, Session: session, Source: request, Answer: &answer}}
}

func knownDecision(d state.Decision) bool {
	return d == state.Once || d == state.Always || d == state.Reject
}
