package fakemodel

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A line is one instruction of a task.
type line struct{ verb, rest string }

func (l line) callsTool() bool {
	return slices.Contains([]string{"run", "write", "edit", "read", "fetch", "ask", "subagent", "tool"}, l.verb)
}

func (l line) known() bool {
	return l.callsTool() || slices.Contains([]string{"say", "think", "stream", "hold", "fail", "limit", "finish"}, l.verb)
}

// steps groups a task's lines into the model's responses. A response runs up
// to a tool call and takes in the calls joined to that by "and".
func steps(task string) [][]line {
	// Plan mode adds a reminder to the task, some of whose lines start with our verbs.
	task, _, _ = strings.Cut(task, "\n<system-reminder>")
	all := [][]line{nil}
	for text := range strings.Lines(strings.ReplaceAll(task, " ;; ", "\n")) {
		text, joined := strings.CutPrefix(strings.TrimSpace(text), "and ")
		var l line
		if l.verb, l.rest, _ = strings.Cut(text, " "); !l.known() {
			continue
		}
		if !joined && slices.ContainsFunc(all[len(all)-1], line.callsTool) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], l)
	}
	return all
}

func unescape(text string) string { return strings.ReplaceAll(text, `\n`, "\n") }

type object = map[string]any

// call is the tool and input for a line, by the names that the caller offered.
func (l line) call(tools []tool) (name, input string) {
	first, rest, _ := strings.Cut(l.rest, " ")
	var names []string
	var all object
	switch l.verb {
	case "run":
		names, all = []string{"bash", "shell"}, object{"command": l.rest}
	case "write":
		names, all = []string{"write"}, object{"filePath": first, "path": first, "content": unescape(rest) + "\n"}
	case "edit":
		before, after, _ := strings.Cut(unescape(rest), " => ")
		names, all = []string{"edit"}, object{"filePath": first, "path": first, "oldString": before, "newString": after}
	case "read":
		names, all = []string{"read"}, object{"filePath": l.rest, "path": l.rest}
	case "fetch":
		names, all = []string{"webfetch"}, object{"url": l.rest, "format": "text"}
	case "ask":
		names, all = []string{"question"}, object{"questions": questions(l.rest)}
	case "subagent":
		names = []string{"task", "subagent"}
		all = object{"prompt": strings.ReplaceAll(l.rest, " then ", "\n"), "subagent_type": "general", "agent": "general"}
	default:
		for _, t := range tools {
			if strings.HasSuffix(t.Function.Name, first) {
				return t.Function.Name, rest
			}
		}
		// OpenCode 2 reaches an MCP server's tools only from code.
		server, tool, _ := strings.Cut(first, "_")
		names, all = []string{"execute"}, object{"code": fmt.Sprintf("return await tools[%q][%q](%s)", server, tool, rest)}
	}
	name = names[0]
	for _, t := range tools {
		if !slices.Contains(names, t.Function.Name) {
			continue
		}
		name = t.Function.Name
		if slices.Contains(t.Function.Parameters.Required, "description") {
			all["description"] = "Scripted step"
		}
		for key := range all {
			if t.Function.Parameters.Properties[key] == nil {
				delete(all, key)
			}
		}
	}
	data, _ := json.Marshal(all)
	return name, string(data)
}

func questions(text string) (all []object) {
	for one := range strings.SplitSeq(text, "; ") {
		question, labels, _ := strings.Cut(one, "? ")
		options := []object{}
		for _, label := range strings.FieldsFunc(labels, func(r rune) bool { return r == '|' || r == '+' }) {
			label = strings.TrimSpace(label)
			options = append(options, object{"label": label, "description": "Choose " + label})
		}
		header, _, _ := strings.Cut(question, " ")
		all = append(all, object{
			"question": question + "?", "header": header, "options": options, "multiple": strings.Contains(labels, "+"),
		})
	}
	return all
}
