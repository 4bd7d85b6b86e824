package bridge_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"kirohook/bridge/state"
)

// queued checks the queue, as "text" for a task that starts by itself and "text:state" for any other.
func (w *world) queued(want ...string) {
	w.t.Helper()
	var got []string
	for _, task := range w.status().Queue {
		if task.State != state.InLine {
			task.Text += ":" + string(task.State)
		}
		got = append(got, task.Text)
	}
	w.equal("the queue", got, want)
}

func TestTheQueue(t *testing.T) {
	scenario(t, "hands over one task at a time, each with its own report, across a restart", func(w *world) {
		s := w.shop()
		w.say("one")
		w.say("two")
		one, two := w.next("🕓 shop · shop work: queued behind the running turn"), w.next("and 1 more task")
		w.equal("it rings", one.Silent && two.Silent, true)
		s.has()
		w.restart()
		w.wait(3 * time.Hour)
		s.finish("First")
		s.has("one")
		one.closes("Sent to shop")
		w.queued("two")
		s.finish("Second")
		s.has("one", "two")
		s.finish("Third")
		w.sent("📋", 3)
		w.sent("Start it now?", 0)
	})
	scenario(t, "waits for a turn that is slow to start, and not for ever", func(w *world) {
		s := w.idleShop()
		w.do(func() { s.sluggish = true })
		w.say("one")
		w.say("two")
		w.wait(30 * time.Second)
		w.restart()
		s.has("one")
		w.wait(time.Minute)
		s.has("one", "two")
	})
	scenario(t, "is not let on by another turn that ends during a hand-over", func(w *world) {
		s := w.idleShop()
		w.slowly("prompt", func() {
			w.say("one")
			w.say("two")
			s.finish("A turn from the keyboard")
			w.do(func() { s.sluggish = true })
		})
		s.has("one")
	})
	scenario(t, "is not let on by another turn that ends between two tries", func(w *world) {
		s := w.idleShop()
		s.o.fails("prompt", "one", errTimeout)
		w.say("one")
		w.say("two")
		s.finish("A turn from the keyboard")
		w.do(func() { s.o.refuse, s.sluggish = nil, true })
		w.wait(30 * time.Second)
		s.has("one")
	})
	for _, repeated := range []bool{false, true} {
		for _, startHeard := range []bool{false, true} {
			name := fmt.Sprintf("is not let on by an earlier turn that is heard of late, repeated try: %v, start heard: %v", repeated, startHeard)
			scenario(t, name, func(w *world) {
				s := w.idleShop()
				if repeated {
					s.o.fails("prompt", "one", errTimeout)
					w.say("one")
					w.do(func() { s.o.refuse = nil })
				}
				w.slowly("prompt", func() {
					if !repeated {
						w.say("one")
					}
					w.say("two")
					w.wait(3 * time.Second)
					if startHeard {
						w.do(s.begin)
						w.wait(0)
					}
					// The bridge reads no further event until it has stored this one.
					w.diskFull.Store(true)
					s.finish("A turn from the keyboard")
					w.wait(100 * time.Millisecond)
					w.diskFull.Store(false)
					w.do(func() { s.sluggish = true })
				})
				w.wait(30 * time.Second)
				s.has("one")
			})
		}
	}
	scenario(t, "is not slowed for good by a task that OpenCode does not echo", func(w *world) {
		s := w.idleShop()
		w.do(func() { s.echoless = true })
		w.say("one")
		w.say("two")
		w.say("three")
		w.wait(2 * time.Minute)
		w.do(func() { s.echoless = false })
		s.finish("One is done")
		s.has("one", "two")
		s.finish("Two is done")
		s.has("one", "two", "three")
	})
	scenario(t, "is not let on by a task that cuts short the wait for a plugin's prompt", func(w *world) {
		s := w.idleShop()
		w.slowly("prompt", func() {
			w.say("one")
			w.say("two")
			s.leavesToDos("A turn from the keyboard")
			w.do(func() { s.sluggish = true })
		})
		s.has("one")
	})
	scenario(t, "is not let on by a task at the keyboard that cuts that wait short", func(w *world) {
		s := w.shop()
		w.say("one")
		s.leavesToDos("Half done")
		w.do(func() { s.emit(state.Event{Kind: state.Prompted}) })
		s.has()
		s.finish("Done")
		s.has("one")
	})
	scenario(t, "waits for the subagents and for a plugin's prompt", func(w *world) {
		s := w.shop()
		w.say("one")
		s.leavesToDos("Half done")
		s.promptedOn()
		child := s.inBackground()
		s.finish("Launched")
		w.wait(time.Minute)
		s.has()
		child.finish("Found it")
		w.wait(20 * time.Second)
		s.has("one")
	})
	scenario(t, "holds up no other session", func(w *world) {
		s := w.shop()
		w.say("one")
		w.say("/kiro new two")
		s.o.opened().has("two")
		s.finish("Done")
		s.has("one")
		w.say("three")
		w.equal("the session of the next task", w.status().Queue[0].Session, s.o.lastOpened.ID)
	})
	scenario(t, "says when the session waits for the person", func(w *world) {
		s := w.shop()
		s.carded("make")
		w.say("update the docs")
		w.next("queued", "waiting for your answer").press("Waiting cards")
		w.next("🔴 RUN: make")
	})
	scenario(t, "is listed, cancelled and reordered", func(w *world) {
		s := w.shop()
		for _, text := range []string{"one", "two", "three"} {
			w.say(text)
		}
		w.next("queued")
		two := w.next("queued")
		w.say("/kiro queue")
		list := w.next("Queue: 3 tasks", "shop · shop work\n1. one\n2. two\n3. three")
		list.press("Cancel 2")
		list.becomes("Queue: 2 tasks", "2. three")
		two.closes("Task dropped: two")
		list.press("2 goes next")
		list.becomes("1. three\n2. one")
		s.finish("Done")
		list.press("Cancel 1")
		w.next("no longer waits")
		s.got("three", "one")
	})
	scenario(t, "is paged", func(w *world) {
		w.shop()
		for i := range 10 {
			w.say(fmt.Sprint("task ", i+1))
		}
		w.say("/kiro queue")
		list := w.next("Queue: 10 tasks", "8. task 8")
		list.press("›")
		list.becomes("9. task 9\n10. task 10")
	})
	scenario(t, "takes a slash command, and answers a mistyped one at once", func(w *world) {
		s := w.shop()
		w.say("/kiro run REVIEW the cart")
		w.say("/kiro sesions")
		w.next("queued")
		w.next("sesions")
		w.queued("/review the cart")
		s.got("the cart")
		w.equal("the command", s.prompts[0].Command, "review")
	})
	scenario(t, "keeps a task from the keyboard after its caller has gone", func(w *world) {
		s := w.shop()
		sent, err := w.Send(w.ctx, state.Task{Text: "one", Directory: "/src/shop"})
		must(w.t, err)
		w.equal("what the caller is told", []any{sent.Queued, sent.Task}, []any{true, w.status().Queue[0].ID})
		sent, err = w.Send(w.ctx, state.Task{Text: "two", Session: s.ID, IfFree: true})
		w.equal("a task for a free session only", []any{sent.Busy, err}, []any{true, nil})
		w.restart()
		s.got("one")
		w.sent("📨", 0)
	})
	scenario(t, "keeps a task that OpenCode then refuses", func(w *world) {
		s := w.shop()
		s.o.fails("prompt", "one", fmt.Errorf("no such model: %w", state.ErrRefused))
		w.say("one")
		w.say("two")
		s.got("two")
		stuck := w.next("did not take this task", "no such model")
		s.o.fails("", "", nil)
		stuck.press("Start")
		s.has("two")
		s.got("two", "one")
	})
	scenario(t, "that is full still takes a stop and a steer", func(w *world) {
		s := w.shop()
		for i := range 100 {
			w.say(fmt.Sprint("task ", i))
		}
		w.say("/kiro steer careful")
		s.has("careful")
		w.say("/kiro stop")
		w.equal("it is busy", s.Busy(), false)
		s.got("careful")
	})
}

