package bridge_test

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// A hold is a time in which a pause was surely in force: from when it began until it was last seen in a status.
type hold struct {
	state.Pause
	until time.Time
}

func (s *simulation) chooseBudgets() {
	s.settings.BudgetTurn, s.settings.BudgetDay = pick(s, 0, 1.0), pick(s, 0, 0, 3.0)
}

// runAway has a session spend too much, or repeat itself.
func (s *simulation) runAway() {
	in := s.anySession()
	if in == nil {
		return
	}
	if s.chance(0.5) {
		s.note("%s spends $2", in.ID)
		in.spends(2)
		return
	}
	s.note("%s repeats a call", in.ID)
	for range 12 {
		in.starts("grep x")("nothing")
	}
}

func (s *simulation) pressGoOn() {
	ring := pickWhere(s, &s.chat.posts, func(p *post) bool { return len(p.offered) > 0 && strings.HasPrefix(p.offered[0].Data, "goon:") })
	if ring != nil {
		how, allowed := s.anyone(byStranger, elsewhere)
		s.note("%s is pressed, allowed: %v", ring.offered[0].Data, allowed)
		ring.pressButton(ring.offered[0], how)
	}
}

// notePauses records those that are in force now.
func (s *simulation) notePauses() []state.Pause {
	if s.down {
		return nil
	}
	// The summary costs a small part of what the status does.
	if summary, _ := s.Summary(); summary.Paused == 0 {
		return nil
	}
	now := time.Now()
	status, _ := s.Status()
	for _, p := range status.Pauses {
		s.holds = append(slices.DeleteFunc(s.holds, func(h hold) bool { return h.ID == p.ID }), hold{p, now})
	}
	return status.Pauses
}

// endTheDaysPause lets the tasks that wait start, and reports whether there was such a pause.
func (s *simulation) endTheDaysPause() bool {
	for _, p := range s.notePauses() {
		if p.Cause == state.OverDayBudget {
			_, err := s.Resume(p.ID)
			must(s.t, err)
			s.wait(0)
			return true
		}
	}
	return false
}

// judgePauses: in a paused session no rule allows anything, and nothing is skipped.
func (s *simulation) judgePauses(a *ask) {
	if a.request == nil || s.clockWrong {
		return
	}
	for _, answer := range a.replies {
		for _, h := range s.holds {
			held := h.Session == "" || h.Session == a.s.ID || h.Session == a.s.Parent
			letsOn := answer.Place == state.BySkip || answer.Place == state.ByRule && answer.Decision != state.Reject
			if held && letsOn && answer.At.After(h.Since) && answer.At.Before(h.until) {
				s.fail("%.7s got %+v during the pause %s, for %s", a.command, answer, h.ID, h.Cause)
			}
		}
	}
}
