package watchdog

import (
	"maps"
	"path/filepath"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// bench makes changes at times of a test's choosing, which a whole bridge cannot.
type bench struct {
	t      *testing.T
	store  *store.Store
	shared change.Shared
	stalls int
}

func newBench(t *testing.T) *bench {
	database, err := store.Open(filepath.Join(t.TempDir(), "kirohook.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = database.Close() })
	b := &bench{t: t, store: database}
	b.shared.React = func(_ *change.Tx, fact any) {
		if _, stalled := fact.(Stalled); stalled {
			b.stalls++
		}
	}
	b.at(0, func(tx *change.Tx) {
		tx.Configure(config.Defaults())
		agents.Listed(tx, state.Agent{ID: "oc"})
	})
	return b
}

// at makes a change some time after a noon.
func (b *bench) at(after time.Duration, do func(*change.Tx)) {
	b.t.Helper()
	if err := b.store.Update(func(stored *store.Tx) {
		stored.Now = time.Date(2030, 5, 6, 12, 0, 0, 0, time.Local).Add(after)
		b.shared.Run(stored, do)
	}); err != nil {
		b.t.Fatal(err)
	}
}

func see(tx *change.Tx, s state.Session) {
	s.Agent, s.State, s.Started = "oc", state.Working, tx.Now
	tx.Sessions.Put(s.ID, store.Session{Session: s})
	Observe(tx, state.Event{Kind: state.SessionSeen, Session: s.ID})
}

func TestTimeInWhichTheBridgeDidNotRunIsNoSilence(t *testing.T) {
	b := newBench(t)
	advance := func(tx *change.Tx) { Advance(tx) }
	b.at(0, func(tx *change.Tx) { see(tx, state.Session{ID: "a"}); Advance(tx) })
	if b.at(8*time.Hour, advance); b.stalls != 0 {
		t.Fatal("a night's sleep was taken for a silence")
	}
	if b.at(8*time.Hour+10*time.Minute, advance); b.stalls != 1 {
		t.Fatal("the silence after it was not mentioned")
	}
}

func TestSpendIsKeptByDayAndProject(t *testing.T) {
	b := newBench(t)
	totals := func(shop, subagent, blog float64) func(*change.Tx) {
		return func(tx *change.Tx) {
			see(tx, state.Session{ID: "a", Directory: "/shop", Cost: shop})
			see(tx, state.Session{ID: "b", Directory: "/shop/web", Parent: "a", Cost: subagent})
			see(tx, state.Session{ID: "c", Directory: "/blog", Cost: blog})
		}
	}
	b.at(0, totals(0, 0, 0))
	b.at(time.Hour, totals(1, 2, 4))
	b.at(13*time.Hour, totals(1, 2, 12))
	b.at(14*time.Hour, func(tx *change.Tx) {
		for ago, want := range map[int]map[string]float64{0: {"/blog": 8}, 1: {"/shop": 3, "/blog": 4}, 2: nil} {
			if all, got := Spend(tx, tx.Now.AddDate(0, 0, -ago)); !maps.Equal(got, want) || all != want["/shop"]+want["/blog"] {
				t.Errorf("%d days ago: got %v of %v, want %v", ago, got, all, want)
			}
		}
	})
}
