package bridge_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func (c *connection) Compact(ctx context.Context, s state.Session) error {
	return c.call(ctx, "compact", s.ID, func() error {
		if s := c.w.find(s.ID); !s.sluggish {
			s.begin()
		}
		return nil
	})
}

// describes has OpenCode say something more about a session.
func (s *session) describes(info state.Session) {
	s.w.do(func() { s.emit(state.Event{Kind: state.SessionSeen, Info: &info}) })
}

// toDos makes a list from items that are each a status, a space and a text.
func toDos(items ...string) *state.ToDos {
	list := state.ToDos{}
	for _, item := range items {
		status, text, _ := strings.Cut(item, " ")
		list = append(list, state.ToDo{Text: text, Status: state.ToDoStatus(status)})
	}
	return &list
}

func TestTheWorkIsInView(t *testing.T) {
	scenario(t, "in the overview and the progress message, and after a restart", func(w *world) {
		w.set(func(s *config.Settings) { s.Progress = time.Minute })
		s := w.shop()
		s.describes(state.Session{
			ToDos:   toDos("completed Read", "cancelled Guess", "in_progress Fix <b> with "+token, "pending Test"),
			Context: state.Context{Used: 84_000, Window: 200_000},
		})
		w.do(func() {
			s.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: "c", Name: "bash", Subject: "go test", Status: "running"}})
		})
		const work = "bash: go test\nTo-dos: 1 of 3 done\n✓ Read\n● Fix <b> with •••\n○ Test\nContext: 42% full (84k of 200k)"
		w.next("Working for 1m", work)
		w.say("/kiro")
		w.next("1 running", "⏱ 1m", work)
		w.restart()
		w.equal("the stored to-do", w.status().Sessions[0].ToDos.List()[2].Text, "Fix <b> with •••")
	})
	scenario(t, "a long list shows what is next, and one that is done ends with its work", func(w *world) {
		s := w.shop()
		var items []string
		for i := range 30 {
			items = append(items, fmt.Sprint(map[bool]string{true: "completed", false: "pending"}[i < 15], " step ", i))
		}
		s.describes(state.Session{ToDos: toDos(items...), Context: state.Context{Used: 1100}})
		w.say("/kiro")
		w.next("15 of 30 done\n✓ step 14\n○ step 15", "Context: 1.1k tokens")
		s.describes(state.Session{ToDos: toDos("completed All")})
		s.finish("ok")
		s.prompt()
		w.equal("the count of to-dos", len(w.status().Sessions[0].ToDos.List()), 0)
	})
}

func TestLast(t *testing.T) {
	scenario(t, "needs no OpenCode, and sends a long reply as a file", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		blog.finish(strings.Repeat("long words ", 3000))
		shop.finish("**Done** with " + token)
		shop.o.exit()
		w.wait(time.Second)
		w.say("/kiro last")
		w.next("💬", "Done with •••", "shop work")
		w.say("/kiro last blog")
		w.equal("the file's size", len(w.next("too long for the chat, so").File.Data), 33000)
	})
	scenario(t, "asks OpenCode for a reply that the bridge did not hear", func(w *world) {
		w.shop()
		w.say("/kiro last")
		w.next("💬", "the token is •••", "from before")
	})
}

func TestCost(t *testing.T) {
	scenario(t, "by day and project", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		shop.describes(state.Session{Cost: 2})
		w.wait(48 * time.Hour)
		blog.describes(state.Session{Cost: 0.5})
		shop.describes(state.Session{Cost: 2.25})
		w.say("/kiro cost")
		day := time.Now().AddDate(0, 0, -2).Format("01-02")
		w.next("Today $0.75\n• blog $0.50\n• shop $0.25\n\n"+day+" $2.00\n• shop $2.00", "Last 30 days: $2.75", "shop work, in all: $2.25")
	})
}

func TestCompact(t *testing.T) {
	scenario(t, "waits for no turn, and sends no report", func(w *world) {
		s := w.shop()
		s.describes(state.Session{Context: state.Context{Used: 9000, Window: 10_000}})
		w.say("/kiro compact")
		w.next("the session is working")
		s.finish("ok")
		w.say("/kiro compact")
		w.next("Compacting shop")
		s.ended(state.Turn{Result: state.TurnFinished, Compaction: true})
		w.next("Compacted shop")
		w.sent("PHASE_COMPLETE", 1)
		w.say("/kiro")
		w.next("Context: just compacted")
		w.say("/kiro last")
		w.next("💬", "ok")
	})
	scenario(t, "one that follows a turn does not swallow its report", func(w *world) {
		s := w.shop()
		s.ended(state.Turn{Result: state.TurnFinished, Reply: "half done", Task: "Paint", PromptWithin: 8 * time.Second})
		s.ended(state.Turn{Result: state.TurnFinished, Compaction: true})
		w.next("PHASE_COMPLETE", "half done", "Task: Paint")
	})
}

func TestSessionsArePaged(t *testing.T) {
	scenario(t, "with their ages, and one that is gone can be resumed", func(w *world) {
		blog := w.project("blog")
		blog.finish("ok")
		blog.o.exit()
		w.wait(50 * time.Hour)
		o := w.openCode("/src/shop")
		for i := range 9 {
			o.session(fmt.Sprint("job ", i))
		}
		w.wait(5 * time.Minute)
		w.say("/kiro sessions")
		list := w.next("1/2", "idle · 5 min ago")
		list.press("›")
		list.becomes("2/2", "blog work · gone · 2 days ago")
		list.press("blog work")
		w.started("/src/blog")
		w.openCode("/src/blog")
		w.say("go on")
		blog.got("go on")
	})
}

func TestAReportNamesItsTask(t *testing.T) {
	scenario(t, "and so does an error, unless the title does", func(w *world) {
		s := w.shop()
		s.ended(state.Turn{Result: state.TurnFinished, Reply: "ok", Task: "Fix <a> with " + token})
		w.next("PHASE_COMPLETE", "\nTask: Fix <a> with •••")
		s.ended(state.Turn{Result: state.TurnFailed, Error: "boom", Task: "Test it"})
		w.next("ERROR: boom", "\nTask: Test it")
		s.ended(state.Turn{Result: state.TurnFinished, Reply: "ok", Task: "shop work"})
		w.sent("Task: ", 2)
	})
}

func TestAPlansButton(t *testing.T) {
	plan := state.Turn{Result: state.TurnFinished, Reply: "First sand it", Plan: state.Plan{Mode: "build"}}
	scenario(t, "carries it out once, in its own session", func(w *world) {
		s := w.shop()
		s.ended(plan)
		report := w.next("First sand it")
		w.project("blog")
		w.restart()
		report.press("Carry out")
		report.press("Carry out")
		s.got("Carry out the plan.")
		w.equal("the mode", s.prompts[0].Mode, "build")
	})
	scenario(t, "does not carry out a later plan", func(w *world) {
		s := w.shop()
		s.ended(plan)
		old := w.next("First sand it")
		s.ended(plan)
		newer := w.next("First sand it")
		old.press("Carry out")
		w.next("has worked on since")
		s.finish("something else")
		newer.press("Carry out")
		w.next("has worked on since")
		s.got()
	})
}
