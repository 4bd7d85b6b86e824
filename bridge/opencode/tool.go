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

func isShell(name string) bool { return state.IsShell(name) }

// wireExit is a command's exit code. Another plugin's tool may keep anything under that name.
type wireExit struct{ code *int }

func (e *wireExit) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &e.code) != nil {
		e.code = nil
	}
	return nil
}

const noticeTool = "notify_openclaw"

// subject is what a call is about: its whole command, its file or its pattern.
func (c toolCall) subject() string {
	return strings.TrimSpace(c.fields().first("command", "tmux_command", "filePath", "pattern", "path", "url", "query", "description", "name"))
}

// result is the one line that says the most about how a call ended.
func (c toolCall) result(status, output string) string {
	output = strings.TrimSpace(output)
	switch {
	case status == state.CallFailed:
		output, _, _ = strings.Cut(output, "\n")
	case isShell(c.name):
		output = printed(output)
		output = output[strings.LastIndexAny(output, "\r\n")+1:]
	default:
		return ""
	}
	return shorten(output, 1000)
}

// printed is a command's output without OpenCode's own words for none, and without version 2's line for its exit code.
func printed(output string) string {
	output = strings.TrimRight(output, " \r\n")
	if last := strings.LastIndexByte(output, '\n') + 1; strings.HasPrefix(output[last:], "Exited with code ") {
		output = strings.TrimRight(output[:last], " \r\n")
	}
	if output == "(no output)" {
		return ""
	}
	return output
}

func (c toolCall) event(session, status, output string) state.Event {
	line, _, more := strings.Cut(c.subject(), "\n")
	if more {
		line += " …"
	}
	tool := state.ToolCall{
		ID: c.id, Name: cmp.Or(c.name, "tool"), Subject: shorten(line, 200), Status: status, Output: shorten(output, 2000),
		Result: c.result(status, output),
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
