package store

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"kirohook/bridge/state"
)

// Each file in testdata has the state of a bridge of one format, in the
// middle of its work. Every later version must read all of it.
func TestEachReleasedFormatOpensWhole(t *testing.T) {
	fixtures, _ := filepath.Glob("testdata/format*.db")
	if files, _ := migrations.ReadDir("migrations"); len(fixtures) != len(files) {
		t.Fatalf("%d fixtures for %d formats", len(fixtures), len(files))
	}
	for _, fixture := range fixtures {
		path := fresh(t)
		data, err := os.ReadFile(fixture)
		if err != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatal(err)
		}
		update(t, open(t, path), func(tx *Tx) {
			if aside, _ := tx.Trouble(); aside != "" {
				t.Fatalf("%s was taken for damaged", fixture)
			}
			readsWhole(t, tx, "SELECT doc FROM agents", tx.Agents.Where(nil))
			readsWhole(t, tx, "SELECT doc FROM sessions", tx.Sessions.Where(nil))
			readsWhole(t, tx, "SELECT doc FROM requests", tx.Requests.Where(nil))
			readsWhole(t, tx, "SELECT doc FROM tasks", tx.Tasks.Where(nil))
			if fixture != "testdata/format1.db" {
				readsWhole(t, tx, "SELECT doc FROM controls", tx.Controls.Where(nil))
			}
			if fixture >= "testdata/format3.db" {
				readsWhole(t, tx, "SELECT doc FROM rules", tx.Rules.Where(nil))
				readsWhole(t, tx, "SELECT doc FROM switches", tx.Switches.Where(nil))
			}
			if fixture >= "testdata/format4.db" {
				readsWhole(t, tx, "SELECT doc FROM turns", tx.Turns.Where(nil))
				readsWhole(t, tx, "SELECT doc FROM gaps", tx.Gaps.Where(nil))
			}
			readsWhole(t, tx, "SELECT doc FROM alarms", tx.Alarms.Where(nil))
			readsWhole(t, tx, "SELECT doc FROM history", tx.SettledSince(tx.Now.AddDate(-1000, 0, 0)))
			readsWhole(t, tx, selectDelivery, tx.RecentDeliveries(1000))
			var bodies []Body
			for _, d := range tx.RecentDeliveries(1000) {
				bodies = append(bodies, tx.Body(d.ID))
			}
			readsWhole(t, tx, "SELECT body FROM deliveries", bodies)
			if muted, _ := (Note[bool]{Name: "muted"}).Get(tx); !muted || tx.Backlog() != 2 {
				t.Errorf("%s: muted is %v, with %d to send", fixture, muted, tx.Backlog())
			}
		})
	}
}

func TestMigrationsRewriteRequestsAndTakeControlsFromTasks(t *testing.T) {
	path := fresh(t)
	data, err := os.ReadFile("testdata/format1.db")
	if err != nil || os.WriteFile(path, data, 0o600) != nil {
		t.Fatal(err)
	}
	db, err := connect(path, "")
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.Exec(`INSERT INTO requests VALUES ('a', '{"id":"a","always":["git push *"]}'), ('b', '{"id":"b","answer":{"decision":"once"}}'),
			('c', '{"id":"c","answer":{"decision":"once"},"doubted":true}');
		INSERT INTO tasks VALUES ('s', '{"id":"s","seq":-2,"kind":"stop","stage":"placed","agent":"oc","session":"ses","from":{"chat":7,"message":3}}'),
			('p', '{"id":"p","seq":-3,"kind":"prompt","stage":"placed","text":"stop"}'),
			('x', '{"id":"x","kind":"prompt","text":"[KiroHook] About the confirm_request for \"ls\": Nobody answered in time, so it is not approved."}')`)
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	update(t, open(t, path), func(tx *Tx) {
		for id, want := range map[string]string{"a": "open", "b": "answered", "c": "unsure"} {
			if r, _ := tx.Requests.Get(id); r.Phase != want || r.Always != nil {
				t.Errorf("request %s has the phase %q and offers %q, want %q and no offer", id, r.Phase, r.Always, want)
			}
		}
		want := []Control{{ID: "s", Seq: -2, Kind: "stop", Agent: "oc", Session: "ses", Behind: []string{"p"}, From: Posted{Address: state.Address{Chat: 7}, Message: 3}}}
		if got := tx.Controls.Where(nil); !reflect.DeepEqual(got, want) {
			t.Errorf("the controls are %+v", got)
		}
		_, hasStop := tx.Tasks.Get("s")
		_, hasExpiry := tx.Tasks.Get("x")
		if _, hasPrompt := tx.Tasks.Get("p"); hasStop || hasExpiry || !hasPrompt {
			t.Errorf("the tasks are %+v", tx.Tasks.Where(nil))
		}
	})
}

// readsWhole checks that every stored field is in one of the records, with its value.
func readsWhole[T any](t *testing.T, tx *Tx, sql string, records []T) {
	t.Helper()
	var read []any
	if err := json.Unmarshal([]byte(tx.encode(records)), &read); err != nil {
		t.Fatal(err)
	}
	stored := query[any](tx, sql)
	if len(stored) == 0 || len(stored) != len(read) {
		t.Errorf("%s: %d stored, %d read", sql, len(stored), len(read))
	}
	for _, doc := range stored {
		if !slices.ContainsFunc(read, func(record any) bool { return holds(record, doc) }) {
			t.Errorf("%s: no record holds %v", sql, doc)
		}
	}
}

func holds(record, doc any) bool {
	fields, isObject := doc.(map[string]any)
	has, _ := record.(map[string]any)
	for name, value := range fields {
		if !holds(has[name], value) {
			return false
		}
	}
	return isObject || reflect.DeepEqual(record, doc)
}

// Format 4 gained the queue, files on the disk, digests and missed deliveries with no migration.
func TestTheQueueOfFormat4OpensWhole(t *testing.T) {
	path := fresh(t)
	data, err := os.ReadFile("testdata/queue4.db")
	if err != nil || os.WriteFile(path, data, 0o600) != nil {
		t.Fatal(err)
	}
	update(t, open(t, path), func(tx *Tx) {
		readsWhole(t, tx, "SELECT doc FROM sessions", tx.Sessions.Where(nil))
		readsWhole(t, tx, "SELECT doc FROM requests", tx.Requests.Where(nil))
		readsWhole(t, tx, "SELECT doc FROM tasks", tx.Tasks.Where(nil))
		readsWhole(t, tx, selectDelivery, tx.RecentDeliveries(1000))
		task, _ := tx.Tasks.Get("j5j5n2f8p8x7")
		if want := []state.File{{Name: "cart.png", MIME: "image/png", Spooled: "2718281828", Size: 4096}}; !reflect.DeepEqual(task.Files, want) {
			t.Errorf("the task's files are %+v", task.Files)
		}
		if missed := tx.Missed(); len(missed) != 1 || missed[0].Text != "❌ ERROR: the backup failed" {
			t.Errorf("the missed deliveries are %+v", missed)
		}
		if digest := tx.Body(25); !slices.Equal(digest.Gathered, []int64{21, 22, 23}) || digest.Bytes != 260 {
			t.Errorf("the digest is %+v", digest)
		}
	})
}
