// Package mergepatch works out the JSON merge patches (RFC 7396) that `openclaw
// config patch` takes, and the patches that undo them. It works on decoded values
// and writes no file.
package mergepatch

import (
	"encoding/json"
	"reflect"

	jsonpatch "github.com/evanphx/json-patch/v5"
)

// An Object is a decoded JSON object. As a patch it merges into objects, replaces
// anything else, and deletes a member with nil.
type Object = map[string]any

// LookUp returns the value at a path, or nil if there is none.
func LookUp(value any, path ...string) any {
	for _, name := range path {
		members, _ := value.(Object)
		value = members[name]
	}
	return value
}

// Decode returns the value of JSON text, or nil if the text is empty or invalid.
func Decode(data json.RawMessage) (value any) {
	_ = json.Unmarshal(data, &value) // The value stays nil after an error.
	return value
}

// Encode returns a value's JSON text, or nil if it has none.
func Encode(value any) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

// Equal reports whether two texts are valid JSON with the same value.
func Equal(a, b json.RawMessage) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

// Apply returns base with the patch applied, and changes neither.
func Apply(base, patch Object) Object { return combine(jsonpatch.MergePatch, base, patch) }

// Between returns the smallest patch that turns one object into another.
func Between(from, to Object) Object { return combine(jsonpatch.CreateMergePatch, from, to) }

// combine calls the library, which takes JSON text. Both objects must have a
// JSON form, which is checked when a config is read. It panics otherwise, because
// a config that was taken for empty would have its values overwritten.
func combine(operation func(a, b []byte) ([]byte, error), a, b Object) Object {
	text := func(members Object) []byte {
		if members == nil {
			return []byte("{}")
		}
		return Encode(members)
	}
	data, err := operation(text(a), text(b))
	if err != nil {
		panic(err)
	}
	result, _ := Decode(data).(Object)
	return result
}
