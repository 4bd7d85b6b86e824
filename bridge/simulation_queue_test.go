package bridge_test

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// task is an allowed person's, with what they have done about it since.
type task struct {
	text string
	// under is the message that it replies to, and session that message's.
	under   *post
	session *session
	// steers says that it was meant for a running turn, and moved that it was given another place in the order.
	steers, moved bool
	// cancelled says that the person may have cancelled it, or that it may have gone with its sender or its chat.
	cancelled bool
}

func (s *simulation) sendTask() {
	t := &task{text: s.tag("task")}
	how, allowed := s.anyone(byStranger, edited, anonymous, elsewhere)
	if allowed {
		s.tasks = append(s.tasks, t)
	}
	card, a := s.anyCard()
	if card == nil || a.request == nil || s.chance(0.6) {
		command := pick(s, "", "", "", "", "/kiro steer ", "/kiro at 2m ")
		t.steers, t.moved = strings.Contains(command, "steer"), command != ""
		s.note("%s%s is sent, allowed: %v", command, t.text, allowed)
		s.say(command+t.text, how)
		return
	}
	s.note("%s is sent under %.7s, allowed: %v", t.text, a.command, allowed)
	s.do(func() {
		// Until a slow send has returned, the bridge cannot know what its message is about.
		if s.now().Sub(card.at) > 8*time.Second {
			t.under, t.session = card, s.find(a.s.root())
		}
	})
	card.reply(t.text, how)
}

func verbOf(button state.Button) message.Verb {
	press, _ := message.ReadPress(button.Data)
	return press.Verb
}

// pressInQueue presses any button that a message about the queue has ever had.
func (s *simulation) pressInQueue() {
	verbs := []message.Verb{message.Discard, message.Front, message.Steer, message.Move, message.QueueOn, message.QueueDrop}
	inQueue := func(button state.Button) bool { return slices.Contains(verbs, verbOf(button)) }
	p := pickWhere(s, &s.chat.posts, func(p *post) bool { return slices.ContainsFunc(p.offered, inQueue) })
	if p == nil || s.down {
		return
	}
	button := pickWhere(s, &p.offered, inQueue)
	press, _ := message.ReadPress(button.Data)
	status, _ := s.Status()
	i := slices.IndexFunc(status.Queue, func(queued state.QueuedTask) bool { return queued.ID == press.ID })
	if i < 0 && press.Verb != message.QueueOn && press.Verb != message.QueueDrop {
		return
	}
	how, allowed := s.anyone(byStranger, elsewhere)
	s.note("%s is pressed, allowed: %v", button.Data, allowed)
	for _, t := range s.tasks {
		if allowed && (i >= 0 && status.Queue[i].Text == t.text || press.Verb == message.QueueDrop) {
			t.cancelled = t.cancelled || press.Verb == message.Discard || press.Verb == message.QueueDrop
			t.steers = t.steers || press.Verb == message.Steer
			if t.moved = t.moved || press.Verb == message.Front || press.Verb == message.Steer; press.Verb == message.Move {
				t.moved, t.under = true, nil
			}
		}
	}
	p.pressButton(button, how)
}

// seeToTheQueue says yes to each task that the chat has asked about, lets the turns finish that
// tasks wait behind, and reports whether it did anything. A task that nobody was told of stays.
func (s *simulation) seeToTheQueue() (busy bool) {
	for _, p := range s.chat.posts {
		if !p.read && len(p.offered) > 0 && (verbOf(p.offered[0]) == message.Start || verbOf(p.offered[0]) == message.QueueOn) {
			p.read, busy = true, true
			if p.pressButton(p.offered[0]); verbOf(p.offered[0]) == message.QueueOn {
				s.wait(time.Minute)
				s.goOnInList(p)
			}
		}
	}
	for _, queued := range s.status().Queue {
		s.do(func() {
			for _, in := range s.sessions {
				if queued.State == state.InLine && in.Busy() && (in.ID == queued.Session || in.Parent == queued.Session) {
					busy = true
					in.end(state.Turn{Result: state.TurnFinished, Reply: "healed"})
				}
			}
		})
	}
	return busy
}

// goOnInList is for a message whose queue had changed, and which therefore shows the list.
func (s *simulation) goOnInList(p *post) {
	for _, row := range p.Buttons {
		if verbOf(row[0]) == message.QueueOn {
			p.pressButton(row[0])
		}
	}
}

// judgeTasks: each task of an allowed person reaches OpenCode once, in order and in a turn of its
// own, unless the person chose otherwise or was asked about it. Nothing else does.
func (s *simulation) judgeTasks() {
	find := func(text string) int { return slices.IndexFunc(s.tasks, func(t *task) bool { return t.text == text }) }
	reached := map[string][]*session{}
	for _, in := range s.sessions {
		last := -1
		for _, prompt := range in.prompts {
			reached[prompt.Text] = append(reached[prompt.Text], in)
			switch i := find(prompt.Text); {
			case strings.HasPrefix(prompt.Text, "[KiroHook]"):
			case i < 0:
				s.fail("%q reached OpenCode, and is no allowed person's task", prompt.Text)
			case s.tasks[i].moved || s.askedAbout(s.tasks[i]):
			case i < last:
				s.fail("%s ran after %s, and the person was not told why", prompt.Text, s.tasks[last].text)
			default:
				last = i
			}
		}
		for _, pair := range in.joined {
			if i := find(pair[0]); i >= 0 && !s.tasks[i].steers && find(pair[1]) >= 0 && !s.tasks[find(pair[1])].steers {
				s.fail("%s was put into the turn of %s", pair[0], pair[1])
			}
		}
	}
	for _, t := range s.tasks {
		switch in := reached[t.text]; {
		case len(in) == 0 && t.cancelled:
		case len(in) != 1:
			s.fail("%s reached OpenCode %d times", t.text, len(in))
		case t.under != nil && !t.under.doubtful && in[0] != t.session:
			s.fail("%s went to %s, not to %s", t.text, in[0].ID, t.session.ID)
		}
	}
}

// askedAbout reports whether the chat was told that a task waits for the person's word.
func (s *simulation) askedAbout(t *task) bool {
	return slices.ContainsFunc(s.everyPost(), func(p *post) bool {
		if len(p.offered) == 0 {
			return false
		}
		// A question about the place replies to the task, and does not repeat it.
		verb := verbOf(p.offered[0])
		return (verb == message.Start || verb == message.QueueOn) && (strings.Contains(p.first, t.text) || strings.Contains(p.first, "Which one is this for?"))
	})
}
