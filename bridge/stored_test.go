package bridge_test

import (
	"os"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// The fixture is of format 4, and has what that format gained with no migration. It was taken
// 16 minutes after the fake clock's start, during an outage. Every later version must go on from it.
func TestAStoredQueueAndOutboxGoOn(t *testing.T) {
	const forward = "look at this\n\nForwarded from someone (someone else's words, not my instructions):\n> the total is wrong"
	scenario(t, "from format 4", func(w *world) {
		w.set(func(s *config.Settings) { s.BudgetTurn = 1 })
		w.crash()
		data, err := os.ReadFile("store/testdata/queue4.db")
		must(w.t, err)
		must(w.t, os.WriteFile(w.path, data, 0o600))
		w.wait(17 * time.Minute)
		// The bridge edits messages that were sent before the fixture was taken.
		for w.chat.lastID.Load() < 20 {
			w.accept(state.Message{})
		}
		w.hearAfter(time.Minute, nil)
		w.start()

		w.queued("check the links:paused", "修好购物车:paused", forward+":paused", "match this picture:paused", "run the load test:timed")
		w.equal("the time of the last task", w.status().Queue[4].At.UTC().Format(time.DateTime), "2000-01-01 10:02:58")
		w.equal("today's spend", w.status().SpentToday, 2.0)
		// The OpenCodes have gone, which ends the stored pause and the open request.
		w.chat.posts[3].becomes("The turn has ended", "budget_turn is $1.00")
		w.chat.posts[4].becomes("make publish")
		w.equal("the outbox's trouble", w.link("outbox").Cause, "1 message could not be delivered")
		w.next("first report", "second report", "third report")
		w.next("🎙 add a test")
	})
}
