package opencode

import (
	"context"

	"kirohook/bridge/state"
)

func (c *connection) Transcript(ctx context.Context, session state.Session, limit int) ([]state.Line, error) {
	lines := func(messages []message) (all []state.Line) {
		for _, m := range messages {
			if m.text != "" {
				all = append(all, state.Line{FromUser: m.user, Text: prose(m.text)})
			}
		}
		return all[max(0, len(all)-max(0, limit)):]
	}
	messages, err := c.lookBack(ctx, session.ID, func(messages []message) bool { return len(lines(messages)) >= limit })
	return lines(messages), err
}
