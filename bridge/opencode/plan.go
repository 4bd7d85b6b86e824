package opencode

import (
	"context"
	"slices"

	"kirohook/bridge/state"
)

// planOf says how to carry out what a finished turn has planned. It is zero for a turn that planned nothing.
func (c *connection) planOf(ctx context.Context, session state.Session, turn state.Turn, messages []message) state.Plan {
	switch {
	case session.Parent != "" || c.headless || turn.Result != state.TurnFinished || turn.Compaction:
	case isPrometheus(session.Mode):
		return prometheusPlan(session.Directory, moment(messages[0].created))
	case session.Mode == "plan" && turn.Reply != "":
		modes, _ := c.dialect.modes(ctx, session.Directory)
		modes = slices.DeleteFunc(modes, func(m mode) bool { return !m.primary || m.id == "plan" || isPrometheus(m.id) })
		// OpenCode lists its default agent first, which stands in where a config has taken build away.
		if i := max(0, slices.IndexFunc(modes, func(m mode) bool { return m.id == "build" })); len(modes) > 0 {
			return state.Plan{Mode: modes[i].id}
		}
	}
	return state.Plan{}
}
