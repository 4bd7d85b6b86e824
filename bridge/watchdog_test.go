package bridge_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// starts begins a tool call, and returns what ends it with a result.
func (s *session) starts(command string) (end func(result string)) {
	tool := state.ToolCall{Name: "bash", Subject: command, Status: "running"}
	s.w.do(func() {
		s.begin()
		tool.ID = s.w.name("call")
		s.emit(state.Event{Kind: state.ToolCalled, Tool: new(tool)})
	})
	return func(result string) {
		tool.Status, tool.Digest = "completed", command+result
		s.w.do(func() { s.emit(state.Event{Kind: state.ToolCalled, Tool: new(tool)}) })
	}
}

// repeats has a command go ahead by rule some times, with the same result.
func (s *session) repeats(command string, times int) {
	s.w.t.Helper()
	for range times {
		end := s.starts(command)
		s.runs(command)
		end("the same")
	}
}

func (s *session) spends(dollars float64) {
	s.w.do(func() {
		s.begin()
		s.Cost += dollars
		s.emit(state.Event{Kind: state.SessionSeen, Info: &state.Session{Cost: s.Cost}})
	})
}

func (w *world) paused(want ...state.PauseCause) {
	w.t.Helper()
	var causes []state.PauseCause
	for _, p := range w.status().Pauses {
		causes = append(causes, p.Cause)
	}
	w.equal("the list of pauses", causes, want)
}

func (w *world) budgets(turn, day float64) {
	w.set(func(s *config.Settings) { s.BudgetTurn, s.BudgetDay = turn, day })
}

// waitUntilHour waits until the clock next shows a whole hour.
func (w *world) waitUntilHour(hour int) {
	year, month, day := time.Now().Date()
	w.wait(time.Until(time.Date(year, month, day+1, hour, 0, 0, 0, time.Local)) % (24 * time.Hour))
}

