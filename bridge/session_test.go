package bridge_test

import (
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// together plays what people send while the bridge cannot be reached, so that it
// has all of it before any OpenCode has any.
func (w *world) together(sending func()) {
	w.outage(true)
	sending()
	for _, o := range w.openCodes {
		o.disconnect()
	}
	w.outage(false)
	for _, o := range w.openCodes {
		o.reconnect()
		w.wait(time.Second)
	}
}

func TestWhichSession(t *testing.T) {
	scenario(t, "the last that was given a task, whatever the agents put out", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		shop.carded("make")
		shop.subagent().prompt()
		shop.finish("done")
		w.restart()
		w.say("next")
		w.next("blog · blog work: queued")
		blog.got("next")
		shop.prompt()
		w.say("again")
		shop.got("again")
	})
	scenario(t, "one that is given a task at the keyboard, after a task that OpenCode did not echo", func(w *world) {
		shop := w.idleShop()
		w.do(func() { shop.echoless = true })
		w.say("one")
		shop.got("one")
		w.project("blog")
		w.wait(2 * time.Minute)
		shop.prompt()
		w.say("two")
		shop.got("one", "two")
	})
	scenario(t, "that of the message replied to, which becomes current", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		shop.finish("done")
		w.next("📋").reply("one")
		w.say("two")
		shop.got("one", "two")
		blog.got()
	})
	scenario(t, "a reply and the task after it, arriving at once", func(w *world) {
		shop, _ := w.shop(), w.project("blog")
		shop.finish("done")
		report := w.next("📋")
		w.together(func() { report.reply("one"); w.say("two") })
		shop.got("one", "two")
	})
	scenario(t, "a new session and its task, arriving at once", func(w *world) {
		old := w.shop()
		w.together(func() { w.say("/kiro new"); w.say("one"); w.say("two") })
		old.o.opened().got("one", "two")
		old.got()
	})
	scenario(t, "a task that starts late does not undo a later choice", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		w.together(func() { w.say("one"); w.say("/kiro use shop") })
		w.say("two")
		blog.got("one")
		shop.got("two")
	})
	scenario(t, "a reply about a deleted session stays in its project", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		shop.finish("done")
		report := w.next("📋")
		shop.remove()
		report.reply("drop the tables")
		blog.got()
		shop.o.opened().got("drop the tables")
	})
	scenario(t, "with none, a new one in the only OpenCode", func(w *world) {
		o := w.openCode("/src/shop")
		unused := o.session("old")
		w.say("one")
		w.say("two")
		o.opened().got("one", "two")
		unused.got()
	})
	scenario(t, "with none and several OpenCodes, the chat is asked", func(w *world) {
		shop, blog := w.openCode("/src/shop"), w.openCode("/src/blog")
		w.say("one")
		where := w.next("Which one is this for?")
		w.restart()
		where.press("shop")
		where.press("blog")
		w.next("no longer works")
		shop.opened().got("one")
		w.equal("a session was opened in the other", blog.lastOpened != nil, false)
	})
	scenario(t, "with none and several projects in one OpenCode, too", func(w *world) {
		o := w.openCode("")
		w.do(func() { o.projects = []string{"/src/blog", "/src/shop"} })
		w.say("one")
		where := w.next("Which one is this for?")
		w.restart()
		where.press("shop")
		o.opened().got("one")
		w.equal("its folder", o.opened().Directory, "/src/shop")
		w.equal("it counts as a second try", o.opened().prompts[0].Again, false)
	})
	scenario(t, "that of a message whose reply overtakes the result of its sending", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		w.do(func() { w.chat.lag = time.Second })
		shop.finish("done")
		w.next("📋").reply("one")
		shop.got("one")
		blog.got()
	})
	scenario(t, "through the OpenCode that owns it, of two in one folder", func(w *world) {
		s := w.shop()
		first := s.o
		s.finish("done")
		w.openCode("/src/shop")
		w.say("one")
		s.got("one")
		w.equal("it stayed with its owner", s.o == first, true)
	})
	scenario(t, "through no other while its owner has only lost its connection", func(w *world) {
		s := w.shop()
		s.o.disconnect()
		w.openCode("/src/shop")
		w.wait(time.Minute)
		w.say("one")
		s.got()
		s.o.reconnect()
		s.got("one")
	})
	scenario(t, "a reply waits for its own project's OpenCode", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		shop.finish("done")
		report := w.next("📋")
		shop.o.exit()
		w.wait(time.Minute)
		report.reply("one")
		w.next("The task is stored")
		w.openCode("/src/shop")
		shop.got("one")
		blog.got()
	})
	scenario(t, "an OpenCode that serves every folder takes over a project", func(w *world) {
		shop := w.shop()
		shop.finish("done")
		report := w.next("📋")
		shop.o.exit()
		w.wait(time.Minute)
		w.openCode("")
		report.reply("one")
		shop.got("one")
	})
	scenario(t, "that of the topic", func(w *world) {
		w.set(func(s *config.Settings) { s.Topics = true })
		shop, blog := w.shop(), w.project("blog")
		_, card := shop.carded("make")
		w.say("one", inTopic(card.To.Topic))
		shop.got("one")
		blog.got()
	})
	scenario(t, "send chooses by working folder", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		_, err := w.Send(w.ctx, state.Task{Text: "one", Directory: "/src/shop/cart"})
		must(w.t, err)
		_, err = w.Send(w.ctx, state.Task{Text: "lost", Directory: "/src/shopping"})
		w.refused(err, "no OpenCode works in /src/shopping")
		w.say("two")
		shop.got("one", "two")
		blog.got()
	})
}
