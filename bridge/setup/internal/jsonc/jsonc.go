// Package jsonc adds and removes members of a JSON file that has comments, trailing
// commas and OpenCode's placeholders, and leaves every other byte as it was.
package jsonc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"kirohook/bridge/internal/words"
)

const (
	bom = "\ufeff"
	// The parser recurses on each bracket.
	maxBrackets = 200_000
)

// File is a parsed file whose top is an object.
type File struct {
	root          hujson.Value
	mark          string
	newline, step string
}

// Parse reads a file. A blank one is an empty object. An error names the line
// and never quotes it, since these files hold keys.
func Parse(data []byte) (*File, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, words.DoctorNotUTF8.Err()
	}
	f := &File{newline: "\n", step: "  "}
	if rest, found := bytes.CutPrefix(data, []byte(bom)); found {
		f.mark, data = bom, rest
	}
	if bytes.Contains(data, []byte("\r\n")) {
		f.newline = "\r\n"
	}
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte("{}" + f.newline)
	}
	if bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > maxBrackets {
		return nil, words.DoctorTooManyBrackets.Err()
	}
	// The parser wants a line end after a last comment.
	var err error
	if f.root, err = parseWithPlaceholders(append(bytes.Clone(data), '\n')); err != nil {
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
		return nil, words.DoctorInvalidJSON.Err(min(line, bytes.Count(data, []byte("\n"))+1), column)
	}
	top, ok := f.root.Value.(*hujson.Object)
	if !ok {
		return nil, words.DoctorNotAnObject.Err()
	}
	if len(top.Members) > 0 {
		if indent, own := indentation(top.Members[0].Name.BeforeExtra); own && indent != "" {
			f.step = indent
		}
	}
	return f, nil
}

// Bytes is the file as it stands.
func (f *File) Bytes() []byte {
	return append([]byte(f.mark), bytes.TrimSuffix(f.root.Pack(), []byte("\n"))...)
}

// find returns the value at a path. Of two members with one name, the last counts.
func (f *File) find(path []string) *hujson.Value {
	at := &f.root
	for _, name := range path {
		object, ok := at.Value.(*hujson.Object)
		if !ok || index(object, name) < 0 {
			return nil
		}
		at = &object.Members[index(object, name)].Value
	}
	return at
}

func index(object *hujson.Object, name string) int {
	for i := len(object.Members) - 1; i >= 0; i-- {
		if nameOf(object.Members[i]) == name {
			return i
		}
	}
	return -1
}

func nameOf(member hujson.ObjectMember) string {
	literal, _ := member.Name.Value.(hujson.Literal)
	return literal.String()
}

// Get returns the value at a path as plain JSON, or nil if there is none. A
// placeholder without quotes reads as null.
func (f *File) Get(path ...string) json.RawMessage {
	at := f.find(path)
	if at == nil {
		return nil
	}
	value := at.Clone()
	blankPlaceholders(&value)
	value.Minimize()
	return value.Pack()
}

// Keys lists an object's members in order.
func (f *File) Keys(path ...string) (names []string, isObject bool) {
	at := f.find(path)
	if at == nil {
		return nil, false
	}
	object, ok := at.Value.(*hujson.Object)
	if !ok {
		return nil, false
	}
	for _, member := range object.Members {
		names = append(names, nameOf(member))
	}
	return names, true
}

// indentation is what follows the last line end, if there is one.
func indentation(extra hujson.Extra) (indent string, ownLine bool) {
	at := bytes.LastIndexByte(extra, '\n')
	if at < 0 {
		return "", false
	}
	rest := string(extra[at+1:])
	return rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))], true
}
