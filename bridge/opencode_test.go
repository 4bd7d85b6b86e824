package bridge_test

import (
	"fmt"
	"slices"
	"time"

	"kirohook/bridge/state"
)

// openCode is one OpenCode process, as the person at its keyboard and its model drive it.
type openCode struct {
	w    *world
	info state.Agent
	conn *connection
	// kept are the events that its plugin replays. A forgetful one, like version 2, has none.
	kept                   []state.Event
	forgetful, cut, exited bool
	// deaf takes replies and does nothing with them.
	deaf bool
	// refuse, if set, may fail a call by its name and subject.
	refuse func(call, subject string) error
	// projects are those that are open in one that serves every folder.
	projects   []string
	lastOpened *session
	streaming  bool
	// outrun has the replies of the turns whose end was still unread when a listing was made.
	outrun []string
}

// session outlives its OpenCode: another in the same folder can carry it on.
type session struct {
	state.Session
	w       *world
	o       *openCode
	last    state.Turn
	began   time.Time
	prompts []state.Prompt
	notes   []string
	// task is the prompt that began the running turn, and joined pairs each later one with the task whose turn it joined.
	task    string
	joined  [][2]string
	deleted bool
	// background marks a subagent that outlives its parent's turn.
	background bool
	// sluggish takes a prompt and starts no turn.
	sluggish bool
	// echoless takes a prompt with no Prompted event, as for a command that only starts a subagent.
	echoless bool
	// old is not among the latest sessions, which are all that OpenCode lists.
	old bool
}

type request struct {
	state.Request
	w *world
	s *session
	o *openCode
	// listed and not aborted is open.
	listed, aborted bool
	decision        state.Decision
	// replies are the bridge's calls that arrived.
	replies []state.Answer
}

func (r *request) open() bool { return r.listed && !r.aborted && !r.o.exited }

func (w *world) name(prefix string) string {
	w.serial++
	return fmt.Sprintf("%s_%03d", prefix, w.serial)
}

// openCode starts one in a folder, or with none one that serves every folder.
func (w *world) openCode(directory string) (o *openCode) {
	w.do(func() {
		o = &openCode{w: w, info: state.Agent{ID: w.name("oc"), Version: "1.19.5", Directory: directory}}
		w.openCodes = append(w.openCodes, o)
		o.dial()
	})
	if !w.hasty {
		w.wait(100 * time.Millisecond)
	}
	return o
}

func (w *world) alive(agent state.Agent) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.ContainsFunc(w.openCodes, func(o *openCode) bool { return o.info.ID == agent.ID && !o.exited })
}

func (o *openCode) disconnect() { o.w.do(func() { o.cut = true; o.hangUp() }) }
func (o *openCode) reconnect()  { o.w.do(func() { o.cut = false; o.dial() }) }

func (o *openCode) exit() {
	o.w.do(func() {
		o.exited = true
		o.hangUp()
		for _, s := range o.w.sessions {
			if s.o == o {
				s.State, s.task = state.Idle, ""
				s.handBack()
			}
		}
	})
}

// handBack leaves a session to another OpenCode whose own turn in it still waits, if one does.
func (s *session) handBack() {
	for _, r := range s.w.requests {
		if r.s == s && r.open() {
			s.o, s.State = r.o, state.Working
		}
	}
}

func (o *openCode) add(info state.Session) *session {
	info.ID, info.State = o.w.name("ses"), state.Idle
	s := &session{Session: info, w: o.w, o: o}
	o.w.sessions = append(o.w.sessions, s)
	return s
}

func (o *openCode) session(title string) (s *session) {
	o.w.do(func() {
		s = o.add(state.Session{Title: title, Directory: o.info.Directory})
		o.introduce(s)
	})
	return s
}

func (s *session) subagent() (child *session) {
	s.w.do(func() {
		s.begin()
		child = s.o.add(state.Session{Title: "explore", Directory: s.Directory, Parent: s.ID})
		child.begin()
	})
	return child
}

func (s *session) emit(event state.Event) {
	event.Session = s.ID
	s.o.emit(s, event)
}

func (s *session) begin() {
	if !s.Busy() {
		s.State, s.began = state.Working, time.Now()
		s.emit(state.Event{Kind: state.TurnStarted})
	}
}

func (s *session) end(turn state.Turn) {
	for _, child := range s.w.sessions {
		if child.Parent == s.ID && child.Busy() && !child.background {
			child.end(state.Turn{Result: state.TurnAborted})
		}
	}
	for _, r := range s.w.requests {
		r.aborted = r.aborted || r.s == s && r.o == s.o && r.listed
	}
	if s.Busy() {
		turn.ID = s.w.name("msg")
		s.State, s.last, s.task = state.Idle, turn, ""
		s.emit(state.Event{Kind: state.TurnEnded, Turn: &turn})
	}
	s.handBack()
}

// prompt is a task typed on OpenCode's own screen.
func (s *session) prompt() {
	s.w.do(func() { s.emit(state.Event{Kind: state.Prompted}); s.begin() })
}

func (s *session) ended(turn state.Turn) { s.w.do(func() { s.begin(); s.end(turn) }) }
func (s *session) finish(reply string)   { s.ended(state.Turn{Result: state.TurnFinished, Reply: reply}) }
func (s *session) abort()                { s.ended(state.Turn{Result: state.TurnAborted}) }

func (s *session) remove() {
	s.w.do(func() { s.emit(state.Event{Kind: state.SessionDeleted}); s.deleted = true })
}

func (s *session) ask(command string) *request {
	return s.request(state.Request{Kind: state.KindBash, Command: command, Always: []string{"make *"}})
}

func (s *session) question(questions ...state.Question) *request {
	return s.request(state.Request{Kind: state.KindQuestion, Command: questions[0].Text, Questions: questions})
}

func (s *session) request(asked state.Request) (r *request) {
	s.w.do(func() {
		asked.Source, asked.Session = s.w.name("per"), s.ID
		r = &request{Request: asked, w: s.w, s: s, o: s.o, listed: true}
		s.w.requests = append(s.w.requests, r)
		s.begin()
		s.emit(state.Event{Kind: state.Asked, Request: &asked})
	})
	return r
}

// dialog answers in OpenCode's own dialog.
func (r *request) dialog(decision state.Decision, choices ...[]string) {
	r.w.do(func() {
		if r.open() {
			r.decide(state.Answer{Decision: decision, Choices: choices})
		}
	})
}

// decide applies an answer. A rejection or an "always" settles the session's
// other requests too, and a rejection ends the turn unless it has a message and is the only one.
func (r *request) decide(a state.Answer) {
	if r.open() {
		r.s.o = r.o
	}
	settle := func(r *request) {
		if r.open() {
			r.decision = a.Decision
		}
		r.listed = false
		r.o.emit(r.s, state.Event{Kind: state.Replied, Session: r.s.ID, Source: r.Source, Answer: &state.Answer{Decision: a.Decision, Choices: a.Choices}})
	}
	if settle(r); r.aborted || a.Decision == state.Once {
		return
	}
	alone := true
	for _, other := range r.w.requests {
		if other.s == r.s && other.o == r.o && other.open() && (a.Decision == state.Reject || slices.Equal(other.Always, r.Always)) {
			settle(other)
			alone = false
		}
	}
	if a.Decision == state.Reject && (a.Message == "" || !alone) {
		r.s.end(state.Turn{Result: state.TurnRejected})
	}
}
