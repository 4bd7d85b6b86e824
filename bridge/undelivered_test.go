package bridge_test

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// pages is the size of the database, with its journal folded in.
func (w *world) pages() (bytes int) {
	db, err := sql.Open("sqlite", w.path)
	must(w.t, err)
	defer db.Close()
	must(w.t, db.QueryRow("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&bytes))
	return bytes
}

func (w *world) trouble() int {
	summary, err := w.Summary()
	must(w.t, err)
	return summary.Trouble
}

func refusing(text string) func(state.Message) error {
	return func(m state.Message) error {
		if strings.HasPrefix(m.HTML, text) {
			return &state.Fault{Trouble: state.Refused, Cause: "Bad Request"}
		}
		return nil
	}
}

func TestThePersonIsServedFirst(t *testing.T) {
	for how, answer := range map[string]func(*post){"pressed": func(p *post) { p.press("RUN") }, "typed": func(p *post) { p.reply("RUN") }} {
		for _, pause := range []time.Duration{0, time.Second, 2 * time.Second} {
			scenario(t, fmt.Sprintf("a report follows 24 answers that were %s after %s", how, pause), func(w *world) {
				s := w.shop()
				var cards []*post
				for i := range 24 {
					r := s.ask(fmt.Sprintf("make step%d.", i))
					cards = append(cards, w.next("🔴 RUN: "+r.Command))
					w.wait(pause)
					answer(cards[i])
					r.ends(state.Once)
				}
				ended := w.now()
				s.finish("All done")
				if late := w.next("📋").at.Sub(ended); late > 5*time.Second {
					w.fail("the report came after %s", late)
				}
				w.wait(5 * time.Minute)
				for _, card := range cards {
					card.closes("You approved")
				}
				for i, at := range w.chat.calls[20:] {
					w.equal("a minute has at most 20 calls", at.Sub(w.chat.calls[i]) >= time.Minute, true)
				}
			})
		}
	}
	withCheckpoints(t, "a long upload makes way for a card, and then goes", func(w *world, p tree) {
		w.do(func() { w.chat.hang = func(m state.Message) bool { return m.File != nil } })
		w.say("/kiro get main.go")
		w.wait(10 * time.Second)
		w.do(func() { w.chat.hang = nil })
		asked := w.now()
		p.ask("make")
		w.equal("the card is prompt", w.next("🔴").at.Sub(asked) <= 3*time.Second, true)
		w.sent("package main", 1)
	})
}

func TestAnOutageStoresEachReportOnce(t *testing.T) {
	scenario(t, "and keeps it past the retention", func(w *world) {
		w.set(func(s *config.Settings) { s.Retention = time.Hour })
		w.outage(true)
		before := w.pages()
		var texts []string
		for i := range 160 {
			texts = append(texts, fmt.Sprintf("report %d.", i))
			w.notify(state.Notice{Format: state.PhaseComplete, Content: texts[i] + strings.Repeat(" word", 400)})
			w.wait(20 * time.Second)
		}
		if grown := w.pages() - before; grown > 3*160*2000 {
			w.fail("320 KB of reports took %d KB", grown/1000)
		}
		w.wait(2 * time.Hour)
		w.restart()
		w.outage(false)
		w.next(append(texts, "160 reports")...)
		w.sent("", 1)
	})
}

func TestWhatWasNotDelivered(t *testing.T) {
	large := func(s *session) *request { return s.ask("echo " + strings.Repeat("long ", 5000)) }
	scenario(t, "a request whose file is refused gets a card that says so, and can only reject", func(w *world) {
		w.refuse(refusingFiles)
		r := large(w.shop())
		stub := w.next("🔴 RUN: echo long", "could not be sent whole", "not enough rights")
		w.equal("its buttons", stub.labels(), []string{"🚫 REJECT"})
		w.wait(3 * time.Second)
		w.say("RUN")
		stub.reply("RUN")
		r.untouched()
		w.equal("the trouble", w.trouble(), 1)
		stub.press("REJECT")
		r.ends(state.Reject)
		stub.closes("You rejected")
		w.equal("the trouble once it is settled", w.trouble(), 0)
	})
	scenario(t, "a second RUN under it approves no more than the first", func(w *world) {
		w.refuse(func(m state.Message) error {
			if strings.Contains(m.HTML, "Reply") {
				return &state.Fault{Trouble: state.Refused, Cause: "Bad Request"}
			}
			return nil
		})
		r := w.shop().ask("make")
		stub := w.next("could not be sent whole")
		w.outage(true)
		stub.reply("RUN")
		stub.reply("RUN")
		w.outage(false)
		w.sent("Not approved", 2)
		r.untouched()
	})
	scenario(t, "a request whose file keeps failing gets such a card too, and its own follows", func(w *world) {
		w.refuse(func(m state.Message) error {
			if m.File != nil {
				return &state.Fault{Cause: "Telegram did not answer in time"}
			}
			return nil
		})
		r := large(w.shop())
		w.sent("could not be sent whole", 1)
		w.refuse(nil)
		w.next("🔴", "Reply").press("RUN")
		r.ends(state.Once)
	})
	scenario(t, "failures stay in view among many messages, until they are dealt with", func(w *world) {
		w.set(func(s *config.Settings) { s.Chat.Chat, s.Retention = owner, time.Hour })
		w.refuse(refusing("❌ ERROR: lost"))
		for i := range 300 {
			w.notify(state.Notice{Format: state.ErrorNotice, Message: map[bool]string{true: "lost", false: "fine"}[i%20 == 0 && i < 200]})
			w.wait(2 * time.Second)
		}
		w.wait(3 * time.Hour)
		w.restart()
		failed := slices.DeleteFunc(w.status().Deliveries, func(d state.Delivery) bool { return d.State != state.DeliveryFailed })
		w.equal("the failed deliveries, the trouble and its cause", []any{len(failed), w.trouble(), w.link("outbox").Cause}, []any{10, 1, "10 messages could not be delivered"})
		for _, d := range failed {
			_, err := w.Drop(d.ID)
			must(w.t, err)
		}
		w.equal("the trouble", w.trouble(), 0)
	})
	scenario(t, "the chat is told, and can send again or give up", func(w *world) {
		w.refuse(refusing("❌"))
		w.notify(state.Notice{Format: state.ErrorNotice, Message: "first"})
		first := w.next("could not be sent whole", "first", "Bad Request")
		w.notify(state.Notice{Format: state.ErrorNotice, Message: "second"})
		w.next("could not be sent whole", "second")
		first.press("Give up")
		w.refuse(nil)
		w.say("/kiro")
		w.next("running", "1 message could not be delivered").press("Send again")
		w.next("ERROR: second", "Type")
		w.sent("Type", 1)
		w.equal("the trouble", w.trouble(), 0)
	})
	scenario(t, "an edit of a card that the person deleted is no trouble", func(w *world) {
		r, _ := w.shop().carded("make")
		w.refuse(refusing("✅"))
		w.keyboard(r, state.Once)
		w.sent("", 1)
		w.equal("the trouble", w.trouble(), 0)
	})
}
