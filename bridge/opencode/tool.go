package opencode

import (
	"cmp"
	"encoding/json"
	"strings"

	"kirohook/bridge/state"
)

// A toolCall is a tool's name and its input, which is nil until the model has written all of it.
type toolCall struct {
	id, name string
	input    json.RawMessage
}

// fields are the strings at the top of a tool's input. A map keeps their
// names exact, where a struct would take "Command" for "command".
type fields map[string]any

func (c toolCall) fields() fields {
	var all fields
	// An input that is no object has no fields.
	_ = json.Unmarshal(c.input, &all)
	return all
}

// first is the first of the named fields that has text.
func (f fields) first(names ...string) string {
	for _, name := range names {
		if text, _ := f[name].(string); text != "" {
			return text
		}
	}
	return ""
}

func isShell(name string) bool { return name == "bash" || name == "shell" }

const noticeTool = "notify_openclaw"

func (c toolCall) event(session, status, output string) state.Event {
	subject := c.fields().first("command", "tmux_command", "filePath", "pattern", "path", "url", "query", "description", "name")
	line, _, more := strings.Cut(strings.TrimSpace(subject), "\n")
	if more {
		line += " …"
	}
	tool := state.ToolCall{
		ID: c.id, Name: cmp.Or(c.name, "tool"), Subject: shorten(line, 200), Status: status, Output: shorten(output, 2000),
	}
	if status != "running" {
		tool.Digest = c.digest(status, output)
	}
	if strings.HasSuffix(c.name, noticeTool) {
		if notice, err := state.ParseNotice(c.input); err == nil {
			tool.Notice = &notice
		}
	}
	return state.Event{Kind: state.ToolCalled, Session: session, Tool: &tool}
}
