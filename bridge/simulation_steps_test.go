package bridge_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/message"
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
	// firsts counts the answers at the keyboard that were told that they came first.
	firsts int
}

type task struct {
	text string
	// under is the message that it replies to, and session that message's.
	under   *post
	session *session
}

type report struct {
	text string
	from *openCode
}

var folders = []string{"/src/shop", "/src/blog"}

func (s *simulation) step() {
	type weighted struct {
		weight int
		take   func()
	}
	steps := []weighted{
		{20, s.newRequest}, {4, s.endTurn}, {4, s.answerInDialog}, {2, s.atKeyboard}, {4, s.sendNotice},
		{9, s.pressButton}, {7, s.typeNamedAnswer}, {8, s.typeBareAnswer}, {6, s.answerAtKeyboard},
		{8, s.sendTask}, {4, s.handOverAgain}, {2, s.sendCommand},
		{2, s.crashNow}, {4, s.lightFuse}, {5, s.toggleConnection}, {1, s.exitOpenCode}, {2, s.startOpenCode},
		{3, s.toggleOutage}, {1, s.fillDisk}, {2, s.sleep},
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
	a := &ask{command: s.tag("cmd")}
	s.note("%s asks for %s", in.ID, a.command)
	if s.chance(0.03) {
		a.command += strings.Repeat(" long", 800)
	}
	a.request = in.ask(a.command)
	s.asks = append(s.asks, a)
}

func (s *simulation) endTurn() {
	in := s.anySession()
	if in == nil {
		return
	}
	turn := state.Turn{Result: pick(s, state.TurnFinished, state.TurnFinished, state.TurnAborted), Reply: s.tag("said")}
	s.note("the turn of %s is %s, with %s", in.ID, turn.Result, turn.Reply)
	s.do(func() {
		in.begin()
		in.end(turn)
		if turn.Result == state.TurnFinished && in.Parent == "" {
			s.reports = append(s.reports, report{turn.Reply, in.o})
		}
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

func (a *ask) isCard(p *post) bool { return strings.HasPrefix(p.first, "🔴 RUN: "+a.command[:7]) }

// anyCard is mostly one that still has its buttons.
func (s *simulation) anyCard() (card *post, of *ask) {
	live := s.chance(0.75)
	card = pickWhere(s, &s.chat.posts, func(p *post) bool { return strings.HasPrefix(p.first, "🔴") && (!live || len(p.Buttons) > 0) })
	if card == nil {
		return nil, nil
	}
	return card, s.asks[slices.IndexFunc(s.asks, func(a *ask) bool { return a.isCard(card) })]
}

// anyone is a way to send something, which most often makes it the owner's own.
func (s *simulation) anyone(others ...manner) (how manner, allowed bool) {
	if how = pick(s, others...); s.chance(0.3) {
		return how, false
	}
	return func(*state.Inbound) {}, true
}

func (a *ask) mean(approves bool) { a.answered, a.approved = true, a.approved || approves }

func (s *simulation) pressButton() {
	card, a := s.anyCard()
	if card == nil {
		return
	}
	button := pickWhere(s, &card.offered, func(state.Button) bool { return true })
	press, _ := message.ReadPress(button.Data)
	how, allowed := s.anyone(byStranger, elsewhere)
	s.note("%s is pressed under %.7s, allowed: %v", press.Verb, a.command, allowed)
	if allowed && press.Verb != message.AskAlways && press.Verb != message.Back {
		a.mean(press.Verb != message.Reject)
		a.pressed = true
	}
	card.pressButton(button, how)
}

func (s *simulation) typeNamedAnswer() {
	card, a := s.anyCard()
	if card == nil {
		return
	}
	word, byID := pick(s, "RUN", "RUN", "REJECT"), s.chance(0.5)
	how, allowed := s.anyone(byStranger, edited, forwarded, anonymous, elsewhere)
	s.note("%s is typed for %.7s, by id: %v, allowed: %v", word, a.command, byID, allowed)
	if allowed {
		a.mean(word == "RUN")
	}
	if byID {
		s.say(word+" "+card.first[len(card.first)-6:], how)
	} else {
		card.reply(word, how)
	}
}

// typeBareAnswer can only mean a request whose card the person has had time to
// see, and only if no other card is surely waiting too.
func (s *simulation) typeBareAnswer() {
	word := pick(s, "RUN", "RUN", "RUN", "REJECT")
	how, allowed := s.anyone(byStranger, edited, forwarded, anonymous)
	s.note("a bare %s, allowed: %v", word, allowed)
	s.say(word, how, func(*state.Inbound) {
		shown := func(a *ask, age time.Duration) bool {
			return slices.ContainsFunc(s.chat.posts, func(p *post) bool { return a.isCard(p) && s.now().Sub(p.at) >= age })
		}
		waiting := slices.DeleteFunc(slices.Clone(s.asks), func(a *ask) bool { return a.request == nil || !a.open() || a.answered || !shown(a, 0) })
		for _, a := range s.asks {
			alone := len(waiting) == 0 || len(waiting) == 1 && waiting[0] == a
			// Times cannot be judged by a wrong clock, but the order of messages still can.
			if allowed && (alone && shown(a, 2*time.Second) || s.clockWrong && shown(a, 0)) {
				a.mean(word == "RUN")
			}
		}
	})
}

func (s *simulation) answerAtKeyboard() {
	if s.down {
		return
	}
	status, _ := s.Status()
	r := pick(s, status.Pending...)
	if r.ID == "" {
		return
	}
	a := s.asks[slices.IndexFunc(s.asks, func(a *ask) bool { return a.command == r.Command })]
	answer := state.Answer{Decision: pick(s, state.Once, state.Once, state.Reject), Place: pick(s, state.InDashboard, state.InCLI)}
	a.mean(answer.Decision == state.Once)
	impatient, cancel := context.WithCancel(s.ctx)
	cancel()
	verdict, err := s.Answer(impatient, r.ID, answer)
	s.note("%.7s gets %s in the %s: %q, error: %v", a.command, answer.Decision, answer.Place, verdict.Text, err)
	if err == nil && !verdict.Late && !r.NoEffect {
		a.firsts++
	}
}

func (s *simulation) sendTask() {
	t := &task{text: s.tag("task")}
	how, allowed := s.anyone(byStranger, edited, anonymous, elsewhere)
	if allowed {
		s.tasks = append(s.tasks, t)
	}
	card, a := s.anyCard()
	if card == nil || a.request == nil || s.chance(0.6) {
		s.note("%s is sent, allowed: %v", t.text, allowed)
		s.say(t.text, how)
		return
	}
	s.note("%s is sent under %.7s, allowed: %v", t.text, a.command, allowed)
	s.do(func() {
		// Until a slow send has returned, the bridge cannot know what its message is about.
		if s.now().Sub(card.at) > 8*time.Second {
			t.under, t.session = card, s.find(cmp.Or(a.s.Parent, a.s.ID))
		}
	})
	card.reply(t.text, how)
}

func (s *simulation) sendCommand() {
	command := pick(s, "/kiro new", "/kiro new", "/kiro stop", "/kiro use shop", "/kiro")
	s.note("%s is sent", command)
	s.say(command)
}

func (s *simulation) handOverAgain() {
	if in := pickWhere(s, &s.chat.heard, func(state.Inbound) bool { return true }); in.Key != "" {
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
