package bridge_test

import (
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// ask is a request, and what people have done about it.
type ask struct {
	// request is nil for a confirm_request notice.
	*request
	command string
	// approved says that an allowed person meant to approve this very request,
	// answered that one may have answered it, and pressed that one surely did.
	approved, answered, pressed bool
	// disowned says that an answer to it may have been a removed user's, which makes any other too late.
	disowned bool
	// grants are those of allowed people that may have covered it.
	grants []*grant
	// firsts counts the answers at the keyboard that were told that they came first.
	firsts int
}

type report struct {
	text string
	from *openCode
	in   *session
	at   time.Time
	// late says that the bridge could not take the turn's end in at once, and sessions counts those that existed then.
	late     bool
	sessions int
	// muted says that the chat surely was when the turn ended, and has been since.
	muted bool
}

var folders = []string{"/src/shop", "/src/blog"}

func (s *simulation) step() {
	type weighted struct {
		weight int
		take   func()
	}
	steps := []weighted{
		{20, s.newRequest}, {4, s.endTurn}, {3, s.workOn}, {4, s.answerInDialog}, {2, s.atKeyboard}, {4, s.sendNotice},
		{9, s.pressButton}, {7, s.typeNamedAnswer}, {8, s.typeBareAnswer}, {6, s.answerAtKeyboard},
		{10, s.sendTask}, {3, s.pressInQueue}, {4, s.handOverAgain}, {2, s.sendCommand},
		{5, s.switchLevel}, {3, s.answerAlways}, {2, s.removeRules}, {4, s.runAway}, {2, s.pressGoOn},
		{1, s.moveChat}, {2, s.removeColleague}, {2, s.toggleMute}, {1, s.flood},
		{2, s.crashNow}, {4, s.lightFuse}, {5, s.toggleConnection}, {1, s.exitOpenCode}, {2, s.startOpenCode},
		{3, s.toggleOutage}, {1, s.fillDisk}, {2, s.sleep},
	}
	if s.neighbour != nil {
		steps = append(steps, weighted{15, s.newRequest}, weighted{15, s.answerNextDoor})
	}
	total := 0
	for _, step := range steps {
		total += step.weight
	}
	n := s.random.IntN(total)
	for _, step := range steps {
		if n -= step.weight; n < 0 {
			step.take()
			return
		}
	}
}

// tag is a text that is part of no other.
func (s *simulation) tag(kind string) string { return fmt.Sprintf("%s%dx", kind, 100+s.count) }

func (s *simulation) anyOpenCode() *openCode {
	return pickWhere(s, &s.openCodes, func(o *openCode) bool { return !o.exited })
}

func (s *simulation) anySession() *session {
	return pickWhere(s, &s.sessions, func(in *session) bool { return !in.o.exited && (in.Parent == "" || in.Busy()) })
}

func (s *simulation) startOpenCode() {
	o := s.openCode(pick(s, folders...))
	forgetful := s.chance(0.3)
	s.do(func() { o.forgetful = forgetful })
	s.note("%s starts in %s, forgetful: %v", o.info.ID, o.info.Directory, forgetful)
}

func (s *simulation) exitOpenCode() {
	if o := s.anyOpenCode(); o != nil {
		s.note("%s exits", o.info.ID)
		o.exit()
	}
}

func (s *simulation) toggleConnection() {
	if o := s.anyOpenCode(); o != nil && o.cut {
		s.note("%s reconnects", o.info.ID)
		o.reconnect()
	} else if o != nil {
		s.note("%s loses its connection", o.info.ID)
		if o.disconnect(); s.chance(0.5) {
			s.note("and is back at once")
			o.reconnect()
		}
	}
}

func (s *simulation) atKeyboard() {
	if o := s.anyOpenCode(); o != nil {
		in := o.session("work")
		s.note("%s gets a task at the keyboard of %s", in.ID, o.info.ID)
		in.prompt()
	}
}

func (s *simulation) newRequest() {
	in := s.anySession()
	if in == nil {
		s.startOpenCode()
		s.atKeyboard()
		return
	}
	if in.Parent == "" && s.chance(0.15) {
		in = in.subagent()
	}
	a := &ask{command: s.tag(pick(s, "cmd", "cmd", "cmd", routine, routine, denied))}
	a.grants = s.standing(func(g *grant) bool { return g.covers(a.command, in) })
	s.note("%s asks for %s", in.ID, a.command)
	if s.chance(0.03) {
		a.command += strings.Repeat(" "+strings.Repeat("long", 25), 40)
	}
	a.request = in.ask(a.command)
	s.asks = append(s.asks, a)
}

func (s *simulation) endTurn() {
	in := s.anySession()
	if in == nil {
		return
	}
	turn := state.Turn{Result: pick(s, state.TurnFinished, state.TurnFinished, state.TurnFinished, state.TurnAborted, state.TurnFailed), Reply: s.tag("said")}
	s.note("the turn of %s is %s, with %s", in.ID, turn.Result, turn.Reply)
	s.do(func() {
		if turn.Result == state.TurnFinished && in.Parent == "" {
			s.expectReport(in, turn.Reply)
		}
		in.begin()
		in.end(turn)
	})
}

func (s *simulation) answerInDialog() {
	if r := pickWhere(s, &s.requests, (*request).open); r != nil {
		decision := pick(s, state.Once, state.Once, state.Always, state.Reject)
		s.note("%.7s gets %s in OpenCode's dialog", r.Command, decision)
		r.dialog(decision)
	}
}

func (s *simulation) sendNotice() {
	if s.down {
		return
	}
	n := state.Notice{Format: pick(s, state.ErrorNotice, state.ErrorNotice, state.ConfirmRequest, state.ConfirmReply), Action: "RUN", UserID: "7"}
	n.Message, n.Command = s.tag("notice"), s.tag("cmd")
	if r := pickWhere(s, &s.requests, (*request).open); r != nil {
		n.SessionID, n.OriginalCommand = r.Session, r.Command[:7]
	}
	_, err := s.Notify(n)
	s.note("a notice: %s %s, error: %v", n.Format, n.Message, err)
	if err == nil && n.Format == state.ErrorNotice {
		s.notices = append(s.notices, n.Message)
	} else if err == nil && n.Format == state.ConfirmRequest {
		s.asks = append(s.asks, &ask{command: n.Command})
	}
}

func (s *simulation) handOverAgain() {
	if in := pick(s, s.chat.heard[s.former.heard:]...); in.Key != "" {
		s.note("%s %q is handed over again", in.Key, in.Text+in.Data)
		s.redeliver(in)
	}
}

func (s *simulation) crashNow() {
	s.note("the bridge crashes")
	s.stop()
}

func (s *simulation) lightFuse() {
	fuse := 1 + s.random.IntN(25)
	s.note("the bridge will crash at point %d from now", fuse)
	s.faults.set(fuse, s.faults.rate)
}

func (s *simulation) toggleOutage() {
	s.note("Telegram is down: %v", !s.chat.down)
	s.outage(!s.chat.down)
}

func (s *simulation) fillDisk() {
	s.note("the disk is full for three steps")
	s.diskFull.Store(true)
	for i, r := range s.reports {
		s.reports[i].late = r.late || r.at.Equal(s.now()) // The bridge may have yet to store a turn that has just ended.
	}
	for range 3 {
		s.count++
		pick(s, s.newRequest, s.pressButton, s.sendTask, s.endTurn, s.answerInDialog, s.sendNotice)()
		s.wait(time.Second)
	}
	s.diskFull.Store(false)
}

func (s *simulation) sleep() {
	d := pick(s, 5*time.Second, 12*time.Second, 70*time.Second)
	if s.down {
		d = pick(s, d, 6*time.Minute, 20*time.Minute, 2*time.Hour)
	}
	s.note("%v pass", d)
	s.wait(d)
}
