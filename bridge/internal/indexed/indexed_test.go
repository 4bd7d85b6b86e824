package indexed_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"kirohook/bridge/internal/indexed"
)

type row struct {
	ID, Rank int
	Group    string
}

func TestAnIndexFindsWhatAScanFinds(t *testing.T) {
	byGroup := &indexed.Index[row]{
		Key:     func(r *row) (string, bool) { return r.Group, r.Group != "none" },
		Compare: func(a, b *row) int { return cmp.Compare(a.Rank, b.Rank) },
	}
	ids, names := rapid.IntRange(0, 9), rapid.SampledFrom([]string{"", "a", "b", "none"})
	rapid.Check(t, func(t *rapid.T) {
		var m indexed.Map[int, row]
		plain := map[int]row{}
		t.Repeat(map[string]func(*rapid.T){
			"put": func(t *rapid.T) {
				r := row{ids.Draw(t, "id"), rapid.IntRange(0, 2).Draw(t, "rank"), names.Draw(t, "group")}
				m.Put(r.ID, r)
				plain[r.ID] = r
			},
			"delete": func(t *rapid.T) {
				id := ids.Draw(t, "id")
				m.Delete(id)
				delete(plain, id)
			},
			"look": func(t *rapid.T) {
				name := names.Draw(t, "group")
				want := slices.SortedFunc(maps.Values(plain), func(a, b row) int { return cmp.Or(a.Rank-b.Rank, a.ID-b.ID) })
				want = slices.DeleteFunc(want, func(r row) bool { return r.Group != name || name == "none" })
				if got := slices.Collect(m.Under(byGroup, name)); !slices.Equal(got, want) || m.Count(byGroup, name) != len(want) {
					t.Fatalf("under %q are %v, want %v", name, got, want)
				}
				if got := maps.Collect(m.All()); !maps.Equal(got, plain) || m.Len() != len(plain) {
					t.Fatalf("the rows are %v, want %v", got, plain)
				}
			},
		})
	})
}
