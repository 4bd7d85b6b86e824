package opencode

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"kirohook/bridge/state"
)

// An ask is a request as OpenCode sends it, which leaves much to its tool call.
type ask struct {
	// Request has Source, Session, Kind and whatever else is known.
	state.Request
	message, call string
	// details is the request's own metadata, as JSON.
	details string
	// heard says that our plugin has answered about its call, and trusted is that call if it can be believed.
	heard   bool
	trusted *toolCall
}

const (
	kindOutside = "external_directory"
	maxReason   = 500
)

// callIn is an ask's call, by the plugin's word or else by its step. It is zero if neither can be trusted.
func (a ask) callIn(now step) toolCall {
	if a.trusted != nil {
		return *a.trusted
	}
	// A model may give two calls one id, and then neither can be trusted to be the one.
	if calls := a.matching(now.calls); len(calls) == 1 {
		return calls[0]
	}
	return toolCall{}
}

// complete is the whole request, or one that says why it is not whole.
func (a ask) complete(now step, directory string) state.Request {
	r := a.Request
	r.Directory = directory
	call := a.callIn(now)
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
		if r.Command == "" || !a.fits(r.Command) && !isCut(r.Command) {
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
