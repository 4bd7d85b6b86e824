package bridge_test

import (
	"errors"
	"testing"
	"time"

	"kirohook/bridge/state"
)

// crashedShop is a current session whose OpenCode has exited in the middle of a turn, with some tasks behind it.
func (w *world) crashedShop(waiting ...string) *session {
	s := w.shop()
	for _, text := range waiting {
		w.say(text)
	}
	s.o.exit()
	return s
}

func TestAStopHoldsTheTasksThatHaveNotStarted(t *testing.T) {
	scenario(t, "while their project starts", func(w *world) {
		blog := w.code("blog") + "/blog"
		w.say("/kiro open blog")
		w.say("delete the drafts")
		w.say("/kiro stop")
		s := w.openCode(blog).opened()
		s.got()
		w.next("You said stop", "delete the drafts").press("Start")
		s.got("delete the drafts")
	})
	scenario(t, "while their OpenCode is out of reach", func(w *world) {
		s := w.shop()
		w.say("one")
		s.o.disconnect()
		w.wait(time.Minute)
		w.say("/kiro stop")
		s.finish("Done")
		s.o.reconnect()
		s.got()
		w.next("is paused: you said stop", "1. one").press("Go on")
		s.got("one")
	})
	scenario(t, "but not those of another project", func(w *world) {
		code := w.code("blog", "shop")
		w.say("/kiro open blog")
		w.say("for blog")
		w.say("/kiro open shop")
		w.say("/kiro stop")
		w.openCode(code + "/blog").opened().got("for blog")
	})
	scenario(t, "between two tries", func(w *world) {
		s := w.idleShop()
		s.o.fails("prompt", "one", errors.New("HTTP 500"))
		w.say("one")
		w.say("/kiro stop")
		w.wait(3 * time.Second)
		s.o.fails("", "", nil)
		s.got()
		w.next("You said stop", "one").press("Start")
		s.got("one")
	})
}

func TestTheLastChoiceOfAProjectStands(t *testing.T) {
	for how, turn := range map[string]func(*world, *post){
		"use":     func(w *world, _ *post) { w.say("/kiro use shop") },
		"a reply": func(_ *world, report *post) { report.reply("go deeper") },
		"new":     func(w *world, _ *post) { w.say("/kiro new shop") },
	} {
		scenario(t, "by "+how+", when a task for an earlier one starts late", func(w *world) {
			w.shop().finish("ok")
			report, blog := w.next("📋"), w.code("blog")+"/blog"
			w.say("/kiro open blog")
			w.say("for blog")
			turn(w, report)
			w.wait(time.Second)
			late := w.openCode(blog).opened()
			late.got("for blog")
			w.say("for shop")
			late.got("for blog")
		})
	}
	scenario(t, "by new, for a task that comes right behind it after a crash", func(w *world) {
		blog := w.project("blog")
		w.crashedShop()
		w.next("exited in the middle")
		w.slowly("open", func() {
			w.say("/kiro new blog")
			w.say("write a post")
		})
		blog.o.opened().got("write a post")
	})
	scenario(t, "but not for a task that was behind a new session", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		w.slowly("open", func() {
			w.say("/kiro new")
			w.say("for shop")
			w.say("/kiro open blog")
			w.say("for blog")
		})
		shop.o.opened().got("for shop")
		blog.got("for blog")
	})
	scenario(t, "but not for a task that came just before its button", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		w.say("/kiro open")
		list := w.next("Projects")
		w.say("for shop", lingering)
		list.press("blog")
		shop.got("for shop")
		blog.got()
	})
}

func TestACompactionHasItsSessionToItself(t *testing.T) {
	scenario(t, "and does not end a turn that is about to start", func(w *world) {
		s := w.idleShop()
		w.do(func() { s.sluggish = true })
		w.say("one")
		w.say("/kiro compact")
		w.next("the session is working")
	})
	scenario(t, "and a task right behind it waits", func(w *world) {
		s := w.idleShop()
		w.do(func() { s.sluggish = true })
		w.slowly("compact", func() {
			w.say("/kiro compact")
			w.say("one")
		})
		s.has()
		s.ended(state.Turn{Result: state.TurnFinished, Compaction: true})
		s.has("one")
	})
	scenario(t, "unless it fails to start", func(w *world) {
		s := w.idleShop()
		s.o.fails("compact", s.ID, state.ErrRefused)
		w.say("/kiro compact")
		w.say("one")
		s.has("one")
	})
}

