package mergepatch

import "testing"

func parse(t *testing.T, text string) Object {
	t.Helper()
	members, ok := Decode([]byte(text)).(Object)
	if !ok {
		t.Fatalf("%s is not an object", text)
	}
	return members
}

func TestApply(t *testing.T) {
	for _, c := range []struct{ name, base, patch, want string }{
		{"null removes", `{"a":{"b":1,"c":2}}`, `{"a":{"b":null},"absent":null}`, `{"a":{"c":2}}`},
		{"a new object has no nulls", `{}`, `{"a":{"b":null}}`, `{"a":{}}`},
		{"the base keeps its own null", `{"a":null}`, `{"b":1}`, `{"a":null,"b":1}`},
		{"a list is replaced whole", `{"a":[1,2]}`, `{"a":[3]}`, `{"a":[3]}`},
		{"an object replaces a plain value", `{"a":true}`, `{"a":{"b":1}}`, `{"a":{"b":1}}`},
		{"a plain value replaces an object", `{"a":{"b":1}}`, `{"a":false}`, `{"a":false}`},
		{"long ids keep every digit", `{"a":-1001234567890}`, `{"b":[9007199254740991]}`, `{"a":-1001234567890,"b":[9007199254740991]}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			base, patch := parse(t, c.base), parse(t, c.patch)
			if got := string(Encode(Apply(base, patch))); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if string(Encode(base)) != c.base || string(Encode(patch)) != c.patch {
				t.Errorf("the arguments became %s and %s", Encode(base), Encode(patch))
			}
		})
	}
}

func TestBetweenNamesOnlyWhatDiffers(t *testing.T) {
	// The number is too long for a float64, and stays exact in the file because no patch names it.
	from := parse(t, `{"a":{"big":12345678901234567891,"null":null,"gone":1},"list":[{"x":null}]}`)
	const patch = `{"a":{"gone":null,"new":{}}}`
	if got := string(Encode(Between(from, Apply(from, parse(t, patch))))); got != patch {
		t.Errorf("got %s, want %s", got, patch)
	}
}

func TestNilIsAnEmptyObject(t *testing.T) {
	members := parse(t, `{"a":1}`)
	if got := string(Encode([]Object{Apply(nil, members), Apply(members, nil), Between(members, nil)})); got != `[{"a":1},{"a":1},{"a":null}]` {
		t.Errorf("got %s", got)
	}
}
