package jsonc

import (
	"bytes"
	"strings"
	"testing"
)

func TestSetThenRemove(t *testing.T) {
	for _, c := range []struct {
		before, after string
		first         bool
	}{
		{"{}\n", "{\n  \"n\": 1\n}\n", false},
		{`{"a": 1}`, `{"a": 1, "n": 1}`, false},
		{`{ "a": 1, }`, `{ "n": 1, "a": 1, }`, true},
		{"{\n\t\"a\": 1 // 注释\n}", "{\n\t\"a\": 1, // 注释\n\t\"n\": 1\n}", false},
		{"\ufeff{\r\n  \"a\": 1,\r\n  // \"b\": 2,\r\n} // end", "\ufeff{\r\n  \"a\": 1,\r\n  // \"b\": 2,\r\n  \"n\": 1,\r\n} // end", false},
		{"{\n  // mine\n  \"a\": 1\n}", "{\n  \"n\": 1,\n  // mine\n  \"a\": 1\n}", true},
		{`{"autoupdate": {env:OC_UPDATE}}`, `{"autoupdate": {env:OC_UPDATE}, "n": 1}`, false},
		{`{"a": [{file:~/我的 "list"\.txt}, {env:S}000, -{env:A}.{env:B}]}`, `{"n": 1, "a": [{file:~/我的 "list"\.txt}, {env:S}000, -{env:A}.{env:B}]}`, true},
		{`{"a": "\" {env:KEY}" /* {env:" */, {env:NAME}: {env:B}} // {file:`, `{"a": "\" {env:KEY}" /* {env:" */, {env:NAME}: {env:B}, "n": 1} // {file:`, false},
		{"{\n  // nothing yet\n}", "{\n  // nothing yet\n  \"n\": 1\n}", false},
	} {
		file, err := Parse([]byte(c.before))
		if err != nil {
			t.Fatal(err)
		}
		if err := file.Set([]string{"n"}, []byte("1"), c.first); err != nil || string(file.Bytes()) != c.after {
			t.Fatalf("%q became %q, %v", c.before, file.Bytes(), err)
		}
		if file, err = Parse(file.Bytes()); err != nil {
			t.Fatal(err)
		}
		if file.Remove([]string{"n"}); string(file.Bytes()) != c.before {
			t.Errorf("%q came back as %q", c.before, file.Bytes())
		}
	}
}

func TestBrokenFileNamesItsLineAndNoKey(t *testing.T) {
	_, err := Parse([]byte("{\n  \"a\": 1,\n  \"apiKey\": SECRET\n}"))
	if err == nil || !strings.Contains(err.Error(), "line 3") || strings.Contains(err.Error(), "SECRET") {
		t.Errorf("got %v", err)
	}
}

func TestAPlaceholderIsNeitherFilledInNorWrittenOver(t *testing.T) {
	t.Setenv("RULES", `{"bash": "deny"}`)
	file, err := Parse([]byte(`{"permission": {env:RULES}, "key": "{env:KEY}", {env:NAME}: 1}`))
	if err != nil {
		t.Fatal(err)
	}
	if got := string(file.Get()); got != `{"permission":null,"key":"{env:KEY}","":1}` {
		t.Errorf("got %s", got)
	}
	if err := file.Set([]string{"permission", "edit"}, []byte(`"ask"`), false); err == nil || !strings.Contains(err.Error(), "from {env:RULES}") {
		t.Errorf("got %v", err)
	}
	if _, err := Parse([]byte(`{"a": {env:A} "b": 1}`)); err == nil || !strings.Contains(err.Error(), "line 1, column 15") {
		t.Errorf("got %v", err)
	}
}

func FuzzSetThenRemove(f *testing.F) {
	f.Add("{\n \"a\": 1, // c\n /* d\n */}", true)
	f.Add("{ // c\n\"a\":{\"b\":[1,]} /* d */ , }", false)
	f.Add("{\n\"a\":1 // c\n,\"b\":2}", false)
	f.Add(`{"a": {env:A}0, "b": [{file:/b}]}`, true)
	f.Fuzz(func(t *testing.T, text string, first bool) {
		file, err := Parse([]byte(text))
		if err != nil || file.Get("new") != nil {
			return
		}
		want := file.Get()
		reread := func() {
			data := file.Bytes()
			if file, err = Parse(data); err != nil {
				t.Fatalf("%q: %v", data, err)
			}
			if bytes.Count(data, []byte("/")) != strings.Count(text, "/") {
				t.Fatalf("%q lost a comment", data)
			}
		}
		if err := file.Set([]string{"new"}, []byte(`{"x":1}`), first); err != nil {
			t.Fatal(err)
		}
		if reread(); string(file.Get("new", "x")) != "1" {
			t.Fatalf("%q lacks the member", file.Bytes())
		}
		file.Remove([]string{"new"})
		if reread(); !bytes.Equal(file.Get(), want) {
			t.Fatalf("came back as %q", file.Bytes())
		}
	})
}
