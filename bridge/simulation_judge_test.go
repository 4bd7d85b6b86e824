package bridge_test

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// heal ends every fault, and has the person see to the tasks that ask, until the bridge has nothing left to do.
func (s *simulation) heal() {
	s.note("all faults end")
	for _, machine := range s.machines {
		machine.do(func() { machine.hasty = false })
	}
	s.faults.set(0, 0)
	if s.wait(0); s.dead.Load() {
		s.stop()
		s.begin()
	}
	s.outage(false)
	for _, folder := range folders {
		if !slices.ContainsFunc(s.openCodes, func(o *openCode) bool { return !o.exited && o.info.Directory == folder }) {
			s.openCode(folder)
		}
	}
	for _, o := range s.openCodes {
		o.reconnect()
	}
	s.settle()
}

func (s *simulation) settle() {
	for range 150 { // A task that is held until a time waits an hour more when the clock is set back.
		s.wait(time.Minute)
		busy := s.endTheDaysPause()
		busy = s.seeToTheQueue() || busy
		status := s.status()
		if !busy && status.Tasks == 0 && !slices.ContainsFunc(status.Deliveries, func(d state.Delivery) bool {
			return d.Kind != "progress" && (d.Kind != "report" || !status.Muted) && (d.State == state.DeliveryQueued || d.State == state.DeliveryRetrying)
		}) {
			return
		}
	}
	s.fail("long after the last fault, %d tasks or some deliveries still wait", s.status().Tasks)
}

func (s *simulation) judge() {
	history, err := s.History("", 1000)
	must(s.t, err)
	known := map[string]state.Request{}
	for _, r := range append(s.status().Pending, history...) {
		if _, twice := known[r.Command]; twice {
			s.fail("%.7s became two requests", r.Command)
		}
		known[r.Command] = r
	}
	for _, a := range s.asks {
		s.judgeApproval(a, known[a.command])
		s.judgeAnswers(a)
		s.judgeRules(a, known)
		s.judgePauses(a)
		if known[a.command].ID != "" || a.request == nil || !s.heldQuietly(a, known) {
			s.judgeCards(a, known[a.command])
		}
	}
	s.judgeTasks()
	s.judgeRemoval()
	s.judgeChat()
	for _, text := range s.notices {
		s.arrivesOnce(text, s.everMatching(text), true)
	}
	// Nothing but reports may have waited for this.
	if s.muting.Key != "" {
		s.mute("/kiro unmute")
		s.settle()
	}
	s.judgeReports()
}

// judgeReports: work that has stopped is reported once, and no other is.
func (s *simulation) judgeReports() {
	for _, text := range s.unfinished {
		if len(s.everMatching("---\n\n"+text)) > 0 {
			s.fail("%s was reported, though the work went on", text)
		}
	}
	for _, r := range s.reports {
		// A reply that was passed on while a subagent seemed to run may be in the report as well.
		passedOn := len(s.everMatching("💬 "+r.text)) > 0
		s.arrivesOnce(r.text, s.everMatching("---\n\n"+r.text), !r.from.forgetful && !r.from.exited && !passedOn && !s.overtaken(r))
	}
}

// judgeApproval: nothing runs, or shows as approved, without an allowed person's answer to that very request.
func (s *simulation) judgeApproval(a *ask, shown state.Request) {
	approves := func(answer state.Answer) bool { return answer.Decision != state.Reject && !answer.ByRule() }
	switch {
	case a.request == nil:
		if shown.Outcome == state.Approved && !a.approved {
			s.fail("%.7s shows as approved, which no allowed person did", a.command)
		}
	case slices.ContainsFunc(a.replies, approves) && !a.approved:
		s.fail("%.7s was approved with no allowed person's answer to it", a.command)
	case shown.Outcome == state.Approved && a.decision != state.Once && a.decision != state.Always:
		s.fail("%.7s shows as approved, but did not run", a.command)
	case shown.Outcome == state.Rejected && a.decision != state.Reject && !a.aborted:
		s.fail("%.7s shows as rejected, but OpenCode's decision is %q", a.command, a.decision)
	}
}

// judgeAnswers: a request is answered at most once, though that one answer may be handed over again.
func (s *simulation) judgeAnswers(a *ask) {
	if a.firsts > 1 {
		s.fail("%d answers to %.7s were told that they came first", a.firsts, a.command)
	}
	if a.request == nil {
		return
	}
	// A rule's answer that did not arrive is taken back, and the request is judged again.
	given := slices.DeleteFunc(slices.Clone(a.replies), state.Answer.ByRule)
	for _, answer := range given {
		if first := given[0]; !answer.At.Equal(first.At) || answer.Decision != first.Decision || answer.Place != first.Place {
			s.fail("%.7s got two answers: %+v and %+v", a.command, first, answer)
		}
	}
}

// judgeCards: each open request has a live card, and no other has.
func (s *simulation) judgeCards(a *ask, shown state.Request) {
	cards := slices.DeleteFunc(slices.Clone(s.chat.posts), func(p *post) bool { return !a.isCard(p) })
	waits := shown.ID != "" && shown.Outcome == ""
	s.arrivesOnce("the card of "+a.command[:7], cards, waits)
	switch {
	case a.request != nil && a.open() != waits:
		s.fail("%.7s is open in OpenCode: %v, but the bridge has %q with the outcome %q", a.command, a.open(), shown.ID, shown.Outcome)
	case waits && (shown.Answer != nil || (a.pressed && !a.disowned || a.firsts > 0) && !shown.NoEffect):
		s.fail("the answer to %.7s was lost", a.command)
	case waits && !slices.ContainsFunc(cards, func(p *post) bool { return len(p.Buttons) > 0 }):
		s.fail("%.7s waits with no live card", a.command)
	case slices.ContainsFunc(cards, func(p *post) bool { return !strings.Contains(p.text, a.command[:7]) }):
		s.fail("the card of %.7s was changed into something else", a.command)
	case !waits && slices.ContainsFunc(cards, func(p *post) bool { return len(p.Buttons) > 0 && !p.doubtful }):
		s.fail("%.7s is settled, and its card still has buttons", a.command)
	}
}

// arrivesOnce: a message is doubled only when a send's result was unknown.
func (s *simulation) arrivesOnce(what string, copies []*post, needed bool) {
	if needed && len(copies) == 0 {
		s.fail("%s never reached the chat", what)
	}
	if sure := slices.DeleteFunc(slices.Clone(copies), func(p *post) bool { return p.doubtful }); len(sure) > 1 {
		s.fail("%s was sent again as message %d, though the result of %d was known", what, sure[1].id, sure[0].id)
	}
}
