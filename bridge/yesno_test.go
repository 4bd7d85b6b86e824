package bridge_test

import (
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func asSticker(in *state.Inbound) { in.Kind = state.Sticker }

func TestYesAndNo(t *testing.T) {
	for _, word := range []string{"好", "同意", "ok", "👍🏽"} {
		scenario(t, "a bare "+word+" brings the card back, and approves as a reply to it", func(w *world) {
			r, _ := w.shop().carded("make")
			w.say(word)
			again := w.next("🔴 RUN: make")
			r.untouched()
			again.reply(word)
			r.ends(state.Once)
			r.s.got()
		})
		scenario(t, word+" approves no high risk", func(w *world) {
			r, card := w.shop().carded("rm -rf build")
			card.reply(word)
			w.next("high risk", "RUN "+r.id())
			r.untouched()
			card.reply("RUN")
			r.ends(state.Once)
			r.s.got()
		})
	}
	for _, word := range []string{"拒绝", "不要", "No.", "👎"} {
		scenario(t, "a bare "+word+" rejects the only request", func(w *world) {
			r, _ := w.shop().carded("rm -rf build")
			w.say(word)
			r.ends(state.Reject)
			r.s.got()
		})
	}
	scenario(t, "with two requests a no must name one", func(w *world) {
		s := w.shop()
		first, _ := s.carded("make one")
		second, card := w.project("blog").carded("make two")
		w.say("不要")
		w.next("Which one?")
		w.say("REJECT use pnpm")
		w.next("Which one?")
		card.reply("不要")
		second.ends(state.Reject)
		first.untouched()
		s.got()
		second.s.got()
	})
	scenario(t, "a no does not answer a card that has only just come", func(w *world) {
		r := w.shop().ask("make")
		w.next("🔴")
		w.say("no")
		w.next("Which one?")
		r.untouched()
	})
	scenario(t, "a reply to a message of another chat is no bare answer", func(w *world) {
		r, _ := w.shop().carded("make")
		for _, word := range []string{"RUN", "no"} {
			w.say(word, quoting(state.Quote{Text: "🔴 RUN: ls", Author: "Kiro", Part: true}))
			w.next("Which one?")
		}
		r.untouched()
	})
	scenario(t, "a thumb's sticker counts, and no other", func(w *world) {
		r, card := w.shop().carded("make")
		card.reply("👌", asSticker)
		w.next("This kind of message")
		r.untouched()
		card.reply("👍", asSticker)
		r.ends(state.Once)
		w.next("You approved")
		r.s.got()
	})
	scenario(t, "a yes approves only under the card itself", func(w *world) {
		w.set(func(s *config.Settings) { s.Remind = time.Minute })
		r, _ := w.shop().carded("make")
		w.next("Still waiting").reply("ok")
		w.next("Nothing is answered yet").reply("ok")
		w.next("Nothing is answered yet")
		r.untouched()
		r.s.got()
	})
	scenario(t, "a yes under a settled card answers no other", func(w *world) {
		s := w.shop()
		first, card := s.carded("make one")
		w.keyboard(first, state.Once)
		w.wait(time.Minute)
		second, _ := s.carded("make two")
		card.reply("ok")
		w.next("already settled")
		second.untouched()
		s.got()
	})
	scenario(t, "a yes that was on its way when the request settled is no task", func(w *world) {
		r, _ := w.shop().carded("make")
		w.outage(true)
		w.say("好")
		w.wait(2 * time.Second)
		w.keyboard(r, state.Reject)
		w.outage(false)
		w.next("No request is waiting")
		r.s.got()
	})
	for name, how := range map[string]manner{"a stranger": byStranger, "an edit": edited, "a forward": forwarded, "an anonymous admin": anonymous} {
		scenario(t, "the yes of "+name, func(w *world) {
			r, card := w.shop().carded("make")
			card.reply("ok", how)
			card.reply("👍", how, asSticker)
			w.say("no", how)
			r.untouched()
			r.s.got()
		})
	}
	scenario(t, "under a report it is a task, whatever waits", func(w *world) {
		blog := w.project("blog")
		blog.finish("Shall I publish it?")
		report := w.next("📋")
		r, _ := w.shop().carded("make")
		report.reply("不要")
		blog.got("不要")
		r.untouched()
	})
	scenario(t, "with nothing waiting it is a task", func(w *world) {
		s := w.shop()
		w.say("好")
		s.got("好")
	})
	scenario(t, "so is a sentence that starts with reject", func(w *world) {
		s := w.shop()
		w.say("reject empty names")
		s.got("reject empty names")
	})
	for _, text := range []string{"REJECT 改用 pnpm", "拒绝，改用 pnpm"} {
		scenario(t, text+" needs no reply", func(w *world) {
			r, _ := w.shop().carded("npm i")
			w.say(text)
			r.ends(state.Reject)
			w.equal("the words", r.replies[0].Message, "改用 pnpm")
			r.s.got()
		})
	}
	for _, text := range []string{"/kiro pending", "ok"} {
		scenario(t, text+" ends desk_delay", func(w *world) {
			w.set(func(s *config.Settings) { s.DeskDelay = time.Hour })
			w.atDesk.Store(true)
			w.shop().ask("make")
			w.say(text)
			w.sent("🔴 RUN: make", 1)
		})
	}
}

func TestAnOptionsText(t *testing.T) {
	store := state.Question{Text: "Which store?", Options: []state.Option{{Label: "Postgres"}, {Label: "No"}, {Label: "Reject all"}, {Label: "Run"}}}
	for _, option := range store.Options {
		scenario(t, option.Label+" answers the only open question", func(w *world) {
			r := w.shop().question(store)
			w.next("Which store?")
			w.wait(3 * time.Second)
			w.say(strings.ToLower(option.Label))
			r.ends(state.Once)
			w.equal("the choices", r.replies[0].Choices, [][]string{{option.Label}})
			r.s.got()
		})
	}
	scenario(t, "beside another request it answers neither, and is no task", func(w *world) {
		s := w.shop()
		question := s.question(store)
		command, _ := s.carded("make")
		w.say("Run")
		w.next("Nothing is answered yet")
		question.untouched()
		command.untouched()
		s.got()
	})
}