func TestALoopPausesItsSession(t *testing.T) {
	scenario(t, "it rings once, holds the next request, and goes on at a press", func(w *world) {
		s := w.working()
		other := w.sessionIn(w.folder("blog"))
		s.repeats("git status", 11)
		w.paused()
		s.repeats("git status", 1)
		ring := w.next("⏸ Paused.", "12 calls", "bash: git status", "waits for you", "shop work")
		w.equal("whether it is silent", ring.Silent, false)
		r, card := s.subagent().carded("ls")
		card.becomes("Not covered: paused, since the session is in a loop")
		other.runs("pwd")
		for range 30 {
			s.starts("git status")("the same")
		}
		ring.press("Go on", byStranger)
		r.untouched()
		w.sent("⏸", 1)
		ring.press("Go on")
		r.ends(state.Once)
		ring.closes("you said to go on", "bash: git status")
		s.repeats("git status", 12)
		w.next("⏸ Paused.")
		ring.pressButton(ring.offered[0])
		w.next("That pause is over")
		w.paused(state.InLoop)
	})
	scenario(t, "the same test after each new edit is none", func(w *world) {
		s := w.working()
		for i := range 40 {
			s.starts(fmt.Sprint("edit ", i))("done")
			s.repeats("git status", 1)
		}
		w.paused()
	})
	scenario(t, "nor is an end that is announced again, or a call that the person asks for again", func(w *world) {
		s := w.working()
		end := s.starts("ls")
		for range 20 {
			end("the same")
		}
		for range 20 {
			s.repeats("pwd", 1)
			s.finish("Done.")
			s.prompt()
		}
		w.sent("in a loop", 0)
	})
	scenario(t, "a subagent's shows beside a busy sibling", func(w *world) {
		s := w.working()
		stuck, busy := s.subagent(), s.subagent()
		for i := range 12 {
			busy.starts(fmt.Sprint("cat ", i))("text")
			stuck.repeats("ls", 1)
		}
		w.paused(state.InLoop)
		s.asks("pwd")
	})
	scenario(t, "one may run through a session and its subagents", func(w *world) {
		s := w.working()
		for range 6 {
			end, child := s.starts("task"), s.subagent()
			child.repeats("ls", 1)
			child.finish("Nothing.")
			end("Nothing.")
		}
		w.next("⏸", "bash: ls", "bash: task")
	})
	scenario(t, "allow rules pause, deny rules hold, and nothing is skipped", func(w *world) {
		s := w.working()
		w.rule(state.Allow, "bd *", "")
		w.rule(state.Deny, "npm install *", "Use pnpm.")
		w.set(func(s *config.Settings) { s.SkipAfter = time.Minute })
		s.repeats("bd list", 12)
		s.asks("bd ready")
		s.ask("npm install x").ends(state.Reject)
		push, _ := s.carded("git push")
		w.wait(time.Hour)
		w.next("⏸").press("Go on")
		push.untouched()
		push.ends(state.Reject)
		w.equal("the place", push.replies[0].Place, state.BySkip)
	})
	scenario(t, "a request that only waited for the disk gets its card", func(w *world) {
		s := w.working("a.txt")
		s.call("first", "touch b.txt").ends(state.Once)
		behind := s.call("second", "cat a.txt")
		for range 12 {
			s.starts("grep x")("nothing")
		}
		w.next("🔴 RUN: cat a.txt", "paused")
		s.endCall("first")
		behind.untouched()
	})
	scenario(t, "it outlives a restart, and /kiro ends it", func(w *world) {
		s := w.working()
		s.repeats("ls", 12)
		ring := w.next("⏸ Paused.")
		w.restart()
		r, _ := s.carded("pwd")
		r.untouched()
		w.say("/kiro")
		w.next("KiroHook", "⏸ shop · shop work: It is in a loop").press("Go on: shop")
		r.ends(state.Once)
		w.next("The pause is over")
		ring.closes("you said to go on")
		w.sent("⏸ Paused.", 1)
	})
	scenario(t, "after a stop, only a person's task starts afresh", func(w *world) {
		s := w.working()
		s.repeats("ls", 12)
		ring := w.next("⏸")
		ring.press("Stop")
		ring.closes("The turn has ended")
		w.paused()
		s.prompt()
		s.repeats("ls", 12)
		s.finish("I give up.")
		w.next("📋")
		s.asks("pwd") // No person has prompted this turn.
		w.paused(state.InLoop)
	})
	scenario(t, "where nothing asks, it only rings", func(w *world) {
		s := w.working()
		for range 40 {
			s.starts("grep x")("nothing")
		}
		ring := w.next("⚠️ Still running.", "does not ask before these steps")
		w.sent("in a loop", 1)
		w.equal("whether the turn runs", s.Busy(), true)
		ring.press("Stop")
		w.eventually("the turn has stopped", func() bool { return !s.Busy() })
	})
	scenario(t, "a ring that lands after its pause has no buttons, and shows text as text", func(w *world) {
		s := w.working()
		w.outage(true)
		s.repeats("echo '<b>'", 4)
		for range 4 {
			s.starts("echo " + token)("")
			s.starts("ls")("")
		}
		pause := w.status().Pauses[0]
		_, err := w.Resume("nosuch")
		w.refused(err, "no pause has the id")
		_, err = w.Resume(strings.ToUpper(pause.ID))
		must(t, err)
		w.equal("whether the token shows", strings.Contains(fmt.Sprint(pause), token), false)
		w.outage(false)
		w.next("in a loop", "echo '<b>'", "echo •••").closes("you said to go on")
	})
	scenario(t, "it goes with its session", func(w *world) {
		s := w.working()
		s.repeats("ls", 12)
		id := w.status().Pauses[0].ID
		s.remove()
		_, err := w.Resume(id)
		w.refused(err, "no pause has the id")
	})
}

