package bridge_test

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// A command that starts with routine is one that the level read allows, and a rule denies one that starts with denied.
const routine, denied = "ls c", "no c"

// standing is what allowed people have done that lets a routine command go ahead.
type standing struct {
	// switched follows the keyboard, whose switches count at once.
	switched bool
	// lasting is set by what may come into force at any later time: a command in the chat, or an "always".
	lasting bool
}

func (s *simulation) chooseRules() {
	if s.chance(0.5) {
		s.settings.Rules = []state.Rule{{ID: "deny", Action: state.Deny, Command: "no *", Scope: state.Everywhere, Origin: state.FromSettings}}
	}
	s.settings.SkipAfter = pick(s, 0, 0, 0, 20*time.Second)
}

// cover notes that the routine commands that are open may now go ahead. So may one that has
// ended with no answer of the bridge's, which may not have heard of that end yet.
func (s *simulation) cover() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range s.asks {
		if (s.standing.switched || s.standing.lasting) && strings.HasPrefix(a.command, routine) && (a.listed || len(a.replies) == 0) {
			a.covered = true
		}
	}
}

func (s *simulation) switchLevel() {
	level := pick(s, state.LevelRead, state.LevelRead, state.LevelOff)
	if s.down || s.chance(0.3) {
		how, allowed := s.anyone(byStranger, edited, forwarded, anonymous, elsewhere)
		s.note("/kiro auto %s is sent, allowed: %v", level, allowed)
		s.standing.lasting = s.standing.lasting || allowed && level == state.LevelRead
		s.cover()
		s.say("/kiro auto "+string(level), how)
		return
	}
	s.standing.switched = s.standing.switched || level == state.LevelRead
	s.cover()
	_, err := s.Auto(state.AutoChange{Level: level})
	s.note("the level is switched to %s, error: %v", level, err)
	if err == nil && level == state.LevelOff {
		s.standing.switched = false
	}
}

// judgeRules: a rule answers only what it covers, and its rejection takes no request with it that the bridge knew of.
func (s *simulation) judgeRules(a *ask, known map[string]state.Request) {
	if a.request == nil {
		return
	}
	for _, answer := range a.replies {
		switch {
		case answer.Decision == state.Always:
			s.fail("%.7s was handed to OpenCode as always", a.command)
		case answer.Place == state.BySkip && (answer.Decision != state.Reject || s.settings.SkipAfter == 0),
			answer.Place == state.ByRule && answer.Decision == state.Reject && !strings.HasPrefix(a.command, denied),
			answer.Place == state.ByRule && answer.Decision != state.Reject && !a.covered:
			s.fail("%.7s got %+v, which no rule gives", a.command, answer)
		}
	}
	shown := known[a.command]
	if shown.Answer == nil || !shown.Answer.ByRule() || shown.Answer.Via == "" || s.clockWrong {
		return
	}
	for _, cause := range known {
		if cause.ID == shown.Answer.Via && shown.Asked.Before(cause.Answer.At) && a.decision == state.Reject && !strings.Contains(cause.Answer.Message, a.command[:7]) {
			s.fail("the refusal of %.7s took %.7s with it", cause.Command, a.command)
		}
	}
}

// heldQuietly reports whether a rule may keep an open request from the person, behind another that waits for them.
func (s *simulation) heldQuietly(a *ask, known map[string]state.Request) bool {
	return (a.covered || strings.HasPrefix(a.command, denied)) && slices.ContainsFunc(s.asks, func(other *ask) bool {
		return other.request != nil && other.s == a.s && other.o == a.o && known[other.command].ID != "" && known[other.command].Outcome == ""
	})
}
