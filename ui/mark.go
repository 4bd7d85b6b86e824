package ui

import (
	"cmp"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// A mark shows a state three ways, so that it reads without colour.
type mark struct {
	role        theme.Role
	glyph, word string
}

func (k mark) line() line { return say(k.role, k.glyph+" "+k.word) }

func highRisk(r *state.Request) bool { return r.Risk == "high" }

func riskLook(r *state.Request) (k mark, badge theme.Role) {
	switch {
	case r.Kind == state.KindQuestion:
		return mark{theme.Accent, "?", "asks"}, theme.AccentBadge
	case highRisk(r):
		return mark{theme.Danger, theme.Alert, r.Risk}, theme.DangerBadge
	case r.Risk == "low":
		return mark{theme.Good, theme.Resting, r.Risk}, theme.GoodBadge
	}
	return mark{theme.Warning, theme.Asking, cmp.Or(r.Risk, "medium")}, theme.WarningBadge
}

func sessionMark(s state.SessionState) mark {
	switch s {
	case state.Working:
		return mark{theme.Good, theme.Active, string(s)}
	case state.Waiting:
		return mark{theme.Warning, theme.Asking, string(s)}
	case state.Retrying:
		return mark{theme.Warning, theme.Again, string(s)}
	case state.Failed:
		return mark{theme.Danger, theme.Failed, string(s)}
	case state.Gone:
		return mark{theme.Faint, theme.Dropped, string(s)}
	}
	return mark{theme.Faint, theme.Resting, string(s)}
}

func deliveryMark(d *state.Delivery) mark {
	word := string(d.State)
	switch d.State {
	case state.DeliveryDone:
		if d.In {
			word = "received"
		}
		return mark{theme.Good, theme.Done, word}
	case state.DeliveryRetrying:
		return mark{theme.Warning, theme.Again, word}
	case state.DeliveryFailed:
		return mark{theme.Danger, theme.Failed, word}
	case state.DeliveryDropped:
		return mark{theme.Faint, theme.Dropped, word}
	}
	return mark{theme.Accent, theme.Resting, word}
}

func outcomeMark(r *state.Request) mark {
	word := string(r.Outcome)
	var place state.Place
	if r.Answer != nil {
		place = r.Answer.Place
	}
	switch r.Outcome {
	case state.Approved, state.Answered:
		if place == state.ByRule {
			return mark{theme.Accent, theme.Again, "by rule"}
		}
		if r.Answer != nil && r.Answer.Decision == state.Always {
			word = "always"
		}
		return mark{theme.Good, theme.Done, word}
	case state.Rejected:
		switch place {
		case state.ByRule:
			word = "denied"
		case state.BySkip:
			return mark{theme.Warning, theme.Dropped, "skipped"}
		}
		return mark{theme.Danger, theme.Failed, word}
	}
	return mark{theme.Faint, theme.Dropped, word}
}

func actionMark(a state.Action) mark {
	switch a {
	case state.Allow:
		return mark{theme.Good, theme.Done, string(a)}
	case state.Deny:
		return mark{theme.Danger, theme.Failed, string(a)}
	}
	return mark{theme.Warning, theme.Asking, string(a)}
}

func healthMark(h state.Health) mark {
	switch h {
	case state.Up:
		return mark{theme.Good, theme.Done, string(h)}
	case state.Down:
		return mark{theme.Danger, theme.Failed, string(h)}
	}
	return mark{theme.Warning, theme.Alert, string(h)}
}
