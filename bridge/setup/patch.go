package setup

import (
	"encoding/json"
	"maps"
	"slices"
)

// An object is decoded JSON. As a patch, it merges into objects, replaces
// anything else, and deletes with nil, as `openclaw config patch` does.
type object = map[string]any

func lookUp(value any, path ...string) any {
	for _, name := range path {
		members, _ := value.(object)
		value = members[name]
	}
	return value
}

func decode(data json.RawMessage) (value any) {
	_ = json.Unmarshal(data, &value) // No data is no value.
	return value
}

// merge returns base with the patch applied, and changes neither.
func merge(base, patch any) any {
	changes, ok := patch.(object)
	if !ok {
		return patch
	}
	members, _ := base.(object)
	merged := object{}
	maps.Copy(merged, members)
	for name, value := range changes {
		if merged[name] = merge(members[name], value); value == nil {
			delete(merged, name)
		}
	}
	return merged
}

// nest is the patch that puts one value at a path.
func nest(path []string, value any) any {
	for _, name := range slices.Backward(path) {
		value = object{name: value}
	}
	return value
}

// differences lists what a patch would really change, each new object before its members.
func differences(file string, have any, patch object, at ...string) (members []member) {
	for _, name := range slices.Sorted(maps.Keys(patch)) {
		m := member{File: file, Path: append(slices.Clip(at), name), Value: encode(patch[name])}
		old := lookUp(have, name)
		if old != nil {
			m.Was = encode(old)
		}
		inner, nested := patch[name].(object)
		if _, isObject := old.(object); nested && !isObject {
			m.Value = encode(object{})
			members = append(members, m)
		} else if !nested && !sameJSON(m.Value, encode(old)) {
			members = append(members, m)
		}
		members = append(members, differences(file, old, inner, m.Path...)...)
	}
	return members
}

// undo is the patch that takes back those members which are still as set-up left them.
func undo(config object, members []member) object {
	var want any = config
	for _, m := range slices.Backward(members) {
		now := lookUp(want, m.Path...)
		list, isList := now.([]any)
		if sameJSON(encode(now), m.Value) {
			want = merge(want, nest(m.Path, decode(m.Was)))
		} else if isList {
			// The person has edited the list since, so only our entries go.
			ours, _ := decode(m.Value).([]any)
			theirs, _ := decode(m.Was).([]any)
			want = merge(want, nest(m.Path, slices.DeleteFunc(slices.Clone(list), func(entry any) bool {
				same := func(other any) bool { return sameJSON(encode(entry), encode(other)) }
				return slices.ContainsFunc(ours, same) && !slices.ContainsFunc(theirs, same)
			})))
		}
	}
	return between(config, want)
}

// between is the patch from one object to another.
func between(from object, to any) object {
	patch, _ := merge(from, to).(object)
	for name := range patch {
		old, want := from[name], lookUp(to, name)
		if sameJSON(encode(old), encode(want)) {
			delete(patch, name)
			continue
		}
		patch[name] = want
		inner, wasObject := old.(object)
		if _, isObject := want.(object); wasObject && isObject {
			patch[name] = between(inner, want)
		}
	}
	return patch
}
