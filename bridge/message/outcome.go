package message

import (
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Outcome is what a settled request's card becomes.
func (l Lang) Outcome(r state.Request) string {
	if r.Test {
		return l.testOutcome(r)
	}
	var head, tail string
	inChat := r.Answer != nil && r.Answer.Place == state.InChat && r.Answer.Via == ""
	switch r.Outcome {
	case state.Approved:
		head, tail = l.say(words.OutcomeApproved), l.say(words.Continuing)
		if inChat {
			head = l.say(words.YouApproved)
		}
		if r.Answer.Decision == state.Always {
			tail = strings.TrimSpace(tail + "\n" + l.madeRules(r))
		}
	case state.Rejected:
		head = l.say(words.OutcomeRejected)
		if r.Kind == state.KindQuestion {
			head = l.say(words.OutcomeDismissed)
		} else if inChat {
			head = l.say(words.YouRejected)
		}
		if r.Answer.Place == state.BySkip && r.Answer.Via == "" {
			return paragraphs(l.say(words.OutcomeSkipped)+brief(r), l.say(words.OutcomeSkippedWhy), footerOf(r).html())
		}
		if r.Answer.Message != "" {
			tail = l.say(words.PassedOn, words.Safe(Line(r.Answer.Message, 500)))
		}
	case state.Answered:
		head, tail = l.say(words.OutcomeAnswered), choices(r.Answer.Choices)
	case state.Withdrawn:
		head, tail = l.say(words.OutcomeWithdrawn), l.say(words.OutcomeWithdrawnWhy)
	case state.Vanished:
		head, tail = l.say(words.OutcomeVanished), l.say(words.OutcomeVanishedWhy)
	case state.Expired:
		head, tail = l.say(words.OutcomeExpired), l.say(words.OutcomeExpiredWhy)
	}
	var who string
	switch {
	case r.Outcome == state.Withdrawn && (r.Answer != nil || r.NoEffect):
		who = l.say(words.OutcomeNoEffect)
	case r.Answer != nil && !inChat && r.Outcome != state.Vanished:
		who = l.Who(*r.Answer)
	}
	return paragraphs(head+brief(r), tail, who, footerOf(r).html())
}

// madeRules says what an "always" has done. One that OpenCode's own dialog took made no rule of ours.
func (l Lang) madeRules(r state.Request) string {
	switch {
	case r.Answer.Place == state.InOpenCode:
		return l.say(words.OutcomeAlways)
	case !CanAlways(r):
		return ""
	case r.Answer.Scope == state.ForSession:
		return l.say(words.OutcomeForSession) + patterns(r.Always)
	default:
		return l.say(words.OutcomeForProject) + patterns(r.Always)
	}
}

func choices(answers [][]string) string {
	var lines []string
	for _, chosen := range answers[:min(len(answers), 10)] {
		lines = append(lines, "→ "+Line(strings.Join(chosen, ", "), 120))
	}
	return strings.Join(lines, "\n")
}

// Who says where an answer was given, and by whom.
func (l Lang) Who(a state.Answer) string {
	var where string
	switch a.Place {
	case state.InChat:
		where = l.say(words.InChat)
	case state.InDashboard:
		where = l.say(words.InDashboard)
	case state.InCLI:
		where = l.say(words.InCLI)
	case state.InOpenCode:
		where = l.say(words.InOpenCode)
	case state.ByRule:
		where = l.say(words.ByRule, a.Rule)
	case state.BySkip:
		where = l.say(words.BySkip)
	}
	who := l.say(words.AnsweredWhere, words.Safe(where))
	if a.By != "" {
		who += l.say(words.AnsweredBy, words.Safe(Line(a.By, 60)))
	}
	if a.Via != "" {
		who += l.say(words.AnsweredWith, a.Via)
	}
	return who
}

// Late tells someone that their answer came after another, or after the end.
func (l Lang) Late(r state.Request) string {
	head := l.say(words.LateHeading)
	if r.Answer != nil && r.Outcome != state.Withdrawn && r.Outcome != state.Vanished {
		verb := l.say(words.LateApproved)
		if r.Answer.Decision == state.Reject {
			verb = l.say(words.LateRejected)
		} else if r.Kind == state.KindQuestion {
			verb = l.say(words.LateAnswered)
		}
		if r.Outcome == "" {
			verb += l.say(words.LateUnconfirmed)
		}
		return paragraphs(head, l.say(words.LateAnswer, words.Safe(verb), words.Safe(brief(r)))+"\n"+l.Who(*r.Answer), footerOf(r).html())
	}
	return paragraphs(head, l.Outcome(r))
}

// Entry names an open request in a list, where it cannot be approved.
func Entry(r state.Request) string {
	return "<code>" + r.ID + "</code> " + Line(r.Project, 40) + " · " + Line(r.Command, 80)
}
