package ui

import (
	"cmp"

	"kirohook/bridge/locale"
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
		return mark{theme.Accent, "?", tr("asks")}, theme.AccentBadge
	case highRisk(r):
		return mark{theme.Danger, theme.Alert, locale.Name(r.Risk)}, theme.DangerBadge
	case r.Risk == "low":
		return mark{theme.Good, theme.Resting, locale.Name(r.Risk)}, theme.GoodBadge
	}
	return mark{theme.Warning, theme.Asking, locale.Name(cmp.Or(r.Risk, "medium"))}, theme.WarningBadge
}

func sessionMark(s state.SessionState) mark {
	switch s {
	case state.Working:
		return mark{theme.Good, theme.Active, locale.Name(s)}
	case state.Waiting:
		return mark{theme.Warning, theme.Asking, locale.Name(s)}
	case state.Retrying:
		return mark{theme.Warning, theme.Again, locale.Name(s)}
	case state.Failed:
		return mark{theme.Danger, theme.Failed, locale.Name(s)}
	case state.Gone:
		return mark{theme.Faint, theme.Dropped, locale.Name(s)}
	}
	return mark{theme.Faint, theme.Resting, locale.Name(s)}
}

func deliveryMark(d *state.Delivery) mark {
	word := locale.Name(d.State)
	switch d.State {
	case state.DeliveryDone:
		if d.In {
			word = tr("received")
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
	word := locale.Name(r.Outcome)
	var place state.Place
	if r.Answer != nil {
		place = r.Answer.Place
	}
	switch r.Outcome {
	case state.Approved, state.Answered:
		if place == state.ByRule {
			return mark{theme.Accent, theme.Again, tr("by rule")}
		}
		if r.Answer != nil && r.Answer.Decision == state.Always {
			word = tr("always")
		}
		return mark{theme.Good, theme.Done, word}
	case state.Rejected:
		switch place {
		case state.ByRule:
			word = tr("denied")
		case state.BySkip:
			return mark{theme.Warning, theme.Dropped, tr("skipped")}
		}
		return mark{theme.Danger, theme.Failed, word}
	}
	return mark{theme.Faint, theme.Dropped, word}
}

func actionMark(a state.Action) mark {
	switch a {
	case state.Allow:
		return mark{theme.Good, theme.Done, locale.Name(a)}
	case state.Deny:
		return mark{theme.Danger, theme.Failed, locale.Name(a)}
	}
	return mark{theme.Warning, theme.Asking, locale.Name(a)}
}

func healthMark(h state.Health) mark {
	switch h {
	case state.Up:
		return mark{theme.Good, theme.Done, locale.Name(h)}
	case state.Down:
		return mark{theme.Danger, theme.Failed, locale.Name(h)}
	}
	return mark{theme.Warning, theme.Alert, locale.Name(h)}
}