func TestATurnsBudget(t *testing.T) {
	scenario(t, "counts subagents, and going on grants it once more", func(w *world) {
		s := w.working()
		w.budgets(1, 0)
		s.spends(0.7)
		s.subagent().spends(0.3)
		s.runs("ls")
		s.subagent().spends(0.25)
		ring := w.next("⏸ Paused. This turn has spent $1.25, and budget_turn is $1.00.")
		r, _ := s.carded("pwd")
		s.spends(0.25)
		ring.press("Go on for $1.00 more")
		r.ends(state.Once)
		s.spends(1)
		s.runs("date")
		s.spends(0.1)
		w.next("⏸", "$2.60")
		w.sent("⏸", 2)
	})
	scenario(t, "starts anew with a person's task, and not with a plugin's or a restart", func(w *world) {
		s := w.working()
		w.budgets(1, 0)
		s.spends(0.8)
		s.finish("One.")
		s.prompt()
		s.spends(0.6)
		s.finish("Two.")
		w.wait(time.Minute)
		s.spends(0.3)
		w.restart()
		w.paused()
		s.spends(0.3)
		w.next("⏸", "$1.20")
	})
	scenario(t, "a higher one ends the pause, and settings that cannot be read do not", func(w *world) {
		s := w.working()
		w.budgets(1, 0)
		s.spends(2)
		ring := w.next("⏸")
		w.Unconfigured()
		w.wait(time.Minute)
		w.paused(state.OverTurnBudget)
		r, _ := s.carded("ls")
		w.budgets(5, 0)
		r.ends(state.Once)
		ring.closes("the budget has changed")
	})
	scenario(t, "one that ran out behind a loop's pause is told of next", func(w *world) {
		s := w.working()
		w.budgets(1, 0)
		s.repeats("ls", 12)
		s.spends(2)
		r, _ := s.carded("pwd")
		w.next("⏸", "loop").press("Go on")
		w.next("⏸", "budget_turn")
		r.untouched()
	})
}

