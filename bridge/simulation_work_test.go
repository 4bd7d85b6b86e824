package bridge_test

import (
	"slices"
	"time"

	"kirohook/bridge/state"
)

// workOn ends a root session's turn, which a plugin then prompts on: for its to-dos, or after a background task.
func (s *simulation) workOn() {
	in := s.anySession()
	if in == nil || in.Parent != "" {
		return
	}
	first, last, background := s.tag("half"), s.tag("said"), s.chance(0.5)
	s.note("%s says %s, is prompted on, and says %s; in the background: %v", in.ID, first, last, background)
	var tasks int
	var conn *connection
	var stopped bool
	s.do(func() { tasks, conn = len(in.prompts), in.o.conn })
	if background {
		child := in.inBackground()
		in.finish(first)
		s.wait(20 * time.Second)
		s.do(func() { stopped = s.stopSent && child.last.Result == state.TurnAborted })
		child.finish("found")
	} else {
		in.leavesToDos(first)
	}
	s.wait(2 * time.Second)
	in.promptedOn()
	s.wait(0)
	s.do(func() {
		// A fault may have hidden that the work went on, and a person's task or stop rightly ends it.
		if conn != nil && in.o.conn == conn && s.faults.rate == 0 && len(in.prompts) == tasks && !stopped {
			s.unfinished = append(s.unfinished, first)
		}
		s.expectReport(in, last)
		in.begin()
		in.end(state.Turn{Result: state.TurnFinished, Reply: last})
	})
}

func (s *simulation) expectReport(in *session, text string) {
	s.reports = append(s.reports, report{text, in.o, in, s.now(), s.diskFull.Load() || in.o.conn == nil, len(s.sessions), s.surelyMuted()})
}

// overtaken reports whether the bridge may have heard of a later subagent before a turn's end.
// It then rightly takes the work to be going on, and reports a later reply.
func (s *simulation) overtaken(r report) bool {
	return (r.late || slices.Contains(r.from.outrun, r.text)) && slices.ContainsFunc(s.sessions[r.sessions:], func(later *session) bool { return later.Parent == r.in.ID })
}
