package mergepatch

import (
	"encoding/json"
	"maps"
	"slices"
)

// A Member is a value that set-up put in a JSON file, with the value that it
// replaced.
type Member struct {
	File  string          `json:"file"`
	Path  []string        `json:"path"`
	Value json.RawMessage `json:"value"`
	Was   json.RawMessage `json:"was,omitempty"`
}

// Remember adds a member to a list. If the member replaces one that set-up wrote
// earlier, the user's original value is kept as the one to restore.
func Remember(members []Member, m Member) []Member {
	at := slices.IndexFunc(members, func(old Member) bool { return old.File == m.File && slices.Equal(old.Path, m.Path) })
	if at < 0 {
		return append(members, m)
	}
	if Equal(m.Was, members[at].Value) {
		m.Was = members[at].Was
	}
	members[at] = m
	return members
}

// nest returns the patch that puts one value at a path, which must not be empty.
func nest(path []string, value any) Object {
	for _, name := range slices.Backward(path[1:]) {
		value = Object{name: value}
	}
	return Object{path[0]: value}
}

// Differences lists the members that a patch would change. A new object comes
// before its members.
func Differences(file string, have any, patch Object, at ...string) (members []Member) {
	for _, name := range slices.Sorted(maps.Keys(patch)) {
		m := Member{File: file, Path: append(slices.Clip(at), name), Value: Encode(patch[name])}
		old := LookUp(have, name)
		if old != nil {
			m.Was = Encode(old)
		}
		inner, nested := patch[name].(Object)
		if _, isObject := old.(Object); nested && !isObject {
			m.Value = Encode(Object{})
			members = append(members, m)
		} else if !nested && !Equal(m.Value, Encode(old)) {
			members = append(members, m)
		}
		members = append(members, Differences(file, old, inner, m.Path...)...)
	}
	return members
}

// Undo returns the patch that takes back those members which the person has not
// changed since.
func Undo(config Object, members []Member) Object {
	want := config
	for _, m := range slices.Backward(members) {
		now := LookUp(want, m.Path...)
		list, isList := now.([]any)
		if Equal(Encode(now), m.Value) {
			want = Apply(want, nest(m.Path, Decode(m.Was)))
		} else if isList {
			// The person has edited the list since, so only our entries go.
			ours, _ := Decode(m.Value).([]any)
			theirs, _ := Decode(m.Was).([]any)
			want = Apply(want, nest(m.Path, slices.DeleteFunc(slices.Clone(list), func(entry any) bool {
				same := func(other any) bool { return Equal(Encode(entry), Encode(other)) }
				return slices.ContainsFunc(ours, same) && !slices.ContainsFunc(theirs, same)
			})))
		}
	}
	return Between(config, want)
}