func TestASpentBudgetSaysWhatItHolds(t *testing.T) {
	spent := func(w *world, s *session) {
		w.settings.BudgetDay = 1
		w.Configure(w.settings)
		s.spends(2)
	}
	scenario(t, "when a paused queue is told to go on", func(w *world) {
		s := w.shop()
		w.say("one")
		spent(w, s)
		w.say("/kiro stop")
		w.next("is paused: the turn was stopped").press("Go on")
		s.got()
		w.next("budget is spent. The task is stored", "one")
	})
	scenario(t, "when a task's time comes", func(w *world) {
		s := w.shop()
		w.say("/kiro at 10m one")
		spent(w, s)
		s.finish("Done")
		w.wait(10 * time.Minute)
		w.next("budget is spent. The task is stored", "one")
	})
}

func TestAPlanThatCannotStartYetIsKept(t *testing.T) {
	planned := state.Turn{Result: state.TurnFinished, Reply: "Planned", Plan: state.Plan{Command: "start-work", Arguments: "cart"}}
	scenario(t, "until its OpenCode is back", func(w *world) {
		s := w.shop()
		s.ended(planned)
		report := w.next("📋")
		s.o.exit()
		w.wait(time.Minute)
		report.press("Carry out")
		w.openCode("/src/shop")
		s.got("cart")
	})
	scenario(t, "until the budget allows it", func(w *world) {
		w.settings.BudgetDay = 1
		w.Configure(w.settings)
		s := w.shop()
		s.spends(2)
		s.ended(planned)
		w.next("📋").press("Carry out")
		w.queued("/start-work cart:" + string(state.OverBudget))
	})
}

func TestAnEditOfATimedTask(t *testing.T) {
	scenario(t, "changes its words, and keeps its time", func(w *world) {
		s := w.idleShop()
		sent := w.say("/kiro at 10m clean src")
		w.wait(5 * time.Minute)
		w.say("/kiro at 10m clean tmp", editOf(sent))
		w.say("/kiro at 10m clean tmp", editOf(sent))
		w.wait(5 * time.Minute)
		s.got("clean tmp")
		w.sent("now reads: clean tmp", 1)
		w.say("/kiro at 10m clean all", editOf(sent))
		s.got("clean tmp")
	})
	scenario(t, "changes its time, or mends one that could not be read", func(w *world) {
		s := w.idleShop()
		sent := w.say("/kiro at 25:00 one")
		w.say("/kiro at 10m one", editOf(sent))
		ack := w.next("held until")
		blog := w.project("blog")
		w.say("/kiro at 1h one", editOf(sent))
		ack.closes("Task dropped")
		w.next("shop work: held until", "in 1h")
		w.say("for blog")
		blog.got("for blog")
		w.wait(50 * time.Minute)
		s.got()
		w.wait(10 * time.Minute)
		s.got("one")
		w.queued()
	})
	scenario(t, "does not end its pause", func(w *world) {
		s := w.shop()
		sent := w.say("/kiro at 1m one")
		w.wait(2 * time.Minute)
		s.abort()
		w.say("/kiro at 5m two", editOf(sent))
		w.wait(10 * time.Minute)
		w.queued("two:paused")
	})
}

func TestAnOldSessionThatIsResumed(t *testing.T) {
	scenario(t, "takes the task that waited for it", func(w *world) {
		s := w.idleShop()
		s.o.exit()
		w.wait(time.Minute)
		w.do(func() { s.old = true })
		w.say("/kiro open shop")
		w.say("go on")
		w.openCode("/src/shop")
		s.got("go on")
	})
}

func TestACrashWithAQueue(t *testing.T) {
	const carryOn = "OpenCode exited in the middle of your last task. Check how far it got, and carry on from there."
	scenario(t, "Start, Carry on and Go on, with a restart before each", func(w *world) {
		s := w.crashedShop("one", "two")
		crash, paused := w.next("exited in the middle"), w.next("is paused")
		w.restart()
		crash.press("Start OpenCode")
		w.restart()
		w.openCode("/src/shop")
		back := w.next("cut short")
		w.restart()
		back.press("Carry on")
		w.restart()
		paused.press("Go on")
		s.got(carryOn, "one", "two")
	})
	scenario(t, "Go on before Start, with another project running", func(w *world) {
		blog := w.project("blog")
		s := w.crashedShop("one", "two")
		crash, paused := w.next("exited in the middle"), w.next("is paused")
		paused.press("Go on")
		crash.press("Start OpenCode")
		w.openCode("/src/shop")
		s.got("one", "two")
		blog.got()
	})
}

func TestAReplyToATaskThatWaitsFollowsIt(t *testing.T) {
	scenario(t, "after the person has moved on", func(w *world) {
		shop := w.shop()
		first := w.say("one")
		blog := w.project("blog")
		w.say("two", replyingTo(first))
		shop.got("one", "two")
		blog.got()
	})
}
