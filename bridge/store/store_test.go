package store

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func update(t *testing.T, s *Store, change func(*Tx)) {
	t.Helper()
	if err := s.Update(change); err != nil {
		t.Fatal(err)
	}
}

// fresh is in a folder whose name means something in a URL.
func fresh(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "我的 state?#%20")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "kirohook.db")
}

func waiting(id string) Request {
	return Request{Request: state.Request{ID: id, Source: "per_" + id, Command: "ls " + id}}
}

func queued() Delivery { return Delivery{Delivery: state.Delivery{State: state.DeliveryQueued}} }

func TestWhatIsCommittedOutlivesTheProcess(t *testing.T) {
	path := fresh(t)
	s := open(t, path)
	update(t, s, func(tx *Tx) {
		tx.Requests.Put("a", waiting("a"))
		tx.Requests.Hold("b", waiting("b"))
		tx.AddDelivery(queued(), Body{Texts: []string{"卡片"}})
	})
	update(t, open(t, path), func(tx *Tx) {
		if r, _ := tx.FindRequest("per_a"); r.Command != "ls a" || tx.Requests.Len() != 1 {
			t.Errorf("got %+v among %d", r, tx.Requests.Len())
		}
		if live := tx.Outbox(nil); len(live) != 1 || tx.Body(live[0].ID).Texts[0] != "卡片" {
			t.Errorf("the outbox has %+v", live)
		}
	})
	for _, suffix := range []string{"", "-wal"} {
		if info, err := os.Stat(path + suffix); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", suffix, info, err)
		}
	}
}

func TestAFullDiskChangesNothingAndHeals(t *testing.T) {
	s := open(t, fresh(t))
	update(t, s, func(tx *Tx) { tx.Requests.Put("a", waiting("a")) })
	limit := func(pages string) {
		if _, err := s.tx.db.Exec("PRAGMA max_page_count = " + pages); err != nil {
			t.Fatal(err)
		}
	}
	settle := func(tx *Tx) {
		tx.Archive(waiting("a"))
		tx.AddDelivery(queued(), Body{Texts: []string{strings.Repeat("x", 1<<20)}})
	}
	limit("1")
	err := s.Update(func(tx *Tx) {
		tx.After(func() { t.Error("After ran") })
		settle(tx)
	})
	update(t, s, func(tx *Tx) {
		if _, failure := tx.Trouble(); err == nil || failure == nil || !strings.Contains(failure.Error(), "full") {
			t.Errorf("got %v, and the trouble %v", err, failure)
		}
		if tx.Requests.Len() != 1 || tx.Backlog() != 0 || len(tx.History("", 9)) != 0 {
			t.Error("half of the change was kept")
		}
	})
	limit("100000")
	update(t, s, settle)
	update(t, s, func(tx *Tx) {
		if _, failure := tx.Trouble(); failure != nil || tx.Backlog() != 1 {
			t.Errorf("the trouble is %v, with %d queued", failure, tx.Backlog())
		}
	})
}

func TestADamagedDatabaseIsSetAside(t *testing.T) {
	path, rubbish := fresh(t), bytes.Repeat([]byte("rubbish "), 2000)
	if err := os.WriteFile(path, rubbish, 0o600); err != nil {
		t.Fatal(err)
	}
	if Check(path) == nil {
		t.Error("Check passes it")
	}
	update(t, open(t, path), func(tx *Tx) {
		aside, _ := tx.Trouble()
		if kept, err := os.ReadFile(aside); err != nil || !bytes.Equal(kept, rubbish) {
			t.Errorf("%q is not the old file: %v", aside, err)
		}
		tx.Requests.Put("a", waiting("a"))
	})
	if err := Check(path); err != nil {
		t.Error(err)
	}
}

func TestDamageFoundLaterKeepsWhatIsLive(t *testing.T) {
	path := fresh(t)
	s := open(t, path)
	update(t, s, func(tx *Tx) {
		tx.Requests.Put("a", waiting("a"))
		tx.exec("INSERT INTO history (id, source, settled, words, doc) VALUES ('x', '', 0, '', '{\"id')")
	})
	if s.Update(func(tx *Tx) { tx.History("", 9) }) == nil {
		t.Fatal("the damage went unnoticed")
	}
	update(t, open(t, path), func(tx *Tx) {
		if _, ok := tx.Requests.Get("a"); !ok || len(tx.History("", 9)) != 0 {
			t.Error("the new database is not the live state alone")
		}
	})
	if aside, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "..", "*", "*.damaged-*")); len(aside) == 0 {
		t.Error("the old one is gone")
	}
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	path := fresh(t)
	if _, err := open(t, path).tx.db.Exec("PRAGMA user_version = 999"); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "newer KiroHook") {
		t.Errorf("got %v", err)
	}
}

func TestPruningKeepsWhatIsRecentOrLive(t *testing.T) {
	brief, lasting := Note[bool]{Name: "brief", Life: time.Hour}, Note[bool]{Name: "lasting"}
	update(t, open(t, fresh(t)), func(tx *Tx) {
		for id, age := range map[string]time.Duration{"old": 0, "new": -47 * time.Hour} {
			r := waiting(id)
			r.Settled = tx.Now.Add(-age)
			tx.Archive(r)
		}
		live := tx.AddDelivery(queued(), Body{})
		tx.AddDelivery(Delivery{Delivery: state.Delivery{State: state.DeliveryDone}}, Body{})
		brief.Put(tx, true)
		lasting.Put(tx, true)
		tx.Now = tx.Now.Add(48 * time.Hour)

		tx.Prune(24 * time.Hour)
		if left := tx.History("LS", 9); len(left) != 1 || left[0].ID != "new" {
			t.Errorf("the history has %+v", left)
		}
		if left := tx.RecentDeliveries(9); len(left) != 1 || left[0].ID != live.ID {
			t.Errorf("the deliveries are %+v", left)
		}
		_, hasBrief := brief.Get(tx)
		if _, hasLasting := lasting.Get(tx); hasBrief || !hasLasting {
			t.Errorf("brief %v, lasting %v", hasBrief, hasLasting)
		}
	})
}

func TestANoteThatWasReadFollowsEachChange(t *testing.T) {
	s, note := open(t, fresh(t)), Note[int]{Name: "count", Life: time.Hour}
	holds := func(tx *Tx, after string, want int) {
		t.Helper()
		if got, found := note.Get(tx); got != want || found != (want != 0) {
			t.Errorf("after %s the note is %d, found: %v, want %d", after, got, found, want)
		}
	}
	update(t, s, func(tx *Tx) {
		holds(tx, "nothing", 0)
		note.Put(tx, 1)
		holds(tx, "a write", 1)
		note.Delete(tx)
		holds(tx, "its deletion", 0)
		note.Put(tx, 2)
	})
	if err := s.Update(func(tx *Tx) {
		note.Put(tx, 3)
		holds(tx, "another write", 3)
		tx.exec("no statement")
	}); err == nil {
		t.Fatal("the change did not fail")
	}
	update(t, s, func(tx *Tx) {
		holds(tx, "a change that failed", 2)
		tx.Now = tx.Now.Add(2 * time.Hour)
		tx.Prune(time.Hour)
		holds(tx, "its time", 0)
	})
}
