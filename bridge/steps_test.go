package bridge_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

func (s *session) tells(call state.ToolCall) {
	s.w.do(func() { s.emit(state.Event{Kind: state.ToolCalled, Tool: &call}) })
}

// asksToRun is a command that begins and asks.
func (s *session) asksToRun(id, command string) *request {
	s.tells(state.ToolCall{ID: id, Name: "bash", Subject: command, Status: state.CallRunning})
	return s.request(state.Request{Kind: state.KindBash, Command: command, Call: id})
}

func describeStep(s state.Step) string {
	parts := []string{s.Subject, s.Status, s.Result}
	if s.Exit != nil {
		parts = append(parts, fmt.Sprint("exit ", *s.Exit))
	}
	if s.Waits {
		parts = append(parts, "waits")
	}
	if a := s.Answer; a != nil {
		parts = append(parts, string(a.Decision), string(a.Place), a.Rule)
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func (s *session) feed() (steps []string) {
	feeds, err := s.w.Feeds([]string{s.ID}, 1000)
	must(s.w.t, err)
	for _, step := range feeds[s.ID] {
		steps = append(steps, describeStep(step))
	}
	return steps
}

// Page gives one call, which has run for a minute and printed a log of 10 MB that ends in a token.
func (c *connection) Page(context.Context, state.Session, string, int) (state.Page, error) {
	step := state.Step{ID: "c1", Tool: "bash", Subject: "git push", Status: state.CallCompleted, Began: time.Now().Add(-time.Minute), Took: time.Minute}
	return state.Page{Entries: []state.Entry{{Kind: state.EntryStep, At: step.Began, Step: &step, Text: strings.Repeat("a line of the log\n", 600_000) + token}}}, nil
}

func (c *connection) ChangedFiles(context.Context, state.Session) ([]state.FileDiff, error) {
	return nil, nil
}

func (c *connection) Patch(_ context.Context, _ state.Session, file state.FileDiff) (state.FileDiff, error) {
	file.Patch = "@@ -0,0 +1 @@\n+" + token + strings.Repeat("\n+more", 200_000)
	return file, nil
}

func TestFeeds(t *testing.T) {
	scenario(t, "a step says who allowed it and what came of it", func(w *world) {
		s := w.working()
		s.asksToRun("c1", "ls").ends(state.Once)
		s.tells(state.ToolCall{ID: "c1", Name: "bash", Subject: "ls", Status: state.CallCompleted, Exit: new(2), Result: "no " + token})
		push := s.asksToRun("c2", "git push")
		w.equal("the feed", s.feed(), []string{"ls completed no ••• exit 2 once rule auto work", "git push running waits"})
		w.keyboard(push, state.Once)
		w.equal("the push", s.feed()[1], "git push running once dashboard")
		s.abort()
		w.equal("the push after a stop", s.feed()[1], "git push once dashboard")
	})
	scenario(t, "calls that share an id are steps of their own", func(w *world) {
		s := w.working()
		for _, command := range []string{"ls", "pwd"} {
			s.asksToRun("call_0", command).ends(state.Once)
			s.tells(state.ToolCall{ID: "call_0", Name: "bash", Subject: command, Status: state.CallCompleted})
		}
		w.equal("the feed", s.feed(), []string{"ls completed once rule auto work", "pwd completed once rule auto work"})
	})
	scenario(t, "only the latest steps of the latest sessions are kept", func(w *world) {
		first := w.shop()
		for i := range 200 {
			first.tells(state.ToolCall{ID: fmt.Sprint(i), Name: "read", Subject: fmt.Sprint(i), Status: state.CallCompleted})
		}
		steps := first.feed()
		w.equal("the count and the last", []any{len(steps), steps[len(steps)-1]}, []any{48, "199 completed"})
		for range 32 {
			w.wait(time.Second)
			first.o.session("other").tells(state.ToolCall{ID: "c", Name: "read", Status: state.CallCompleted})
		}
		w.equal("the oldest session's", len(first.feed()), 0)
	})
}

func TestASessionInDepth(t *testing.T) {
	scenario(t, "a page has the end of a long log, no token, and who allowed the step", func(w *world) {
		s := w.working()
		push := s.asksToRun("c1", "git push")
		w.wait(30 * time.Second)
		w.keyboard(push, state.Once)
		w.wait(10 * time.Second)
		page, err := w.Page(w.ctx, s.ID, "", 10)
		must(w.t, err)
		e := page.Entries[0]
		w.equal("the step", describeStep(*e.Step), "git push completed once dashboard")
		w.equal("its time, without the wait", e.Step.Took.Round(5*time.Second), 10*time.Second)
		w.equal("its output", []bool{e.Cut, len(e.Text) <= 16<<10, strings.HasPrefix(e.Text, "a line"), strings.HasSuffix(e.Text, "log\n•••")}, []bool{true, true, true, true})
	})
	scenario(t, "a patch is bounded and has no token", func(w *world) {
		file, err := w.Patch(w.ctx, w.shop().ID, state.FileDiff{})
		must(w.t, err)
		w.equal("the patch", []bool{file.Cut, len(file.Patch) <= 256<<10, strings.Contains(file.Patch, token)}, []bool{true, true, false})
	})
}

func TestWatch(t *testing.T) {
	scenario(t, "steps are gathered into few states, and a request is sent at once", func(w *world) {
		s := w.shop()
		s.prompt()
		states := make(chan state.Status, 1000)
		go func() { _ = w.Watch(w.ctx, func(status state.Status) error { states <- status; return nil }) }()
		for i := range 100 {
			s.tells(state.ToolCall{ID: fmt.Sprint(i), Name: "read", Subject: fmt.Sprint(i), Status: state.CallRunning})
			time.Sleep(21 * time.Millisecond)
		}
		last := func() (status state.Status) {
			for synctest.Wait(); len(states) > 0; {
				status = <-states
			}
			return status
		}
		if n := len(states); n < 2 || n > 4 {
			w.fail("two seconds of steps gave %d states", n)
		}
		s.ask("git push")
		time.Sleep(30 * time.Millisecond)
		w.equal("the requests after 30 ms", len(last().Pending), 1)
		s.tells(state.ToolCall{ID: "z", Name: "read", Subject: "last", Status: state.CallRunning})
		time.Sleep(2 * time.Second)
		w.equal("the last step", last().Sessions[0].Tool, "read: last")
	})
}
