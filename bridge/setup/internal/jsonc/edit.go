package jsonc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Set gives a member a value, which is plain JSON. A new member goes last in
// its object, or first. The object must be there.
func (f *File) Set(path []string, value json.RawMessage, first bool) error {
	parent, name := path[:len(path)-1], path[len(path)-1]
	if at := f.find(parent); at != nil && isPlaceholder(at) {
		return fmt.Errorf("takes its %q from %s, so nothing can be added there", strings.Join(parent, "."), at.Value)
	} else if _, isObject := f.Keys(parent...); !isObject {
		return fmt.Errorf("has a %q that is not an object, in { }", strings.Join(parent, "."))
	}
	object, _ := f.find(parent).Value.(*hujson.Object)
	outer := strings.Repeat(f.step, len(parent))
	indent, ownLine := outer+f.step, true
	if len(object.Members) > 0 {
		indent, ownLine = indentation(object.Members[0].Name.BeforeExtra)
	}
	text := bytes.NewBuffer(value)
	if ownLine {
		text = new(bytes.Buffer)
		if err := json.Indent(text, value, indent, f.step); err != nil {
			return err
		}
	}
	parsed, err := hujson.Parse(bytes.ReplaceAll(text.Bytes(), []byte("\n"), []byte(f.newline)))
	if err != nil {
		return err
	}
	if at := f.find(path); at != nil {
		at.Value = parsed.Value
		return nil
	}
	gap := hujson.Extra(" ")
	if ownLine {
		gap = hujson.Extra(f.newline + indent)
	}
	member := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: gap, Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: parsed.Value},
	}
	if first && len(object.Members) > 0 {
		if old := &object.Members[0].Name; !ownLine {
			member.Name.BeforeExtra, old.BeforeExtra = old.BeforeExtra, gap
		}
		object.Members = slices.Insert(object.Members, 0, member)
		return nil
	}
	if ownLine {
		// A comment after the last member stays on that member's line.
		comments, closing := splitAtLastLine(object.AfterExtra)
		if len(closing) == 0 && len(object.Members) == 0 {
			closing = hujson.Extra(f.newline + outer)
		}
		member.Name.BeforeExtra, object.AfterExtra = slices.Concat(comments, gap), closing
	}
	// To hujson, anything but nil here means a trailing comma.
	if n := len(object.Members); n > 0 && object.Members[n-1].Value.AfterExtra != nil {
		member.Value.AfterExtra = hujson.Extra{}
	}
	object.Members = append(object.Members, member)
	return nil
}

// Remove takes a member out, and leaves the comments around it.
func (f *File) Remove(path []string) {
	if f.find(path) == nil {
		return
	}
	object, _ := f.find(path[:len(path)-1]).Value.(*hujson.Object)
	at := index(object, path[len(path)-1])
	gone := object.Members[at]
	object.Members = slices.Delete(object.Members, at, at+1)

	following := &object.AfterExtra
	if at < len(object.Members) {
		following = &object.Members[at].Name.BeforeExtra
	} else if at > 0 && gone.Value.AfterExtra == nil {
		last := &object.Members[at-1].Value
		gone.Name.BeforeExtra, last.AfterExtra = slices.Concat(last.AfterExtra, gone.Name.BeforeExtra), nil
	} else if at > 0 && object.Members[at-1].Value.AfterExtra == nil {
		object.Members[at-1].Value.AfterExtra = hujson.Extra{}
	}
	before := gone.Name.BeforeExtra
	comments, indent := splitAtLastLine(before)
	switch {
	case startsLine(*following) && blank(indent):
		*following = slices.Concat(comments, *following)
	case at == 0 && blank(*following):
		*following = before
	case !blank(before):
		*following = slices.Concat(before, *following)
	}
	if len(object.Members) == 0 && blank(object.AfterExtra) {
		object.AfterExtra = nil
	}
}

// splitAtLastLine cuts before the last line end.
func splitAtLastLine(extra hujson.Extra) (head, tail hujson.Extra) {
	at := bytes.LastIndexByte(extra, '\n')
	if at < 0 {
		return extra, nil
	}
	if at > 0 && extra[at-1] == '\r' {
		at--
	}
	// The line end may be inside a block comment.
	if bytes.Contains(extra[at:], []byte("*/")) {
		return extra, nil
	}
	return extra[:at], extra[at:]
}

func startsLine(extra hujson.Extra) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(extra, []byte("\r")), []byte("\n"))
}

func blank(extra hujson.Extra) bool { return len(bytes.TrimSpace(extra)) == 0 }
