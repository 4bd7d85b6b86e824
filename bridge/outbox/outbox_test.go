package outbox_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// bench is an outbox with a route that records its calls.
type bench struct {
	t     *testing.T
	store *store.Store
	began time.Time

	mu    sync.Mutex
	tries []string
	// arrived has when each text was delivered, counted from the start.
	arrived map[string]time.Duration
}

const group, person = -100, 7

func run(t *testing.T, chat int64, fail func(b *bench, text string) error, story func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		database, err := store.Open(filepath.Join(t.TempDir(), "kirohook.db"))
		if err != nil {
			t.Fatal(err)
		}
		defer database.Close()
		b := &bench{t: t, store: database, began: time.Now(), arrived: map[string]time.Duration{}}
		box := &outbox.Outbox{
			Store: database, To: state.Address{Chat: chat},
			Prepare:   func(*store.Tx) {},
			Delivered: func(*store.Tx, store.Delivery, state.Message, store.Posted) {},
			Tried:     func(*store.Tx, *state.Fault) {},
			Send: func(_ context.Context, m state.Message) (state.Receipt, error) {
				b.mu.Lock()
				defer b.mu.Unlock()
				if b.tries = append(b.tries, m.HTML); fail != nil {
					if err := fail(b, m.HTML); err != nil {
						return state.Receipt{}, err
					}
				}
				b.arrived[m.HTML] = time.Since(b.began)
				return state.Receipt{Message: 1}, nil
			},
		}
		ctx, cancel := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { box.Run(ctx) })
		defer running.Wait()
		defer cancel()
		story(b)
	})
}

func (b *bench) update(change func(*store.Tx)) {
	if err := b.store.Update(change); err != nil {
		b.t.Fatal(err)
	}
	synctest.Wait()
}

// queue adds one delivery for each text, all at once, and returns the last one's id.
func (b *bench) queue(d store.Delivery, texts ...string) (id int64) {
	b.update(func(tx *store.Tx) {
		for _, text := range texts {
			id = outbox.Queue(tx, d, store.Body{Parts: []state.Message{{HTML: text}}}).ID
		}
	})
	return id
}

func (b *bench) state(id int64) (now state.DeliveryState) {
	b.update(func(tx *store.Tx) { d, _ := tx.Delivery(id); now = d.State })
	return now
}

func (b *bench) arrives(text string, earliest, latest time.Duration) {
	b.t.Helper()
	time.Sleep(latest - time.Since(b.began))
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	if at, ok := b.arrived[text]; !ok || at < earliest || at > latest {
		b.t.Fatalf("%s arrived: %v, at %v; want it between %v and %v", text, ok, at, earliest, latest)
	}
}

func numbered(name string, count int) (texts []string) {
	for i := range count {
		texts = append(texts, fmt.Sprint(name, i+1))
	}
	return texts
}

var (
	card     = store.Delivery{Class: state.ClassCard}
	reply    = store.Delivery{Class: state.ClassOutcome}
	edit     = store.Delivery{Class: state.ClassEdit}
	report   = store.Delivery{Class: state.ClassReport}
	progress = store.Delivery{Class: state.ClassProgress}
)

func TestAPrivateChatGetsOneMessageASecond(t *testing.T) {
	run(t, person, nil, func(b *bench) {
		b.queue(report, numbered("report", 30)...)
		b.arrives("report30", 29*time.Second, 29*time.Second)
	})
}

func TestAGroupGetsTwentyAMinuteOfWhichSomeAreKeptForRepliesAndReports(t *testing.T) {
	run(t, group, nil, func(b *bench) {
		b.queue(card, numbered("card", 41)...)
		b.arrives("card17", 0, 20*time.Second)
		b.queue(reply, "reply")
		b.queue(report, numbered("report", 3)...)
		b.arrives("reply", 20*time.Second, 20*time.Second)
		b.arrives("report2", 20*time.Second, 22*time.Second)
		b.arrives("card18", time.Minute, 65*time.Second)
		b.arrives("report3", time.Minute, 90*time.Second)
		b.arrives("card41", 2*time.Minute, 135*time.Second)
	})
}

