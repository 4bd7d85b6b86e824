package bridge_test

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// A command that starts with routine is one that the level read allows, and a rule denies one that starts with denied.
const routine, denied = "ls c", "no c"

// A grant is something that an allowed person did to let routine commands go ahead: a level, or an "always".
type grant struct {
	// always is the request that it was given for, in some scope. A level has none.
	always *ask
	scope  state.Scope
	// key is that of the message that gave a level.
	key string
	// expires is the end of a timed level, and revoked when the person surely took the grant back.
	expires, revoked time.Time
}

func (s *session) root() string { return cmp.Or(s.Parent, s.ID) }

func (g *grant) covers(command string, in *session) bool {
	return strings.HasPrefix(command, routine) &&
		(g.always == nil || g.always.s.root() == in.root() || g.scope == state.ForProject && g.always.s.Directory == in.Directory)
}

func (s *simulation) chooseRules() {
	if s.chance(0.5) {
		s.settings.Rules = []state.Rule{{ID: "deny", Action: state.Deny, Command: "no *", Scope: state.Everywhere, Origin: state.FromSettings}}
	}
	s.settings.SkipAfter = pick(s, 0, 0, 0, 20*time.Second)
}

// grant notes that the routine commands that are open may now go ahead. So may those
// that were answered in OpenCode, which the bridge may have yet to hear.
func (s *simulation) grant(g *grant) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.grants = append(s.grants, g)
	for _, a := range s.asks {
		if a.request != nil && g.covers(a.command, a.s) && (a.listed || len(a.replies) == 0) {
			a.grants = append(a.grants, g)
		}
	}
}

func (s *simulation) grantAlways(a *ask, scope state.Scope) {
	if strings.HasPrefix(a.command, routine) {
		s.grant(&grant{always: a, scope: scope})
	}
}

// standing lists the grants that match and have not been revoked.
func (s *simulation) standing(match func(*grant) bool) []*grant {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.grants), func(g *grant) bool { return !g.revoked.IsZero() || !match(g) })
}

func revoke(grants []*grant) {
	for _, g := range grants {
		g.revoked = time.Now()
	}
}

func (s *simulation) switchLevel() {
	level, length := state.LevelOff, time.Duration(0)
	if s.chance(0.7) {
		level, length = state.LevelRead, pick(s, 0, 0, 5*time.Second, time.Minute)
	}
	if s.down || s.chance(0.3) {
		s.switchInChat(level, length)
		return
	}
	levels := s.standing(func(g *grant) bool { return g.always == nil && !s.onItsWay(g.key) })
	if level == state.LevelRead {
		s.grant(&grant{expires: after(time.Now(), length)})
	}
	_, err := s.Auto(state.AutoChange{Level: level, For: length})
	s.note("the level is switched to %s for %v, error: %v", level, length, err)
	if err == nil && level == state.LevelOff {
		revoke(levels)
	}
}

func (s *simulation) switchInChat(level state.Level, length time.Duration) {
	command := "/kiro auto " + string(level)
	if length > 0 {
		command += " " + length.String()
	}
	how, allowed := s.anyone(byStranger, edited, forwarded, anonymous, elsewhere)
	s.note("%s is sent, allowed: %v", command, allowed)
	g := &grant{expires: after(s.now(), length)}
	if allowed && level == state.LevelRead {
		s.grant(g)
	}
	g.key = s.say(command, how).Key
}

// after is the end of a length of time, or zero if there is no length.
func after(start time.Time, length time.Duration) time.Time {
	if length == 0 {
		return time.Time{}
	}
	return start.Add(length)
}

// answerAlways makes a rule of a routine command at the keyboard.
func (s *simulation) answerAlways() {
	if s.down {
		return
	}
	status, _ := s.Status()
	if r := pickWhere(s, &status.Pending, func(r state.Request) bool { return strings.HasPrefix(r.Command, routine) }); r.ID != "" {
		s.answerThere(r, state.Answer{Decision: state.Always, Scope: pick(s, state.ForSession, state.ForProject), Place: state.InDashboard})
	}
}

// removeRules takes back all that were made from cards. An "always" makes its rule when its request settles.
func (s *simulation) removeRules() {
	if s.down {
		return
	}
	settled, _ := s.History(routine, 1000)
	made := s.standing(func(g *grant) bool {
		return g.always != nil && slices.ContainsFunc(settled, func(r state.Request) bool { return r.Command == g.always.command && r.Outcome == state.Approved })
	})
	rules, err := s.Rules(s.ctx)
	for _, rule := range rules {
		if rule.Origin == state.FromCard && err == nil {
			_, err = s.RemoveRule(s.ctx, rule.ID)
			s.note("the rule %q is removed, error: %v", rule.Pattern(), err)
		}
	}
	if err == nil {
		revoke(made)
	}
}

// granted reports whether a grant covered a request at some time by the bridge's clock.
func (s *simulation) granted(a *ask, at time.Time) bool {
	return slices.ContainsFunc(a.grants, func(g *grant) bool {
		return (g.expires.IsZero() || !at.After(g.expires)) && (g.revoked.IsZero() || !at.After(g.revoked) || s.clockWrong)
	})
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
			answer.Place == state.ByRule && answer.Decision != state.Reject && !s.granted(a, answer.At):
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
	return (len(a.grants) > 0 || strings.HasPrefix(a.command, denied)) && slices.ContainsFunc(s.asks, func(other *ask) bool {
		return other.request != nil && other.s == a.s && other.o == a.o && known[other.command].ID != "" && known[other.command].Outcome == ""
	})
}
