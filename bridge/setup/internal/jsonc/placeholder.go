package jsonc

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/tailscale/hujson"
)

// OpenCode replaces {env:NAME} and {file:PATH} before it parses a config, so they
// may stand for a value without quotes. They are never filled in here, because
// they hold keys.

// tokens matches a string, a comment, or a bare value with a placeholder in it,
// such as {env:PORT} or {env:SECONDS}000. Only the last is captured.
var tokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|//[^\n]*|/\*.*?\*/|([\w.-]*(?:\{(?:env|file):[^}\n]+\}[\w.-]*)+)`)
})

// parseWithPlaceholders parses each bare placeholder as one literal, which keeps
// its bytes. The parser is shown a string of the same length in its place, so
// that an error has the right column.
func parseWithPlaceholders(data []byte) (hujson.Value, error) {
	masked, placeholders := bytes.Clone(data), map[int]hujson.Literal{}
	for _, match := range tokens().FindAllSubmatchIndex(data, -1) {
		if start, end := match[2], match[3]; start >= 0 {
			placeholders[start] = data[start:end:end]
			copy(masked[start:end], bytes.Repeat([]byte("x"), end-start))
			masked[start], masked[end-1] = '"', '"'
		}
	}
	root, err := hujson.Parse(masked)
	if err != nil {
		return root, err
	}
	for value := range root.All() {
		if placeholder, ok := placeholders[value.StartOffset]; ok {
			value.Value = placeholder
		}
	}
	return root, nil
}

func isPlaceholder(value *hujson.Value) bool {
	literal, ok := value.Value.(hujson.Literal)
	return ok && literal[0] != '"' && bytes.ContainsRune(literal, '{')
}

// blankPlaceholders makes a value plain JSON: each bare placeholder becomes null,
// or an empty name where it names a member.
func blankPlaceholders(root *hujson.Value) {
	for value := range root.All() {
		if object, ok := value.Value.(*hujson.Object); ok {
			for i := range object.Members {
				if name := &object.Members[i].Name; isPlaceholder(name) {
					name.Value = hujson.String("")
				}
			}
		} else if isPlaceholder(value) {
			value.Value = hujson.Literal("null")
		}
	}
}
