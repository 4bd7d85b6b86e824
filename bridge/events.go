package bridge

import (
	"context"

	"kirohook/bridge/state"
)

func (b *Bridge) handle(ctx context.Context, conn *connection, event state.Event) {
	if !wellFormed(event) {
		b.options.Log.Warn("an event was skipped", "kind", event.Kind, "session", event.Session)
		return
	}
	atDesk := event.Kind == state.Asked && b.atDesk(ctx, conn)
	b.insist(ctx, func(c change) {
		c.apply(conn, event, atDesk)
	})
}

func wellFormed(e state.Event) bool {
	switch e.Kind {
	case state.SessionSeen:
		return e.Info != nil && e.Session != ""
	case state.TurnEnded:
		return e.Turn != nil && e.Session != ""
	case state.ToolCalled:
		return e.Tool != nil
	case state.Asked:
		return e.Request != nil && e.Request.Source != ""
	case state.Replied:
		return e.Answer != nil && e.Source != ""
	default:
		return e.Session != ""
	}
}

func (c change) apply(conn *connection, event state.Event, atDesk bool) {
	fresh := true
	switch event.Kind {
	case state.SessionSeen:
		c.sessionSeen(conn, event.Session, *event.Info)
	case state.SessionDeleted:
		c.sessionDeleted(event.Session)
	case state.Prompted:
		if conn.echoes[event.Session] == 0 {
			c.choose(c.owned(conn, event.Session))
		} else if conn.echoes[event.Session]--; conn.echoes[event.Session] == 0 {
			delete(conn.echoes, event.Session)
		}
	case state.TurnStarted:
		c.turnGoes(c.owned(conn, event.Session), state.Working, "")
	case state.TurnRetrying:
		c.turnGoes(c.owned(conn, event.Session), state.Retrying, event.Text)
	case state.TurnEnded:
		fresh = c.turnEnded(conn, event.Session, *event.Turn)
	case state.ToolCalled:
		c.toolCalled(event.Session, *event.Tool)
	case state.Asked:
		c.asked(conn, *event.Request, false, atDesk)
	case state.Replied:
		c.replied(event.Source, *event.Answer)
	}
	if fresh && len(c.followers) > 0 {
		c.After(func() { c.publish(event) })
	}
}

func (c change) toolCalled(session string, tool state.ToolCall) {
	s, known := c.Sessions.Get(session)
	if !known {
		return
	}
	s.Tool, s.Updated = "", c.Now
	delete(c.calls, tool.ID)
	if tool.Status == "running" {
		if s.Tool = tool.Name; tool.Subject != "" {
			s.Tool += ": " + tool.Subject
		}
		c.hide(&s.Tool)
		if tool.Notice != nil {
			c.calls[tool.ID] = toolCall{session, *tool.Notice}
		}
	}
	c.Sessions.Hold(session, s)
}

func (b *Bridge) atDesk(ctx context.Context, conn *connection) bool {
	var wanted bool
	b.inMemory(func(c change) { wanted = c.settings.DeskDelay > 0 && c.hasChat() })
	return wanted && b.options.AtDesk(ctx, conn.Info())
}
