package ui

import (
	"strings"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// stepMark is how a step stands. Its word is empty for one that went well.
func stepMark(s *state.Step) mark {
	switch {
	case s.Waits:
		return mark{theme.Warning, theme.Asking, tr("waits for you")}
	case s.Answer != nil && s.Answer.Decision == state.Reject:
		return mark{theme.Danger, theme.Failed, tr("not run")}
	case s.Status == state.CallRunning:
		return mark{theme.Accent, theme.Active, tr("running")}
	case s.Exit != nil && *s.Exit != 0:
		return mark{theme.Danger, theme.Failed, tr("exit %d", *s.Exit)}
	case s.Status == state.CallFailed:
		return mark{theme.Danger, theme.Failed, tr("step|failed")}
	case s.Status == state.CallCompleted && (s.Exit != nil || !state.IsShell(s.Tool)):
		return mark{theme.Good, theme.Done, ""}
	}
	// Its end was not heard, or its exit code was not: an older plugin tells none.
	return mark{theme.Faint, theme.Dropped, ""}
}

// decider says who allowed or refused a step. A rule is named if there is room.
func decider(a *state.Answer, roomy bool) line {
	if a == nil {
		return nil
	}
	k := mark{theme.Good, theme.Done, tr("you")}
	switch {
	case a.ByRule() && roomy:
		k = mark{theme.Accent, theme.Again, answerer(a)}
	case a.ByRule():
		k = mark{theme.Accent, theme.Again, tr("rule")}
	case a.By != "":
		k.word = firstLine(a.By)
	}
	if a.Decision == state.Reject {
		k.role, k.glyph = theme.Danger, theme.Failed
	}
	return k.line()
}

// stepSubject is a command after its prompt sign, or a tool and what it acts on, with paths from the session's folder.
func stepSubject(s *state.Step, directory string, role theme.Role) (lead line, subject string) {
	if state.IsShell(s.Tool) {
		return say(role, "$ "), s.Subject
	}
	if directory != "" {
		subject = strings.TrimPrefix(s.Subject, directory+"/")
	} else {
		subject = s.Subject
	}
	return say(role, firstLine(s.Tool)+" "), folder(subject)
}

// stepColumns end a step's row: who decided it, and if there is room how long it took.
func stepColumns(a *state.Answer, took string, width int) line {
	if who := decider(a, width >= 54); width >= 54 {
		return join(gap(1), who.fit(12), gap(7-plain(took).width()), faint(took))
	} else if width >= 30 && who != nil {
		return join(gap(1), who.fit(min(who.width(), 8)))
	}
	return nil
}

// stepRow is one step of a feed.
func stepRow(s *state.Step, directory string, width int, c *clock) line {
	k, role, took := stepMark(s), theme.Text, duration(s.Took)
	if s.Status == state.CallRunning {
		role, took = theme.Strong, c.age(s.Began)
	}
	lead, subject := stepSubject(s, directory, theme.Faint)
	what := join(lead, exact(role, firstLine(subject)))

	right := stepColumns(s.Answer, took, width)
	// The verdict keeps its place, however long the command is. The last line of output takes what is left.
	var verdict line
	if k.word != "" && width >= 30 && (s.Status != state.CallRunning || s.Waits) {
		verdict = say(k.role, "  "+k.word)
	}
	room := width - 2 - right.width() - verdict.width()
	left := join(what.fit(min(what.width(), room)), verdict)
	if result := strings.TrimSpace(outputText(s.Result)); result != "" && room-what.width() >= 12 && (s.Answer == nil || s.Answer.Decision != state.Reject) {
		left = join(left, faint("  "+result))
	}
	return join(say(k.role, k.glyph+" "), left.fit(width-2-right.width()), right)
}
