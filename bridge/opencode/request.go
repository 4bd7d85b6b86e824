package opencode

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"kirohook/bridge/state"
)

// An ask is a request as OpenCode sends it, which leaves much to its tool call.
type ask struct {
	// Request has Source, Session, Kind and whatever else is known. Its Directory is
	// that of the OpenCode which asks, where a session from another folder runs too.
	state.Request
	message, call string
	version2      bool
	// details is the request's own metadata, as JSON.
	details string
	// heard says that our plugin has answered about its call, and trusted is that call if it can be believed.
	heard   bool
	trusted *toolCall
	// held is the call of a gated tool, about which OpenCode itself asks nothing.
	held *heldCall
}

const maxReason = 500

// callIn is an ask's call, by the plugin's word or else by its step. It is zero if neither can be trusted.
func (a ask) callIn(now step) toolCall {
	if a.trusted != nil {
		return *a.trusted
	}
	// A model may give two calls one id, and then neither can be trusted to be the one.
	calls := a.matching(now.calls)
	if len(calls) > 1 && a.Command != "" {
		calls = slices.DeleteFunc(calls, func(c toolCall) bool { return c.fields().first("command") != a.Command })
	}
	if len(calls) == 1 {
		return calls[0]
	}
	return toolCall{}
}

// complete is the whole request, or one that says why it is not whole.
func (a ask) complete(now step, directory string) state.Request {
	a.Directory = cmp.Or(a.Directory, directory)
	if a.held != nil {
		return a.heldRequest(now)
	}
	r := a.Request
	r.Call = a.call
	call := a.callIn(now)
	input := call.fields()
	if isShell(call.name) {
		r.Command = cmp.Or(r.Command, input.first("command"))
		r.Directory = a.workdir(call)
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
		if r.Command == "" || !a.fits(r.Command) && !isCut(r.Command) {
			r.Command = strings.Join(r.Targets, "\n")
			r.Unseen = "OpenCode did not tell the whole command"
		}
		// Only the call tells the folder in which a command runs.
		r.Targets, r.Uncertain = nil, r.Directory == "" || !isShell(call.name) || input.first("command") != r.Command
	case state.KindEdit:
		r.Targets, r.Uncertain = a.files(call)
		r.Command = "edit " + relative(a.Directory, r.Targets)
		if r.Diff == "" && tool != "" {
			r.Command += " with " + tool
		}
		// Other tools ask for an edit too, such as the one that removes a whole worktree in version 2.
		if kind, _ := a.reach(call); r.Diff == "" && kind != state.KindEdit {
			r.Uncertain = true
		}
	case state.KindOutside:
		if r.Behind = a.behind(call); r.Behind != nil && r.Behind.Targets != nil {
			tool = call.name + " " + strings.Join(r.Behind.Targets, ", ")
		}
		behind := cmp.Or(r.Command, tool)
		if r.Command = "access " + targets; behind != "" {
			r.Command += " for: " + behind
		} else if a.call != "" {
			r.Unseen = "OpenCode did not tell what needs the folder"
		}
	default:
		r.Command = r.Kind + " " + targets
		if r.Kind == "read" {
			r.Targets, r.Uncertain = a.files(call)
		}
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

// details is a request's metadata, or empty if that says nothing.
func details(metadata json.RawMessage) string {
	if text := string(metadata); text != "{}" && text != "null" {
		return text
	}
	return ""
}

// decision is the body of a reply to a permission.
func decision(field string, answer state.Answer) object {
	body := object{field: answer.Decision}
	if answer.Decision == state.Reject && answer.Message != "" {
		body["message"] = answer.Message
	}
	return body
}

func chosen(answer state.Answer, question int) []string {
	if question < len(answer.Choices) {
		return answer.Choices[question]
	}
	return nil
}
