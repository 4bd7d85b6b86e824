package opencode

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/internal/permission"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Untested says that a version is outside those that the tests run, or is empty.
func Untested(version string) string { return untested(version).English }

func untested(version string) state.Text {
	var major, minor, patch int
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch); err == nil {
		if major == 1 && slices.Compare([]int{minor, patch}, []int{1, 53}) >= 0 && minor <= 19 || major == 2 && minor == 2 {
			return state.Text{}
		}
	}
	return words.AgentUntested.Text(cmp.Or(words.Verbatim(shorten(version, 40)), words.AgentUnknownVersion.Text()))
}

func versionWarnings(version string) []state.Text {
	if cause := untested(version); cause.English != "" {
		return []state.Text{words.AgentUntestedWarning.Text(cause)}
	}
	return nil
}

// protocol is the newest that this bridge speaks. It must go on speaking every older one.
const protocol = 1

func (h hello) warnings() (all []state.Text) {
	switch {
	case h.Protocol < protocol:
		all = append(all, words.AgentOldPlugin.Text())
	case h.Protocol > protocol:
		all = append(all, words.AgentNewerPlugin.Text())
	}
	if !h.Client {
		all = append(all, words.AgentNoClient.Text())
	}
	return all
}

// A mode is one of OpenCode's agents.
type mode struct {
	id, name string
	// primary says that a person can choose it.
	primary bool
	rules   []rule
}

// A rule is a line of a mode's permissions. The last one that matches counts.
type rule struct{ permission, pattern, action string }

// neverAsks reports whether every use of a permission is allowed or denied
// unasked, and those that no rule names are allowed.
func (m mode) neverAsks(name string) bool {
	for _, r := range slices.Backward(m.rules) {
		if !permission.Match(r.permission, name) {
			continue
		}
		if r.action == "ask" || permission.CoversAll(r.pattern) {
			return r.action == "allow"
		}
	}
	return false
}

func permissionWarnings(modes []mode) (all []state.Text) {
	for _, kind := range []struct {
		permission string
		does       words.Phrase
	}{{"bash", words.AgentRunsCommands}, {"edit", words.AgentEditsFiles}} {
		var names []string
		for _, m := range modes {
			if m.primary && m.neverAsks(kind.permission) && !slices.Contains(names, m.id) {
				names = append(names, m.id)
			}
		}
		if names != nil {
			all = append(all, words.AgentNeverAsks.Text(kind.does.Text(), strings.Join(names, ", "), kind.permission))
		}
	}
	return all
}

func (c *connection) checkPermissions(ctx context.Context, directories []string) {
	var all []mode
	for _, directory := range directories {
		modes, err := c.dialect.modes(ctx, directory)
		if err != nil {
			c.log.Warn("cannot read OpenCode's permissions", "error", err)
			return
		}
		all = append(all, modes...)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unasked = permissionWarnings(all)
}
