package bridge_test

import (
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// inBackground starts a subagent that outlives its parent's turn.
func (s *session) inBackground() *session {
	child := s.subagent()
	s.w.do(func() { child.background = true })
	return child
}

// promptedOn is a turn that a plugin starts.
func (s *session) promptedOn() {
	s.w.do(func() {
		s.State, s.began = state.Working, time.Now()
		s.emit(state.Event{Kind: state.TurnStarted, ByProgram: true})
	})
}

// leavesToDos ends a turn in a way that makes a plugin's prompt likely.
func (s *session) leavesToDos(reply string) {
	s.ended(state.Turn{Result: state.TurnFinished, Reply: reply, OpenToDos: 2, PromptWithin: 6 * time.Second})
}

// shows checks the state that people are shown.
func (s *session) shows(want state.SessionState) {
	s.w.t.Helper()
	var got state.SessionState
	for _, shown := range s.w.status().Sessions {
		if shown.ID == s.ID {
			got = shown.State
		}
	}
	s.w.equal("the state of "+s.ID, got, want)
}

func TestWorkThatAPluginPromptsOn(t *testing.T) {
	scenario(t, "has one report, for all its turns", func(w *world) {
		s := w.shop()
		w.wait(time.Minute)
		s.ended(state.Turn{
			Result: state.TurnFinished, Reply: "Half done", PromptWithin: 6 * time.Second, OpenToDos: 1,
			Took: time.Minute, Cost: 0.25, Files: []state.FileChange{{Path: "a.go", Added: 2}},
		})
		w.wait(2 * time.Second)
		s.shows(state.Working)
		s.promptedOn()
		w.wait(58 * time.Second)
		s.ended(state.Turn{
			Result: state.TurnFinished, Reply: "All done",
			Took: 58 * time.Second, Cost: 0.5, Files: []state.FileChange{{Path: "a.go", Added: 1, Removed: 1}, {Path: "b.go", Added: 5}},
		})
		w.equal("the count of reports at once", len(w.matching("📋")), 1)
		report := w.next("All done", "a.go +3 −1\nb.go +5", "2m · $0.75").first
		w.equal("it repeats the first turn", strings.Contains(report, "Half done") || strings.Contains(report, "to-do"), false)
		w.sent("", 1)
		s.shows(state.Idle)
	})
	scenario(t, "is reported when no prompt comes, even after a restart", func(w *world) {
		s := w.shop()
		s.leavesToDos("Half done")
		w.restart()
		w.equal("the count of reports so far", len(w.matching("📋")), 0)
		w.next("Half done", "2 to-dos are still open")
		w.sent("", 1)
	})
	scenario(t, "is not reported if the prompt came while the bridge was down", func(w *world) {
		s := w.shop()
		s.leavesToDos("Half done")
		w.crash()
		s.promptedOn()
		w.wait(time.Hour)
		w.start()
		w.sent("", 0)
		s.finish("All done")
		w.sent("All done", 1)
	})
	scenario(t, "is reported at once when the person goes on at the keyboard instead", func(w *world) {
		s := w.shop()
		s.leavesToDos("Half done")
		s.prompt()
		w.next("Half done")
		s.finish("Other work")
		w.sent("📋", 2)
	})
	scenario(t, "is reported when OpenCode exits first", func(w *world) {
		s := w.shop()
		s.leavesToDos("Half done")
		s.o.exit()
		w.next("📋", "Half done")
		w.sent("", 1)
	})
	scenario(t, "stays stopped", func(w *world) {
		s := w.shop()
		s.leavesToDos("Half done")
		w.say("/kiro stop")
		w.next("⏹ Stopped")
		s.shows(state.Idle)
		w.restart()
		s.promptedOn()
		w.wait(time.Second)
		w.equal("how the plugin's turn ended", s.last.Result, state.TurnAborted)
		w.sent("", 1)

		s.prompt()
		s.leavesToDos("Half done again")
		s.promptedOn()
		w.wait(time.Minute)
		w.equal("it works again once the person has written", s.Busy(), true)
	})
}

func TestWorkInTheBackground(t *testing.T) {
	scenario(t, "shows as working, and has one report", func(w *world) {
		w.set(func(s *config.Settings) { s.Progress = time.Minute })
		s := w.shop()
		child := s.inBackground()
		s.finish("Launched")
		w.next("⏳", "waiting for 1 subagent")
		w.restart()
		w.sent("📋", 0)
		s.shows(state.Working)
		child.ended(state.Turn{Result: state.TurnFinished, Reply: "Found it", Cost: 1, Files: []state.FileChange{{Path: "c.go", Added: 7}}})
		w.wait(10 * time.Second)
		s.promptedOn()
		s.finish("All done")
		w.next("📋", "All done", "c.go +7", "$1.00")
		w.sent("📋", 1)
	})
	scenario(t, "is reported if nothing wakes the parent", func(w *world) {
		s := w.shop()
		child := s.inBackground()
		s.finish("Launched")
		child.finish("Found it")
		w.next("📋", "Launched")
		s.shows(state.Idle)
	})
	scenario(t, "counts a subagent's own subagent", func(w *world) {
		s := w.shop()
		child := s.inBackground()
		grandchild := child.inBackground()
		child.finish("Delegated")
		s.finish("Launched")
		w.sent("", 0)
		grandchild.remove()
		w.next("📋", "Launched")
	})
	scenario(t, "that began unheard holds the report too", func(w *world) {
		s := w.shop()
		s.o.forgetful = true
		w.crash()
		child := s.inBackground()
		s.finish("Launched")
		w.start()
		w.sent("", 0)
		s.o.disconnect()
		child.finish("Found it")
		s.o.reconnect()
		w.next("📋", "Launched")
	})
	scenario(t, "passes on a question, and an answer to the person", func(w *world) {
		s := w.shop()
		s.inBackground()
		s.finish("Launched. Which database do you use?")
		w.next("💬", "Which database", "1 subagent is still working").reply("Postgres")
		w.say("afterwards, the docs")
		s.has("Postgres")
		s.finish("Noted")
		w.next("💬 Noted")
		s.promptedOn()
		s.finish("Still waiting")
		w.sent("Still waiting", 0)
		w.sent("📋", 0)
	})
	scenario(t, "is ended by a stop, with whatever the plugin starts next", func(w *world) {
		other, s := w.project("blog").inBackground(), w.shop()
		child := s.inBackground()
		grandchild := child.inBackground()
		r, card := grandchild.carded("make")
		s.finish("Launched")
		w.say("/kiro stop")
		w.next("⏹ Stopped shop")
		card.closes("⚪")
		w.equal("what still runs", []bool{child.Busy(), grandchild.Busy(), r.open(), other.Busy()}, []bool{false, false, false, true})
		s.shows(state.Idle)
		for _, again := range []*session{s, child} {
			again.promptedOn()
			w.wait(time.Second)
			w.equal("it runs again", again.Busy(), false)
		}
		w.sent("", 2)
	})
	scenario(t, "is ended by a stop from the keyboard", func(w *world) {
		s := w.shop()
		child := s.inBackground()
		_, err := w.Stop(w.ctx, s.ID)
		must(w.t, err)
		w.sent("", 0)
		w.equal("the subagent runs", child.Busy(), false)
		s.shows(state.Idle)
	})
	scenario(t, "is not called complete if its turn ends as the stop arrives", func(w *world) {
		s := w.shop()
		s.inBackground()
		w.do(func() {
			s.o.refuse = func(call, subject string) error {
				if call == "abort" && subject == s.ID {
					s.end(state.Turn{Result: state.TurnFinished, Reply: "Launched"})
				}
				return nil
			}
		})
		w.say("/kiro stop")
		w.next("⏹ Stopped")
		w.sent("", 1)
	})
	scenario(t, "is cut short when OpenCode exits", func(w *world) {
		s := w.shop()
		s.inBackground()
		s.finish("Launched")
		s.o.exit()
		w.next("exited in the middle")
		w.sent("", 1)
	})
	scenario(t, "wakes a session without making it current", func(w *world) {
		a, b := w.shop(), w.project("blog")
		a.prompt()
		child := a.inBackground()
		a.finish("Launched")
		w.say("/kiro use blog")
		child.finish("Found it")
		a.promptedOn()
		w.say("next task")
		b.got("next task")
	})
}

func TestTheReportTellsHowItEnded(t *testing.T) {
	for want, turn := range map[string]state.Turn{
		"cut off at the model's length limit": {Reply: "Is it", Ending: state.EndedCutOff},
		"content filter":                      {Ending: state.EndedFiltered},
		"stopped with an empty reply":         {Ending: state.EndedEmpty},
		"The text above is from earlier":      {Reply: "Let me look.", Ending: state.EndedEmpty},
		"a question for you":                  {Reply: "要我继续吗？"},
		"the next phase\n\nshop":              {Reply: "Why did it fail? A typo."},
	} {
		scenario(t, want, func(w *world) {
			turn.Result = state.TurnFinished
			w.shop().ended(turn)
			w.next("📋", turn.Reply, want)
		})
	}
}

func TestAProvidersLimit(t *testing.T) {
	retry := func(s *session, after time.Duration) {
		s.w.do(func() {
			s.emit(state.Event{Kind: state.TurnStarted})
			s.emit(state.Event{Kind: state.TurnRetrying, Text: "Usage limit <reached>", RetryAt: time.Now().Add(after)})
		})
	}
	scenario(t, "that resets in 3 hours rings once, for subagents too", func(w *world) {
		s := w.shop()
		retry(s.inBackground(), 3*time.Hour)
		retry(s, 3*time.Hour)
		notice := w.next("⏸", "Usage limit <reached>", "tries again in 3h 0m", "shop work")
		w.equal("it is silent", notice.Silent, false)
		w.restart()
		retry(s, 3*time.Hour)
		w.sent("", 1)
		notice.press("Stop")
		w.next("⏹ Stopped")
		s.prompt()
		retry(s, time.Hour)
		w.sent("⏸", 2)
	})
	scenario(t, "that passes soon says nothing, and one that drags on rings once", func(w *world) {
		s := w.shop()
		tries := func(n int) {
			for range n {
				retry(s, 30*time.Second)
				w.wait(30 * time.Second)
			}
		}
		tries(8)
		w.do(func() {
			s.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: "call", Name: "read", Status: "running"}})
		})
		tries(8)
		w.equal("the count of messages", len(w.matching("")), 0)
		tries(30)
		w.sent("keeps trying", 1)
	})
}

