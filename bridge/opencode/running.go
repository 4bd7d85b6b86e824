package opencode

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"

	"kirohook/bridge/state"
)

// A runningCall is the tool call behind a request, as our plugin has it, or
// empty if that does not know. Another plugin may change an input after
// OpenCode has announced and stored it, and only this one shows the change.
type runningCall struct {
	Tool  string
	Input json.RawMessage
	// Auto says that a screen of OpenCode 2 in the call's folder runs with --auto.
	Auto bool
}

// hear takes the plugin's word on an ask's call, unless the ask itself belies
// that. A plugin before ours can hand on an input that OpenCode never runs.
func (a *ask) hear(running *runningCall) {
	a.heard = running != nil
	if running == nil || running.Input == nil {
		return
	}
	call := toolCall{id: a.call, name: running.Tool, input: running.Input}
	if !isShell(call.name) || a.fits(call.fields().first("command")) {
		a.trusted = &call
	}
}

// fits reports whether a command can be the one that an ask is about. If the ask
// lacks the command, it still has its parts, which may be quoted in another way.
func (a ask) fits(command string) bool {
	if a.Command != "" || a.Kind != state.KindBash {
		return a.Command == "" || a.Command == command
	}
	bare := strings.NewReplacer("\\\n", "", `\`, "")
	command = bare.Replace(command)
	apart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(bare.Replace(strings.Join(a.Targets, " ")), apart)
	// Of a huge command only the first words are looked for, since each search reads all of it.
	return !slices.ContainsFunc(words[:min(len(words), maxWords)], func(word string) bool { return !strings.Contains(command, word) })
}

const maxWords = 256

// askPlugin makes one bounded call for the plugin's word on an ask's call.
func (c *connection) askPlugin(ctx context.Context, a ask, directory string) (*runningCall, error) {
	ctx, cancel := context.WithTimeout(ctx, pluginTimeout)
	defer cancel()
	return c.dialect.running(ctx, a, directory)
}

// stillRuns reports whether the plugin has an ask's call, which it forgets when the session goes
// idle in its process. Later messages are then another OpenCode's, at work in the same session.
func (c *connection) stillRuns(ctx context.Context, a ask, directory string) bool {
	running, err := c.askPlugin(ctx, a, directory)
	return err == nil && running != nil && running.Input != nil
}

// withRunning asks the plugin about an ask's call, unless it has told already.
func (c *connection) withRunning(ctx context.Context, a ask, directory string) ask {
	if a.heard || a.call == "" || a.Kind == state.KindQuestion {
		return a
	}
	running, err := c.askPlugin(ctx, a, directory)
	if err != nil {
		c.log.Warn("the plugin did not tell of the call behind a request", "request", a.Source, "error", err)
	}
	a.hear(running)
	return a
}

func (v *v1) running(ctx context.Context, a ask, _ string) (found *runningCall, err error) {
	if v.tellsRunning {
		err = v.do(ctx, call{Running: object{"sessionID": a.Session, "id": a.call}}, &found)
	}
	return found, err
}

func (v *v2) running(ctx context.Context, a ask, directory string) (*runningCall, error) {
	var answer struct{ Output *runningCall }
	directory = cmp.Or(a.Directory, directory)
	name := object{"sessionID": a.Session, "messageID": a.message, "id": a.call}
	err := v.post(ctx, "/api/rpc/kirohook/running"+in(directory), object{"input": name}, &answer)
	if errors.Is(err, state.ErrRefused) || errors.Is(err, state.ErrNotFound) {
		return nil, nil // The plugin is not installed, or is an older one.
	}
	if answer.Output != nil {
		v.automatic.flag(directory, answer.Output.Auto)
	}
	return answer.Output, err
}
