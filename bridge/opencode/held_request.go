package opencode

import (
	"cmp"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/state"
)

// heldRequest describes a held call as the command or the edit that it amounts to.
func (a ask) heldRequest(now step) state.Request {
	held := toolCall{name: a.held.Tool, input: a.held.Input}
	r := a.read(held)
	// A plugin before ours may have changed the input, or only the copy that ours gets. Either one may run.
	if written := a.callIn(now); written.name == held.name && !reflect.DeepEqual(written.fields(), held.fields()) {
		r = a.either(held, written)
	}
	r.Reason = shorten(strings.TrimSpace(cmp.Or(held.fields().first("description"), now.said)), maxReason)
	if isCut(string(held.input)) {
		r.Command, r.Diff, r.Unseen = shorten(r.Command, maxText), shorten(r.Diff, maxText), "it was cut short on its way here"
	}
	return r
}

func (a ask) read(call toolCall) state.Request {
	switch input := call.fields(); {
	case call.name == tmuxTool:
		if command, ok := shellWords(append([]string{"tmux"}, tmuxArguments(input.first("tmux_command"))...)); ok && command != "tmux" {
			r := a.Request
			r.Kind, r.Command = state.KindBash, command
			return r
		}
	case call.name == editTool && input.first("filePath") != "":
		return a.lineEdit(call)
	}
	return a.unknownTool(call)
}

// unknownTool shows the whole input. Nothing says where or how such a tool runs the
// command in it, so that command can raise the risk or meet a deny rule, but allows nothing.
func (a ask) unknownTool(call toolCall) state.Request {
	r, input := a.Request, call.fields()
	// These kinds have a meaning of their own, which a tool's name must not claim.
	if isOwnTool(call.name) || slices.Contains([]string{state.KindConfirm, state.KindOutside, "doom_loop", "shell"}, call.name) {
		r.Kind = "plugin:" + call.name
	}
	r.Command = r.Kind + " " + string(call.input)
	if command := input.commands(); command != "" {
		r.Behind = &state.Behind{Kind: state.KindBash, Command: command}
	} else if path := input.first("filePath", "file_path", "path", "file"); path != "" {
		r.Behind = &state.Behind{Kind: state.KindEdit, Targets: []string{a.opened(path)}}
	}
	return r
}

// commands are what the fields that are named like a command hold, one on each line.
func (f fields) commands() string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		kind := strings.ToLower(name)
		if !strings.Contains(kind, "command") && !strings.Contains(kind, "cmd") && kind != "script" && kind != "argv" {
			continue
		}
		command, words := f.first(name), f.list(name)
		switch {
		case kind == "commands":
			command, words = command+strings.Join(words, "\n"), nil
		case strings.HasPrefix(kind, "tmux"):
			command = "tmux " + command
		}
		arguments, _ := shellWords(append(words, f.list("args")...))
		if line := strings.TrimSpace(command + " " + arguments); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// either shows both inputs of a call, and leaves it to a person.
func (a ask) either(held, written toolCall) state.Request {
	r := a.unknownTool(held)
	r.Command += "\n" + r.Kind + " " + string(written.input)
	r.Rewritten, r.Uncertain, r.Behind = true, true, nil
	for _, call := range []toolCall{held, written} {
		one := a.read(call)
		inside := cmp.Or(one.Behind, &state.Behind{Kind: one.Kind, Command: one.Command, Targets: one.Targets})
		switch {
		case inside.Kind != state.KindBash && inside.Kind != state.KindEdit:
		case r.Behind == nil:
			r.Behind = inside
		case r.Behind.Kind == inside.Kind:
			r.Behind.Command += "\n" + inside.Command
			r.Behind.Targets = append(r.Behind.Targets, inside.Targets...)
		}
	}
	return r
}

// opened is the absolute path of a file that a plugin's tool hands to the system as it
// is written. A ".." stays, because after a symlink it leads elsewhere than it seems to.
func (a ask) opened(path string) string {
	if !filepath.IsAbs(path) {
		path = a.Directory + "/" + path
	}
	if slices.Contains(strings.Split(path, "/"), "..") {
		return path
	}
	return filepath.Clean(path)
}

// list is the strings in a field that is an array.
func (f fields) list(name string) (texts []string) {
	items, _ := f[name].([]any)
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// shellWords is the shell command that has exactly these words. There is none for a word with a zero byte.
func shellWords(words []string) (command string, ok bool) {
	quoted := make([]string, len(words))
	for i, word := range words {
		var err error
		if quoted[i], err = syntax.Quote(word, syntax.LangBash); err != nil {
			return "", false
		}
	}
	return strings.Join(quoted, " "), true
}

// tmuxArguments splits a command as oh-my-opencode does, which uses no shell: only a space
// parts words, a backslash escapes even in single quotes, and an empty word is dropped.
func tmuxArguments(command string) (words []string) {
	var word strings.Builder
	var quote rune
	escaped := false
	endWord := func() {
		if word.Len() > 0 {
			words = append(words, word.String())
			word.Reset()
		}
	}
	for _, r := range command {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\':
			escaped = true
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && r == ' ':
			endWord()
		default:
			word.WriteRune(r)
		}
	}
	endWord()
	return words
}