func TestTheDaysBudget(t *testing.T) {
	spent := func(w *world) (shop, blog *session, ring *post) {
		w.waitUntilHour(9)
		w.budgets(0, 10)
		shop, blog = w.working(), w.sessionIn(w.folder("blog"))
		shop.spends(6)
		w.wait(time.Second)
		w.restart()
		blog.subagent().spends(5)
		return shop, blog, w.next("⏸ Paused. Today's work has spent $11.00, and budget_day is $10.00.", "no task starts")
	}
	scenario(t, "pauses every session and the tasks, until midnight", func(w *world) {
		shop, blog, ring := spent(w)
		r, card := shop.carded("ls")
		card.becomes("the day is past its budget")
		blog.asks("pwd")
		ruling, err := w.Check(state.Check{Subject: "ls", Directory: shop.Directory})
		must(t, err)
		w.equal("what check says", ruling.Action, state.Ask)
		_, err = w.Send(w.ctx, state.Task{Text: "from the keyboard", Session: blog.ID})
		w.refused(err, "today's budget is spent")
		for _, text := range []string{"first", "second", "third"} {
			w.say(text)
		}
		w.next("The task is stored", "second").press("Drop")
		w.next("The task is stored", "third")
		w.wait(time.Second)
		w.restart()
		w.waitUntilHour(23)
		blog.got()
		r.untouched()
		w.waitUntilHour(0)
		r.ends(state.Once)
		blog.got("first", "third")
		ring.closes("a new day")
		w.equal("today's spend", w.status().SpentToday, 0.0)
		w.sent("⏸", 1)
	})
	scenario(t, "a task that waits holds up no stop, and going on starts it", func(w *world) {
		shop, blog, ring := spent(w)
		w.say("later")
		waits := w.next("The task is stored")
		ring.press("Stop all")
		w.eventually("both have stopped", func() bool { return !shop.Busy() && !blog.Busy() })
		blog.got()
		waits.press("Go on for $10.00 more")
		w.next("is paused", "later").press("Go on")
		blog.got("later")
		shop.spends(9)
		w.paused()
		shop.spends(2)
		w.next("⏸", "$22.00")
	})
	scenario(t, "a task follows the new session that waits before it", func(w *world) {
		_, blog, ring := spent(w)
		w.say("/kiro new one")
		w.say("two")
		w.next("The task is stored", "two")
		ring.press("Go on")
		blog.o.opened().got("one", "two")
	})
	scenario(t, "counts what was spent during a restart, and nothing twice", func(w *world) {
		w.waitUntilHour(9)
		s := w.working()
		s.spends(1)
		w.crash()
		s.spends(2)
		w.start()
		w.restart()
		s.spends(4)
		w.equal("today's spend", w.status().SpentToday, 7.0)
		w.budgets(0, 5)
		w.paused(state.OverDayBudget)
	})
	scenario(t, "leaves out what was spent on other days", func(w *world) {
		w.budgets(5, 5)
		s := w.working()
		s.spends(1)
		w.crash()
		s.spends(50)
		var old *session
		w.do(func() { old = s.o.add(state.Session{Directory: s.Directory, Cost: 80}) })
		w.wait(72 * time.Hour)
		w.start()
		w.wait(time.Second)
		old.prompt()
		old.spends(2)
		s.spends(1)
		w.equal("today's spend", w.status().SpentToday, 3.0)
		w.paused()
	})
	scenario(t, "and what a fork has copied", func(w *world) {
		w.budgets(5, 5)
		fork := w.working().o.session("A fork")
		w.do(func() { fork.emit(state.Event{Kind: state.SessionSeen, Info: &state.Session{Cost: 80}}) })
		w.equal("today's spend", w.status().SpentToday, 0.0)
	})
	scenario(t, "an OpenCode with no totals is counted as each turn ends", func(w *world) {
		w.waitUntilHour(9)
		s := w.working()
		for range 2 {
			s.ended(state.Turn{Result: state.TurnFinished, Cost: 1.5})
			w.wait(time.Minute)
		}
		w.equal("today's spend", w.status().SpentToday, 3.0)
	})
}

func TestASilentTurnIsMentioned(t *testing.T) {
	watched := func(w *world) *session {
		w.set(func(s *config.Settings) { s.Stall = 10 * time.Minute })
		return w.working()
	}
	scenario(t, "once, with what it runs, and pauses nothing", func(w *world) {
		s := watched(w)
		end := s.subagent().starts("npm run dev")
		s.starts("ls")("files")
		w.wait(9 * time.Minute)
		w.equal("the count of messages", len(w.chat.posts), 0)
		notice := w.next("🐢", "for 10m", "bash: npm run dev", "shop work")
		w.wait(time.Hour)
		w.restart()
		w.wait(time.Hour)
		w.sent("🐢", 1)
		end("killed")
		notice.closes("That silence has ended")
		s.runs("pwd")
		w.wait(10 * time.Minute)
		w.next("🐢", "waiting for the model").press("Stop")
		w.eventually("the turn has stopped", func() bool { return !s.Busy() })
		w.wait(time.Hour)
		w.sent("🐢", 2)
	})
	scenario(t, "not while a subagent works, the person is asked, or OpenCode cannot be heard", func(w *world) {
		s := watched(w)
		child := s.subagent()
		for i := range 5 {
			w.wait(8 * time.Minute)
			child.starts(fmt.Sprint("cat ", i))("text")
		}
		_, card := child.carded("git push")
		w.wait(5 * time.Hour)
		card.press("RUN")
		w.wait(9 * time.Minute)
		s.o.disconnect()
		w.wait(time.Hour)
		s.o.reconnect()
		w.wait(9 * time.Minute)
		w.equal("the count of mentions", len(w.matching("🐢")), 0)
		w.next("🐢", "for 10m")
	})
}
