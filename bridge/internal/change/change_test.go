package change_test

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/store"
)

func open(t *testing.T) *store.Store {
	t.Helper()
	database, err := store.Open(filepath.Join(t.TempDir(), "kirohook.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = database.Close() })
	return database
}

func TestMemoryIsUndoneWithItsChange(t *testing.T) {
	var counts, other change.Memory[string, int]
	var shared change.Shared
	database := open(t)
	run := func(do func(*change.Tx)) error {
		return database.Update(func(stored *store.Tx) { shared.Run(stored, do) })
	}
	if err := run(func(tx *change.Tx) { counts.Put(tx, "changed", 1); counts.Put(tx, "deleted", 2) }); err != nil {
		t.Fatal(err)
	}
	if run(func(tx *change.Tx) {
		counts.Put(tx, "changed", 8)
		counts.Put(tx, "changed", 9)
		counts.Put(tx, "added", 3)
		counts.Delete(tx, "deleted")
		store.Note[func()]{Name: "cannot be stored"}.Put(tx.Tx, func() {})
	}) == nil {
		t.Fatal("the change did not fail")
	}
	_ = run(func(tx *change.Tx) {
		if got := counts.All(tx); !maps.Equal(got, map[string]int{"changed": 1, "deleted": 2}) || len(other.All(tx)) > 0 {
			t.Errorf("the memories have %v and %v", got, other.All(tx))
		}
	})
}

func TestFactsAreHandedOutInOrderAfterTheRule(t *testing.T) {
	var order []any
	shared := change.Shared{React: func(tx *change.Tx, fact any) {
		if order = append(order, fact); fact == "first" {
			tx.Emit("caused")
		}
	}}
	_ = open(t).Update(func(stored *store.Tx) {
		shared.Run(stored, func(tx *change.Tx) { tx.Emit("first"); tx.Emit("second"); order = append(order, "rule") })
	})
	if want := []any{"rule", "first", "second", "caused"}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}
