package bridge_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestFirstAnswerWins(t *testing.T) {
	scenario(t, "a rejection's words repeat no token", func(w *world) {
		const botSecret = "staple-paper-clip"
		w.set(func(s *config.Settings) { s.TelegramToken = "123:" + botSecret })
		r, card := w.shop().carded("make one")
		_, err := w.Answer(w.ctx, r.id(), state.Answer{Decision: state.Reject, Message: "not " + token + " or " + botSecret})
		must(w.t, err)
		card.closes("not ••• or •••")
	})
	scenario(t, "a press runs the command and closes the card", func(w *world) {
		r, card := w.shop().carded("make")
		w.equal("the card is silent", card.Silent, false)
		card.press("RUN")
		w.equal("the decision, with no time passed", r.decision, state.Once)
		card.closes("✅ You approved: make")
		w.equal("who answered", r.shown().Answer.By, "Lin")
	})
	scenario(t, "a typed answer gets the outcome as a reply, in Chinese", func(w *world) {
		w.set(func(s *config.Settings) { s.Lang = "zh" })
		_, card := w.shop().carded("make")
		in := w.say("「ｒｕｎ」。")
		w.equal("what the outcome replies to", w.next("✅ 你已批准执行：make\n\n继续执行中...").ReplyTo, in.Message)
		card.closes("✅ 你已批准执行：make")
	})
	scenario(t, "the keyboard came first", func(w *world) {
		r, card := w.shop().carded("make")
		w.equal("the verdict", w.keyboard(r, state.Reject).Text, "Rejected.")
		card.press("RUN")
		w.next("already settled", "Rejected: make", "in the dashboard")
		card.closes("🚫 Rejected: make", "in the dashboard")
		w.equal("the count of replies", len(r.replies), 1)
	})
	scenario(t, "the chat came first", func(w *world) {
		r, card := w.shop().carded("make")
		card.press("RUN")
		w.equal("the verdict", w.keyboard(r, state.Reject).Text, "Already approved. Answered in the chat by Lin.")
	})
	scenario(t, "a stored answer is not replaced", func(w *world) {
		r, card := w.shop().carded("make")
		r.o.disconnect()
		w.keyboard(r, state.Reject)
		card.press("RUN")
		card.reply("RUN")
		w.equal("a second key is late", w.keyboard(r, state.Once).Late, true)
		r.o.reconnect()
		r.ends(state.Reject)
	})
	scenario(t, "OpenCode's own dialog came first", func(w *world) {
		r, card := w.shop().carded("make")
		r.dialog(state.Once)
		card.closes("✅ Approved: make", "in OpenCode")
	})
	scenario(t, "a reply that changes nothing is not an approval", func(w *world) {
		r, card := w.shop().carded("make")
		w.do(func() { r.o.deaf = true })
		card.press("RUN")
		w.next("had no effect")
		w.equal("the outcome", r.shown().Outcome, state.Outcome(""))
		w.equal("the verdict", strings.Contains(w.keyboard(r, state.Once).Text, "had no effect"), true)
		w.do(func() { r.o.deaf = false })
		card.press("RUN")
		card.closes("You approved")
	})
	scenario(t, "an answer that OpenCode keeps failing holds up no other", func(w *world) {
		s := w.shop()
		_, first := s.carded("make one")
		r, second := s.carded("make two")
		s.o.fails("reply", "make one", errors.New("500 Internal Server Error"))
		first.press("RUN")
		w.wait(time.Second)
		second.press("RUN")
		r.ends(state.Once)
		w.next("had no effect", "make one")
	})
	scenario(t, "a rejection's words reach the agent", func(w *world) {
		r, card := w.shop().carded("npm i")
		card.reply("REJECT use pnpm")
		r.ends(state.Reject)
		w.equal("the words", r.replies[0].Message, "use pnpm")
		r.s.got()
	})
	scenario(t, "a subagent's request goes under its parent's name", func(w *world) {
		r := w.shop().subagent().request(state.Request{Kind: state.KindEdit, Command: "edit a.go", Diff: "-old\n+new"})
		w.next("🔴 RUN: edit a.go", "-old\n+new", "shop · shop work").press("RUN")
		r.ends(state.Once)
	})
}

func (o *openCode) fails(call, subject string, err error) {
	o.w.do(func() {
		o.refuse = func(c, s string) error {
			if c == call && s == subject {
				return err
			}
			return nil
		}
	})
}

func TestOnlyAnAllowedPersonApproves(t *testing.T) {
	for name, how := range map[string]manner{"a stranger": byStranger, "an edit": edited, "a forward": forwarded, "an anonymous admin": anonymous, "another chat": elsewhere} {
		scenario(t, name, func(w *world) {
			r, card := w.shop().carded("make")
			w.say("RUN", how)
			w.say("RUN "+r.id(), how)
			card.reply("RUN", how)
			w.say("/kiro stop", how)
			r.untouched()
			w.equal("it is still open", r.open(), true)
			r.s.got()
		})
	}
	scenario(t, "a stranger's press and task", func(w *world) {
		r, card := w.shop().carded("make")
		card.press("RUN", byStranger)
		w.equal("the toast", w.chat.toast, "You are not allowed to do this")
		w.say("delete it all", byStranger)
		r.untouched()
		r.s.got()
	})
	scenario(t, "with no allowed user, nobody", func(w *world) {
		w.set(func(s *config.Settings) { s.AllowedUsers = nil })
		r, card := w.shop().carded("make")
		card.press("RUN")
		w.say("a task")
		r.untouched()
		r.s.got()
		w.equal("the warning", w.link("users").Health, state.Limited)
	})
	scenario(t, "silence", func(w *world) {
		r, _ := w.shop().carded("make")
		w.wait(48 * time.Hour)
		r.untouched()
		w.equal("the count waiting", len(w.status().Pending), 1)
	})
}

func TestThePersonSeesWhatWillRun(t *testing.T) {
	scenario(t, "markup and hidden characters stay visible text", func(w *world) {
		w.shop().ask("echo <b>hi</b> \u202e >out")
		w.next("echo <b>hi</b> ⟨U+202E⟩ >out")
	})
	scenario(t, "all of a long command comes before it can be approved", func(w *world) {
		w.refuse(func(m state.Message) error {
			if strings.Contains(m.HTML, "THE-END") {
				return errors.New("502 Bad Gateway")
			}
			return nil
		})
		r := w.shop().ask("echo " + strings.Repeat("word ", 1000) + "THE-END")
		w.next("in full").reply("RUN")
		w.say("RUN " + r.id())
		r.untouched()
		w.sent("🔴", 0)
		w.refuse(nil)
		end, card := w.next("THE-END"), w.next("🔴 RUN: echo word", "Too long")
		w.equal("the end comes first", end.id < card.id, true)
		card.press("RUN")
		r.ends(state.Once)
	})
	scenario(t, "what cannot be shown can only be rejected", func(w *world) {
		r := w.shop().request(state.Request{Kind: state.KindBash, Command: "make", Unseen: "it is too large"})
		card := w.next("🔴")
		card.reply("RUN")
		w.next("Not approved")
		_, err := w.Answer(w.ctx, r.id(), state.Answer{Decision: state.Once})
		w.refused(err, "cannot be shown whole")
		card.press("REJECT")
		r.ends(state.Reject)
	})
}
