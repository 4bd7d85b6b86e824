package bridge_test

import (
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestConventions(t *testing.T) {
	scenario(t, "RUN is green and REJECT is red", func(w *world) {
		_, card := w.shop().carded("make")
		w.equal("the styles", []string{card.Buttons[0][0].Style, card.Buttons[0][1].Style}, []string{"success", "danger"})
	})
	scenario(t, "pending sends a card that the desk delay holds back", func(w *world) {
		w.set(func(s *config.Settings) { s.DeskDelay = time.Hour })
		w.atDesk.Store(true)
		w.shop().ask("make")
		w.sent("🔴", 0)
		w.say("/kiro pending")
		w.sent("🔴 RUN: make", 1)
	})
}

func TestReminderButtons(t *testing.T) {
	reminded := func(name string, story func(*world, *session)) {
		scenario(t, name, func(w *world) {
			w.set(func(s *config.Settings) { s.Remind = time.Minute })
			story(w, w.shop())
		})
	}
	reminded("they answer for an allowed person, and the outcome is told in full once", func(w *world, s *session) {
		r, card := s.carded("make")
		reminder := w.next("⏰", "make", "Risk: ")
		reminder.press("RUN", byStranger)
		r.untouched()
		reminder.press("RUN")
		r.ends(state.Once)
		card.closes("You approved: make", "Continuing")
		reminder.closes("You approved")
		w.equal("the reminder", reminder.text, "✅ You approved: make")
	})
	reminded("they go when the request settles elsewhere, after a restart too", func(w *world, s *session) {
		r, _ := s.carded("make")
		reminder := w.next("⏰")
		w.restart()
		w.keyboard(r, state.Reject)
		reminder.closes("Rejected")
	})
	withCheckpoints(t, "they approve nothing once more is at stake", func(w *world, p tree) {
		w.set(func(s *config.Settings) { s.Remind = time.Minute })
		p.prompt()
		r := p.shell("rm -rf data")
		reminder := w.next("⏰", "Its card has more")
		p.write("data/more.csv", "new")
		reminder.press("RUN")
		reminder.closes("Not run, since more is at stake")
		w.next("Asked again")
		reminder.press("RUN")
		w.next("Answer its newest card")
		r.untouched()
	})
	reminded("a command that is cut short points to its card", func(w *world, s *session) {
		s.ask("echo " + strings.Repeat("long ", 200))
		card := w.next("🔴")
		w.equal("what it replies to", w.next("⏰", "Its card has more").ReplyTo, card.id)
	})
}

func TestACardGivesAHighRisksReasonOnce(t *testing.T) {
	for lang, texts := range map[string][2]string{"en": {"Not covered: high risk", "deletes whole folders"}, "zh": {"未自动放行: 高风险", "永久删除整个目录"}} {
		scenario(t, lang, func(w *world) {
			w.set(func(s *config.Settings) { s.Lang = lang })
			w.working().ask("rm -rf build")
			w.equal("the count of the reason", strings.Count(w.next("🔴", texts[0]).text, texts[1]), 1)
		})
	}
}