func TestAPausedQueue(t *testing.T) {
	endings := map[string]func(*world, *session){
		"the turn was stopped": func(w *world, _ *session) { w.say("/kiro stop") },
		"was stopped":          func(_ *world, s *session) { s.abort() },
		"a rejection ended":    func(_ *world, s *session) { _, card := s.carded("make"); card.press("REJECT") },
		"the turn failed":      func(_ *world, s *session) { s.ended(state.Turn{Result: state.TurnFailed, Error: "no credit"}) },
	}
	for why, end := range endings {
		scenario(t, why+": it shows what waits, and a new task still runs", func(w *world) {
			s := w.shop()
			w.say("one")
			w.say("two")
			end(w, s)
			paused := w.next("⏸ The queue of shop · shop work is paused", why, "1. one\n2. two")
			w.restart()
			w.say("new")
			s.finish("Done")
			s.has("new")
			w.queued("one:paused", "two:paused")
			w.wait(time.Hour)
			paused.press("Go on")
			paused.closes("The queue goes on")
			s.got("new", "one", "two")
			w.sent("is paused", 1)
		})
	}
	scenario(t, "lets a task run that came right behind the stop", func(w *world) {
		s := w.shop()
		w.say("old")
		w.together(func() { w.say("/kiro stop"); w.say("new") })
		s.has("new")
		w.queued("old:paused")
	})
	scenario(t, "lets a task run that came right behind the rejection", func(w *world) {
		s := w.shop()
		w.say("old")
		_, card := s.carded("make")
		s.o.disconnect()
		card.press("REJECT")
		w.wait(time.Second)
		w.say("new")
		s.o.reconnect()
		s.has("new")
		w.queued("old:paused")
	})
	scenario(t, "starts nothing if the turn finishes just before the stop arrives", func(w *world) {
		s := w.shop()
		w.say("one")
		s.o.disconnect()
		s.finish("Done")
		w.say("/kiro stop")
		s.o.reconnect()
		s.got()
		w.queued("one:paused")
	})
	scenario(t, "does not go to another OpenCode when its own exits", func(w *world) {
		s := w.shop()
		w.say("one")
		other := w.openCode("/src/shop")
		s.o.exit()
		paused := w.next("is paused: OpenCode has exited", "1. one")
		s.got()
		paused.press("Go on")
		s.has("one")
		w.equal("it runs in the other", s.o == other, true)
	})
	scenario(t, "is not left by an old button with tasks that it did not show", func(w *world) {
		s := w.shop()
		w.say("one")
		s.abort()
		old := w.next("is paused")
		s.prompt()
		w.say("two")
		s.abort()
		latest := w.next("is paused", "2. two")
		old.press("Drop all")
		old.becomes("Queue: 2 tasks")
		latest.press("Drop all")
		latest.closes("Dropped from the queue", "1. one\n2. two")
		w.queued()
		s.got()
	})
	scenario(t, "is worked from the keyboard", func(w *world) {
		s := w.shop()
		for _, text := range []string{"one", "two", "three"} {
			w.say(text)
		}
		_, err := w.Stop(w.ctx, s.ID)
		must(w.t, err)
		queue := w.status().Queue
		_, err = w.FrontTask(queue[2].ID)
		must(w.t, err)
		s.got("three")
		_, err = w.CancelTask(queue[0].ID)
		must(w.t, err)
		_, err = w.CancelTask(queue[2].ID)
		w.refused(err, "no longer waits")
		_, err = w.ResumeQueue("nosuch")
		w.refused(err, "no session has the id")
		_, err = w.ResumeQueue("")
		must(w.t, err)
		s.got("three", "two")
	})
	scenario(t, "does not start at midnight what was stopped under a spent budget", func(w *world) {
		w.settings.BudgetDay = 1
		w.Configure(w.settings)
		s := w.shop()
		w.say("one")
		s.spends(2)
		w.say("two")
		w.say("/kiro stop")
		w.wait(25 * time.Hour)
		s.got()
		w.queued("one:paused", "two:paused")
	})
}

