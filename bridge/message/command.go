package message

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"kirohook/bridge/internal/commands"
)

// ReadCommand reads "/kiro NAME ARGS", or "/NAME ARGS" or "/kiro_NAME ARGS" for
// it. A path, such as /tmp/x, is no command.
func ReadCommand(text string) (name, args string, ok bool) {
	first, args := cutSpace(text)
	name, ok = strings.CutPrefix(width.Fold.String(first), "/")
	if !ok || name == "" || strings.ContainsFunc(name, func(r rune) bool {
		return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_@", r)
	}) {
		return "", "", false
	}
	if strings.EqualFold(name, "kiro") {
		name, args = cutSpace(args)
		name = strings.TrimPrefix(width.Fold.String(name), "/")
	}
	name = strings.ToLower(name)
	if c, known := commands.Find(name); known {
		name = c.Name
	}
	return name, args, true
}

func cutSpace(text string) (first, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}
