package bridge_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// patience is longer than any wait that pacing or a retry causes.
const patience = 3 * time.Minute

func (w *world) fail(format string, args ...any) {
	w.t.Helper()
	w.t.Fatalf("%s\n\nThe chat:\n%s", fmt.Sprintf(format, args...), w.transcript())
}

func (w *world) transcript() string {
	var lines []string
	for _, p := range w.chat.posts {
		lines = append(lines, fmt.Sprintf("%3d %s %.200q, buttons: %d", p.id, p.at.Format("15:04:05.000"), p.text, len(p.Buttons)))
	}
	return strings.Join(lines, "\n")
}

func (w *world) equal(what string, got, want any) {
	w.t.Helper()
	if !reflect.DeepEqual(got, want) {
		w.fail("%s is %+v, want %+v", what, got, want)
	}
}

func (w *world) refused(err error, cause string) {
	w.t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		w.fail("the error is %v, want one with %q", err, cause)
	}
}

func (w *world) eventually(what string, holds func() bool) {
	w.t.Helper()
	w.wait(0) // The bridge may still be writing what holds reads.
	for end := time.Now().Add(patience); !holds(); w.wait(100 * time.Millisecond) {
		if time.Now().After(end) {
			w.fail("never happened: %s", what)
		}
	}
}

func hasAll(text string, parts []string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
}

// next waits for a message with all of some texts that no earlier call has returned.
func (w *world) next(texts ...string) *post {
	w.t.Helper()
	i := -1
	w.eventually(fmt.Sprintf("a message with %q", texts), func() bool {
		i = slices.IndexFunc(w.chat.posts, func(p *post) bool { return !p.read && hasAll(p.first, texts) })
		return i >= 0
	})
	w.chat.posts[i].read = true
	return w.chat.posts[i]
}

// matching lists the messages that had a text when they were sent.
func (w *world) matching(text string) []*post {
	return slices.DeleteFunc(slices.Clone(w.chat.posts), func(p *post) bool { return !strings.Contains(p.first, text) })
}

// sent checks how many messages have a text, once all have had time to go.
func (w *world) sent(text string, want int) {
	w.t.Helper()
	w.wait(patience)
	w.equal(fmt.Sprintf("the count of messages with %q", text), len(w.matching(text)), want)
}

// becomes waits until a message shows some texts.
func (p *post) becomes(texts ...string) {
	p.w.t.Helper()
	p.w.eventually(fmt.Sprintf("message %d shows %q", p.id, texts), func() bool { return hasAll(p.text, texts) })
}

// closes is becomes, with no button left.
func (p *post) closes(texts ...string) {
	p.w.t.Helper()
	p.becomes(texts...)
	p.w.equal("the count of rows of buttons", len(p.Buttons), 0)
}

func (r *request) shown() state.Request {
	r.w.t.Helper()
	known, ok := r.w.known(r.Command)
	if !ok {
		r.w.fail("the bridge does not know %q", r.Command)
	}
	return known
}

func (r *request) id() string { return r.shown().ID }

// ends waits until OpenCode has acted on a decision.
func (r *request) ends(want state.Decision) {
	r.w.t.Helper()
	r.w.eventually(r.Command+" is decided", func() bool { return r.decision != "" })
	r.w.equal("the decision on "+r.Command, r.decision, want)
}

// untouched checks that no answer reaches OpenCode.
func (r *request) untouched() {
	r.w.t.Helper()
	r.w.wait(15 * time.Second)
	r.w.equal("the count of answers to "+r.Command, len(r.replies), 0)
}

// carded asks to run a command, and waits until a bare answer to its card would count.
func (s *session) carded(command string) (*request, *post) {
	s.w.t.Helper()
	r := s.ask(command)
	card := s.w.next("🔴 RUN: " + command)
	s.w.wait(3 * time.Second)
	return r, card
}

// got checks the tasks that a session is given, if it finishes each turn that one is queued behind.
func (s *session) got(want ...string) {
	s.w.t.Helper()
	inLine := func(task state.QueuedTask) bool { return task.Session == s.ID && task.State == state.InLine }
	for s.w.wait(10 * time.Second); s.Busy() && slices.ContainsFunc(s.w.status().Queue, inLine); s.w.wait(10 * time.Second) {
		s.finish("Done with that.")
	}
	s.has(want...)
}

// has checks the tasks that a session has been given so far.
func (s *session) has(want ...string) {
	s.w.t.Helper()
	s.w.wait(time.Second)
	var texts []string
	for _, prompt := range s.prompts {
		texts = append(texts, prompt.Text)
	}
	s.w.equal("the list of tasks in "+s.ID, texts, want)
}

// opened waits for the newest session in an OpenCode's folder to be one that the bridge opened.
func (o *openCode) opened() (s *session) {
	o.w.t.Helper()
	o.w.eventually("a new session in "+o.info.Directory, func() bool {
		s = o.lastOpened
		return s != nil
	})
	return s
}

// shop is the usual start: one OpenCode, with one session that the person has used.
func (w *world) shop() *session { return w.project("shop") }

// idleShop is shop with no turn running, and nothing said in the chat.
func (w *world) idleShop() *session {
	s := w.shop()
	s.abort()
	return s
}

func (w *world) project(name string) *session {
	s := w.openCode("/src/" + name).session(name + " work")
	s.prompt()
	return s
}
