package bridge_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func TestTheStakeIsLookedAtAgain(t *testing.T) {
	withCheckpoints(t, "one that has grown is asked again, and only the new card counts", func(w *world, p tree) {
		p.prompt()
		r := p.shell("rm -rf data")
		old := w.next("🔴 RUN: rm -rf data", "Removes 1 file")
		p.write("data/more.csv", "new")
		w.outage(true)
		w.say("RUN " + r.id())
		w.say("RUN " + r.id())
		w.outage(false)
		old.closes("Not run, since more is at stake")
		card := w.next("🔴 RUN: rm -rf data", "Removes 2 files", "Asked again")
		w.equal("the new card is silent", card.Silent, false)
		old.press("RUN")
		w.next("Answer its newest card")
		w.wait(3 * time.Second)
		old.reply("RUN")
		w.next("Answer its newest card")
		r.untouched()
		card.reply("RUN")
		r.ends(state.Once)
		card.closes("You approved", "rm -rf data")
	})
	withCheckpoints(t, "so is one that can no longer be undone", func(w *world, p tree) {
		must(w.t, os.Truncate(p.at("data/orders.csv"), 60<<20))
		p.prompt()
		r := p.shell("rm -rf data")
		w.next("Can be undone")
		must(w.t, os.Truncate(p.at("data/orders.csv"), 65<<20))
		verdict := w.keyboard(r, state.Once)
		w.equal("the verdict", verdict.Text, "Not run, since it can no longer be undone. Look at it, and answer again.")
		w.next("Cannot be undone: data/orders.csv is over 64 MB")
		w.wait(3 * time.Second)
		w.say("RUN")
		r.ends(state.Once)
	})
	withCheckpoints(t, "an answer that was stored is looked at when OpenCode is back", func(w *world, p tree) {
		p.prompt()
		r := p.shell("git checkout .")
		card := w.next("Discards nothing")
		p.o.disconnect()
		card.press("RUN")
		p.write("main.go", "an hour's work")
		p.o.reconnect()
		w.next("Discards the uncommitted changes in 1 file", "main.go")
		r.untouched()
	})
	withCheckpoints(t, "a later rejection does not overtake an approval", func(w *world, p tree) {
		p.prompt()
		first, second := p.shell("rm main.go"), p.shell("./other")
		cards := []*post{w.next("rm main.go"), w.next("./other")}
		p.o.disconnect()
		cards[0].press("RUN")
		w.wait(time.Second)
		cards[1].press("REJECT")
		p.o.reconnect()
		first.ends(state.Once)
		second.ends(state.Reject)
	})
}

func TestAScriptRaisesItsRequestsRating(t *testing.T) {
	withCheckpoints(t, "on the card and in check", func(w *world, p tree) {
		p.write("package.json", `{"scripts": {"clean": "rm -rf data # `+token+` <b>"}}`)
		p.prompt()
		r := p.shell("npm run clean")
		card := w.next("🔴 RUN: npm run clean", "Risk: high", "The script behind npm run clean", "rm -rf data")
		w.equal("the card has the token", strings.Contains(card.text, token), false)
		w.equal("the rating", r.shown().Risk, "high")
		ruling, err := w.Check(state.Check{Subject: "npm run clean", Directory: p.root})
		must(w.t, err)
		w.equal("check's rating", ruling.Risk, "high")
		w.equal("check's count", ruling.Stake.Removes.Ignored, 1)
	})
}
