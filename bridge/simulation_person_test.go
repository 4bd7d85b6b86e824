package bridge_test

import (
	"context"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

func (a *ask) isCard(p *post) bool { return strings.HasPrefix(p.first, "🔴 RUN: "+a.command[:7]) }

func (p *post) requestID() string { return p.first[len(p.first)-shortid.Length:] }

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
	} else if s.chance(0.3) {
		return byColleague, s.removal == nil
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
	if scope := map[message.Verb]state.Scope{message.ForSession: state.ForSession, message.ForProject: state.ForProject}[press.Verb]; allowed && scope != "" {
		s.grantAlways(a, scope)
	}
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
		s.say(word+" "+card.requestID(), how)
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
	if r := pick(s, status.Pending...); r.ID != "" {
		s.answerThere(r, state.Answer{Decision: pick(s, state.Once, state.Once, state.Reject), Place: pick(s, state.InDashboard, state.InCLI)})
	}
}

// answerThere gives an answer at the keyboard, and does not wait for its outcome.
func (s *simulation) answerThere(r state.Request, answer state.Answer) {
	a := s.asks[slices.IndexFunc(s.asks, func(a *ask) bool { return a.command == r.Command })]
	if a.mean(answer.Decision != state.Reject); answer.Decision == state.Always {
		s.grantAlways(a, answer.Scope)
	}
	impatient, cancel := context.WithCancel(s.ctx)
	cancel()
	verdict, err := s.Answer(impatient, r.ID, answer)
	s.note("%.7s gets %s in the %s: %q, error: %v", a.command, string(answer.Decision)+" "+string(answer.Scope), answer.Place, verdict.Text, err)
	if err == nil && !verdict.Late && !r.NoEffect {
		a.firsts++
	}
}

func (s *simulation) sendCommand() {
	command := pick(s, "/kiro new", "/kiro new", "/kiro stop", "/kiro use shop", "/kiro", "/kiro queue")
	s.note("%s is sent", command)
	s.stopSent = s.stopSent || command == "/kiro stop"
	s.say(command)
}