func TestPartOfAGroupsMinuteIsKeptForCards(t *testing.T) {
	run(t, group, nil, func(b *bench) {
		b.queue(report, numbered("report", 30)...)
		b.arrives("report15", 0, 30*time.Second)
		b.queue(card, numbered("card", 4)...)
		b.arrives("card1", 30*time.Second, 30*time.Second)
		b.arrives("card4", 30*time.Second, 33*time.Second)
	})
}

func TestEditsGoAfterReportsAndBeforeProgress(t *testing.T) {
	run(t, person, nil, func(b *bench) {
		b.queue(report, "first")
		b.queue(progress, "progress")
		b.queue(edit, "edit")
		b.queue(report, "report")
		b.queue(reply, "reply")
		b.arrives("progress", 4*time.Second, 4*time.Second)
		if want := []string{"first", "reply", "report", "edit", "progress"}; !slices.Equal(b.tries, want) {
			b.t.Fatalf("the order was %v", b.tries)
		}
	})
}

func TestAFailingMessageBlocksNoOther(t *testing.T) {
	run(t, person, func(_ *bench, text string) error {
		return map[string]error{"failing": errors.New("502 Bad Gateway"), "refused": &state.Fault{Trouble: state.Refused}}[text]
	}, func(b *bench) {
		failing, refused := b.queue(card, "failing"), b.queue(card, "refused")
		b.queue(report, "report")
		b.arrives("report", 0, 5*time.Second)
		if got := []state.DeliveryState{b.state(failing), b.state(refused)}; !slices.Equal(got, []state.DeliveryState{state.DeliveryRetrying, state.DeliveryFailed}) {
			b.t.Fatalf("the states are %v", got)
		}
	})
}

func TestTheWaitThatTelegramAsksForIsKept(t *testing.T) {
	run(t, person, func(b *bench, _ string) error {
		if len(b.tries) == 1 {
			return &state.Fault{Trouble: state.LinkDown, After: 40 * time.Second}
		}
		return nil
	}, func(b *bench) {
		b.queue(card, "first", "second")
		b.arrives("first", 40*time.Second, 40*time.Second)
		b.arrives("second", 40*time.Second, 41*time.Second)
	})
}

func TestAnOutageCostsFewTriesAndKeepsTheOrder(t *testing.T) {
	run(t, person, func(b *bench, _ string) error {
		if time.Since(b.began) < 5*time.Minute {
			return &state.Fault{Trouble: state.LinkDown}
		}
		return nil
	}, func(b *bench) {
		texts := numbered("card", 5)
		b.queue(card, texts...)
		b.arrives("card5", 5*time.Minute, 5*time.Minute+20*time.Second)
		if len(b.tries) > 30 || !slices.Equal(b.tries[len(b.tries)-5:], texts) {
			b.t.Fatalf("the tries were %v", b.tries)
		}
	})
}

func TestAFullOutboxGivesUpProgressFirstAndNeverACard(t *testing.T) {
	run(t, person, func(*bench, string) error { return &state.Fault{Trouble: state.LinkDown} }, func(b *bench) {
		ids := []int64{b.queue(card, "card"), b.queue(report, "oldest")}
		b.queue(report, numbered("report", outbox.Limit-1)...)
		ids = append(ids, b.queue(progress, "progress"))
		states := func() string { return fmt.Sprintf("%s %s %s", b.state(ids[0]), b.state(ids[1]), b.state(ids[2])) }
		if got := states(); got != "retrying queued failed" {
			b.t.Fatalf("after progress, the card, the oldest report and the progress are %s", got)
		}
		b.queue(report, "newest")
		if got := states(); got != "retrying failed failed" {
			b.t.Fatalf("after a report, the card, the oldest report and the progress are %s", got)
		}
	})
}