func TestSteering(t *testing.T) {
	scenario(t, "goes into the running turn, past the queue", func(w *world) {
		s := w.shop()
		w.say("later")
		w.say("/kiro steer use pnpm")
		w.next("put into the running turn")
		s.has("use pnpm")
		w.queued("later")
	})
	scenario(t, "is a button under a task that waits", func(w *world) {
		s := w.shop()
		w.say("use pnpm")
		ack := w.next("queued")
		ack.press("Tell it now")
		ack.closes("put into the running turn")
		s.has("use pnpm")
	})
	scenario(t, "with no turn is a task", func(w *world) {
		s := w.idleShop()
		w.say("/kiro steer use pnpm")
		w.next("Sent to shop")
		s.has("use pnpm")
	})
}

func TestATimedTask(t *testing.T) {
	scenario(t, "starts at its time, in the session that it was for", func(w *world) {
		shop := w.idleShop()
		at := time.Now().Add(5 * time.Hour)
		w.say("/kiro at " + at.Format("15:04") + " run the tests")
		ack := w.next("⏰ shop · shop work: held until " + at.Format("15:04"))
		blog := w.project("blog")
		w.say("/kiro stop")
		w.restart()
		w.wait(4*time.Hour + 58*time.Minute)
		shop.has()
		w.wait(2 * time.Minute)
		shop.has("run the tests")
		ack.closes("Sent to")
		w.say("next")
		blog.has("next")
	})
	scenario(t, "waits for a turn that runs at its time", func(w *world) {
		s := w.shop()
		w.say("/kiro at 10m one")
		w.say("two")
		w.queued("two", "one:timed")
		w.wait(time.Hour)
		s.has()
		s.got("two", "one")
	})
	scenario(t, "asks if the machine was off at its time", func(w *world) {
		s := w.idleShop()
		w.say("/kiro at 10m one")
		w.crash()
		w.wait(time.Hour)
		w.start()
		stale := w.next("Start it now?\none")
		s.has()
		stale.press("Start")
		s.has("one")
	})
	scenario(t, "whose time can't be read is kept, and does not start by itself", func(w *world) {
		s := w.idleShop()
		w.say("/kiro at 25:00 run the tests")
		asked := w.next("That time can't be read", "run the tests")
		s.got()
		asked.press("Start")
		s.has("run the tests")
	})
}

func TestATaskForEitherOfTwoProjects(t *testing.T) {
	scenario(t, "names its project first, and can be moved while it waits", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		blog.abort()
		w.say("fix the typo")
		ack := w.next("🕓 shop")
		ack.press("Move to blog")
		ack.closes("Moved to blog")
		w.next("📨 blog · Sent to blog work")
		blog.has("fix the typo")
		shop.got()
	})
	scenario(t, "cannot be moved once it has started", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		w.say("fix the typo")
		ack := w.next("🕓 shop")
		shop.finish("Done")
		ack.press("Move to blog")
		shop.has("fix the typo")
		blog.got()
	})
	scenario(t, "cannot be moved after a try that may have reached its session", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		w.say("fix the typo")
		ack := w.next("🕓 shop")
		shop.o.fails("prompt", "fix the typo", errors.New("no reply in time"))
		shop.finish("Done")
		w.next("did not take this task")
		ack.press("Move to blog")
		blog.got()
	})
}
