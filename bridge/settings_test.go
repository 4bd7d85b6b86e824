package bridge_test

import (
	"fmt"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestAUserIsRemoved(t *testing.T) {
	remove := func(s *config.Settings) { s.AllowedUsers = []int64{stranger} }
	for how, apply := range map[string]func(*world){
		"while the bridge runs": func(w *world) { w.set(remove) },
		"while it does not":     func(w *world) { w.crash(); remove(&w.settings); w.start() },
	} {
		scenario(t, how+": their stored answer and task are withdrawn", func(w *world) {
			s := w.shop()
			r, card := s.carded("make one")
			s.o.disconnect()
			card.press("RUN")
			w.say("afterwards")
			ack := w.next("queued")
			apply(w)
			s.o.reconnect()
			w.next("no longer counts", "make one")
			ack.closes("no longer allowed: afterwards")
			r.untouched()
			card.press("RUN", byStranger)
			r.ends(state.Once)
			s.got()
		})
		scenario(t, how+": their rule and their level hold only once they are back", func(w *world) {
			w.set(func(s *config.Settings) { s.AllowedUsers = []int64{owner, stranger} })
			s := w.sessionIn(w.folder("shop"))
			always := func(command string, manners ...manner) {
				r, card := s.carded(command)
				card.press("Always", manners...)
				card.becomes("stops asking for")
				card.press("project", manners...)
				r.ends(state.Once)
			}
			always("bd list")
			always("bd ready", byStranger)
			w.say("/kiro auto read")
			s.ask("ls").ends(state.Once)
			apply(w)
			s.ask("bd ready").ends(state.Once)
			var waiting []*request
			for _, command := range []string{"bd list --all", "ls -l"} {
				r, _ := s.carded(command)
				r.untouched()
				waiting = append(waiting, r)
			}
			w.set(func(s *config.Settings) { s.AllowedUsers = []int64{owner} })
			for _, r := range waiting {
				r.ends(state.Once)
			}
		})
	}
}

func TestAQuestionPastTheLimitIsLeftToOpenCode(t *testing.T) {
	scenario(t, "20,000 options", func(w *world) {
		question := state.Question{Text: "Which one?"}
		for i := range 20000 {
			question.Options = append(question.Options, state.Option{Label: fmt.Sprint("option ", i)})
		}
		r := w.shop().question(question)
		card := w.next("Which one?", "over 100 options")
		w.equal("the count of messages", len(w.chat.posts), 1)
		card.reply("option 7")
		r.untouched()
		card.press("Dismiss")
		r.ends(state.Reject)
	})
}
