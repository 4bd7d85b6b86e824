package opencode

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
)

// Untested says that a version is outside those that the tests run, or is empty.
func Untested(version string) string {
	var major, minor, patch int
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch); err == nil {
		if major == 1 && slices.Compare([]int{minor, patch}, []int{1, 53}) >= 0 && minor <= 19 || major == 2 && minor == 2 {
			return ""
		}
	}
	return fmt.Sprintf("OpenCode %s is untested: KiroHook knows 1.1.53 to 1.19, and 2.2", cmp.Or(shorten(version, 40), "of an unknown version"))
}

func versionWarnings(version string) []string {
	if cause := Untested(version); cause != "" {
		return []string{cause + "; if something fails, update both"}
	}
	return nil
}

// protocol is the newest that this bridge speaks. It must go on speaking every older one.
const protocol = 1

func (h hello) warnings() (all []string) {
	switch {
	case h.Protocol < protocol:
		all = append(all, "OpenCode runs an old KiroHook plugin: run `kirohook setup opencode` and restart OpenCode")
	case h.Protocol > protocol:
		all = append(all, "OpenCode runs a plugin from a newer KiroHook: restart the bridge with the newer kirohook")
	}
	if !h.Client {
		all = append(all, errNoClient.Error())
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
func (m mode) neverAsks(permission string) bool {
	for _, r := range slices.Backward(m.rules) {
		if matched, _ := path.Match(r.permission, permission); !matched {
			continue
		}
		if r.action == "ask" || r.pattern == "*" {
			return r.action == "allow"
		}
	}
	return false
}

func permissionWarnings(modes []mode) (all []string) {
	for _, kind := range [][2]string{{"bash", "runs commands"}, {"edit", "edits files"}} {
		var names []string
		for _, m := range modes {
			if m.primary && m.neverAsks(kind[0]) && !slices.Contains(names, m.id) {
				names = append(names, m.id)
			}
		}
		if names != nil {
			all = append(all, fmt.Sprintf(
				"OpenCode %s without asking (as %s): run `kirohook setup opencode`, or set the permission %q to \"ask\" "+
					"in the project's or the agent's own config, and restart OpenCode",
				kind[1], strings.Join(names, ", "), kind[0]))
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
