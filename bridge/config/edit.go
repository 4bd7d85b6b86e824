package config

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Edit returns a settings file with these values, which are given by key as a
// variable would have them. An empty one removes its key. Comments, order and
// the spelling of a value that means the same all stay.
func Edit(data []byte, values map[string]string) ([]byte, error) {
	have, err := Parse(data)
	if err != nil {
		return nil, err
	}
	var want Settings
	for _, k := range want.keys() {
		text, given := values[k.name]
		if !given {
			continue
		}
		doc, err := decode(data)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(doc.top(), func(e entry) bool { return e.name == k.name })
		var line []byte
		if text = tidy(text); text != "" {
			if line, err = k.line(text); err != nil {
				return nil, fmt.Errorf("%s %w", k.name, err)
			}
		}
		switch old, _ := have.key(k.name); {
		case at < 0 && line != nil:
			data = doc.add(line)
		case at >= 0 && line == nil:
			data = doc.remove(doc.entries[at])
		case at >= 0 && !reflect.DeepEqual(old.field, k.field):
			data = slices.Concat(doc.text[:doc.entries[at].start], line, doc.text[doc.entries[at].end:])
		}
	}
	return data, nil
}

func (k key) line(text string) ([]byte, error) {
	if err := k.set(text); err != nil {
		return nil, err
	}
	var value any = text
	switch field := k.field.(type) {
	case *bool:
		value = *field
	case *[]int64:
		value = *field
	case *[]string:
		value = *field
	}
	line, err := toml.Marshal(map[string]any{k.name: value})
	return bytes.TrimSpace(line), err
}

// add puts a line after the last setting, since a table would claim a later one.
func (d document) add(line []byte) []byte {
	newline := "\n"
	if bytes.Contains(d.text, []byte("\r\n")) {
		newline = "\r\n"
	}
	at := len(d.text)
	if top := d.top(); len(top) > 0 {
		end := top[len(top)-1].end
		if rest := bytes.IndexByte(d.text[end:], '\n'); rest >= 0 {
			at = end + rest + 1
		}
	} else if len(d.entries) > 0 {
		at = 0
	}
	before := string(d.text[:at])
	if before != "" && !strings.HasSuffix(before, "\n") {
		before += newline
	}
	return slices.Concat([]byte(before), line, []byte(newline), d.text[at:])
}

// remove takes the line too, unless a comment is on it.
func (d document) remove(e entry) []byte {
	before, after := d.text[:e.start], d.text[e.end:]
	if rest, next, _ := bytes.Cut(after, []byte("\n")); len(bytes.TrimSpace(rest)) == 0 {
		before, after = bytes.TrimRight(before, " \t"), next
	}
	return slices.Concat(before, after)
}
