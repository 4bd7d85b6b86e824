package bridge_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// newBot replaces the chat with that of another bot, whose messages are numbered from 1 again.
func (w *world) newBot(change func()) {
	w.outage(true)
	w.wait(time.Second)
	w.do(func() { w.chat.posts = nil; w.chat.lastID.Store(0) })
	change()
	w.outage(false)
}

func TestAMessagesIDBelongsToItsBot(t *testing.T) {
	own := func(token string) func(*world) {
		return func(w *world) { w.set(func(s *config.Settings) { s.TelegramToken = token }) }
	}
	gateways := func(bot int64) func(*world) {
		return func(w *world) { own("")(w); w.do(func() { w.chat.bot = bot; w.ring() }) }
	}
	for name, bots := range map[string][2]func(*world){
		"another token":                          {own("11:first"), own("22:second")},
		"another bot behind the gateway":         {gateways(11), gateways(22)},
		"from a gateway that names no bot":       {gateways(0), own("22:second")},
		"to a gateway that names no bot":         {own("11:first"), gateways(0)},
		"another token while the bridge is down": {own("11:first"), func(w *world) { w.crash(); w.settings.TelegramToken = "22:second"; w.start() }},
	} {
		scenario(t, name, func(w *world) {
			bots[0](w)
			shop, blog := w.shop(), w.project("blog")
			a, old := shop.carded("make a")
			var b *request
			w.newBot(func() { b = blog.ask("make b"); bots[1](w) })
			cardB, cardA := w.next("make b"), w.next("make a")
			w.equal("the id of B's card", cardB.id, old.id)
			w.keyboard(a, state.Once)
			cardA.closes("Approved: make a")
			w.wait(time.Minute)
			w.equal("B's card", cardB.text, cardB.first)
			cardB.reply("RUN")
			b.ends(state.Once)
		})
	}
	scenario(t, "a task that was set aside is offered again by the new bot", func(w *world) {
		own("11:first")(w)
		shop := w.openCode("/src/shop")
		w.openCode("/src/blog")
		w.say("tidy up")
		w.next("Which one is this for?")
		w.newBot(func() { own("22:second")(w) })
		w.next("Which one is this for?").press("shop")
		shop.opened().got("tidy up")
		w.restart()
		w.sent("Which one is this for?", 1)
	})
	scenario(t, "so is one that did not come from the chat", func(w *world) {
		own("11:first")(w)
		s := w.shop()
		_, err := w.Send(w.ctx, state.Task{Text: "one", Session: s.ID})
		must(w.t, err)
		s.o.fails("prompt", "one", state.ErrRefused)
		s.finish("Done")
		w.next("did not take this task")
		w.restart()
		w.sent("Start it now?", 0)
		s.o.fails("", "", nil)
		w.newBot(func() { own("22:second")(w) })
		w.next("Start it now?\none").press("Start")
		s.has("one")
	})
	for name, started := range map[string]bool{"while it waits": false, "once it has started": true} {
		scenario(t, "a task that is offered again does not own the new bot's message of its old id, "+name, func(w *world) {
			own("11:first")(w)
			shop := w.openCode("/src/shop")
			blog := w.openCode("/src/blog")
			old := w.say("tidy up")
			w.next("Which one is this for?")
			w.newBot(func() { w.chat.lastID.Store(old.Message + 10); own("22:second")(w) })
			again := w.next("Which one is this for?")
			w.do(func() { w.chat.lastID.Store(old.Message - 1) })
			posts := blog.session("posts")
			posts.finish("Written")
			report := w.next("Written")
			w.equal("the report's id", report.id, old.Message)
			if started {
				again.press("shop")
				shop.opened().got("tidy up")
			}
			report.reply("publish it")
			posts.got("publish it")
		})
	}
	scenario(t, "a paused queue is offered again by the new bot", func(w *world) {
		own("11:first")(w)
		s := w.shop()
		w.say("one")
		w.say("two")
		s.abort()
		w.next("is paused")
		w.newBot(func() { own("22:second")(w) })
		again := w.next("is paused", "1. one\n2. two")
		w.restart()
		w.sent("is paused", 1)
		again.press("Go on")
		s.got("one", "two")
	})
	scenario(t, "a reply does not answer the old bot's message of the same id", func(w *world) {
		own("11:first")(w)
		r, old := w.shop().carded("make")
		w.newBot(func() { w.chat.lastID.Store(old.id); own("22:second")(w) })
		w.next("🔴")
		w.say("RUN", func(in *state.Inbound) { in.ReplyTo = old.id })
		w.next("Which one?")
		r.untouched()
	})
	scenario(t, "an edit for the old bot is not sent before the gateway has named its new one", func(w *world) {
		gateways(11)(w)
		r, old := w.shop().carded("make")
		w.outage(true)
		w.keyboard(r, state.Once)
		r.ends(state.Once)
		w.crash()
		namesake := &post{w: w, id: old.id, text: "the new bot's own"}
		w.chat.posts, w.chat.bot, w.chat.down, w.chat.firstPoll = []*post{namesake}, 22, false, time.Second
		w.start()
		w.wait(time.Minute)
		w.equal("the new bot's message of the same id", namesake.text, "the new bot's own")
	})
	scenario(t, "a long command that the old bot began is sent whole by the new", func(w *world) {
		own("11:first")(w)
		w.refuse(func(m state.Message) error {
			if strings.Contains(m.HTML, "THE-END") {
				return errors.New("502 Bad Gateway")
			}
			return nil
		})
		w.shop().ask("echo " + strings.Repeat("word ", 1000) + "THE-END")
		w.next("in full")
		w.newBot(func() { w.refuse(nil); own("22:second")(w) })
		w.equal("the first part comes first", w.next("in full").id < w.next("THE-END").id, true)
		w.sent("🔴", 1)
	})
	scenario(t, "a long command that the old bot never began is sent once", func(w *world) {
		own("11:first")(w)
		shop := w.shop()
		w.newBot(func() { shop.ask("echo " + strings.Repeat("word ", 1000) + "THE-END"); own("22:second")(w) })
		w.sent("🔴", 1)
		w.equal("the first message is repeated", w.chat.posts[0].first == w.chat.posts[1].first, false)
	})
	scenario(t, "a request that opens again gets a card from the new bot", func(w *world) {
		own("11:first")(w)
		r, card := w.shop().carded("make")
		r.o.disconnect()
		card.press("RUN")
		w.newBot(func() { own("22:second")(w) })
		w.do(func() { r.o.deaf = true })
		r.o.reconnect()
		again := w.next("🔴 RUN: make")
		w.do(func() { r.o.deaf = false })
		again.press("RUN")
		r.ends(state.Once)
	})
	scenario(t, "the same bot keeps its cards, with a new secret or once its gateway names it", func(w *world) {
		r, card := w.shop().carded("make")
		gateways(11)(w)
		own("11:first")(w)
		own("11:renewed")(w)
		w.keyboard(r, state.Once)
		card.closes("Approved")
		w.sent("", 1)
	})
}

func TestARequestsIDBelongsToItsAgent(t *testing.T) {
	scenario(t, "two agents use the same one", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		one, first := shop.carded("make one")
		w.serial--
		two, second := blog.carded("make two")
		w.equal("OpenCode's id", two.Source, one.Source)
		_, err := w.Answer(w.ctx, one.Source, state.Answer{Decision: state.Once})
		w.refused(err, "give the short id")
		two.dialog(state.Reject)
		second.closes("Rejected: make two")
		w.equal("the first's outcome", one.shown().Outcome, state.Outcome(""))
		first.press("RUN")
		one.ends(state.Once)
		first.closes("You approved: make one")
	})
	scenario(t, "OpenCode's own id answers a request that alone has it", func(w *world) {
		r, _ := w.shop().carded("make")
		_, err := w.Answer(w.ctx, r.Source, state.Answer{Decision: state.Once})
		must(w.t, err)
		r.ends(state.Once)
	})
}