func TestTheCurrentSessionIsDeleted(t *testing.T) {
	unheard := func(s *session) { s.w.do(func() { s.deleted = true }) }
	for how, remove := range map[string]func(*session){"with an event": (*session).remove, "with none": unheard} {
		scenario(t, how+", tasks go to one new session in its project", func(w *world) {
			shop, blog := w.shop(), w.project("blog")
			older := shop.o.session("older")
			for _, s := range []*session{older, blog, shop} {
				s.prompt()
				s.abort()
			}
			remove(shop)
			w.restart()
			shop.o.disconnect()
			w.say("one")
			w.say("two")
			shop.o.reconnect()
			w.next("was deleted in OpenCode", "a new one in shop")
			shop.o.opened().got("one", "two")
			older.got()
			blog.got()
			w.sent("deleted", 1)
			w.sent("⚠️", 0)
		})
	}
	scenario(t, "a caller that named it is told, and nothing runs", func(w *world) {
		s := w.idleShop()
		unheard(s)
		_, err := w.Send(w.ctx, state.Task{Session: s.ID, Text: "go on"})
		w.equal("the error says so", err != nil && strings.Contains(err.Error(), "was deleted in OpenCode"), true)
		w.equal("the sessions", len(w.status().Sessions), 0)
	})
	scenario(t, "a new session that is missing too ends the task", func(w *world) {
		s := w.idleShop()
		s.o.fails("prompt", "one", state.ErrNotFound)
		w.say("one")
		w.next("That did not work")
		w.equal("the count of sessions", len(w.sessions), 2)
	})
}
