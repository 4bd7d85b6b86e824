// Package message writes the chat's cards, outcomes, reports and errors, in
// Chinese and English, and reads what people type and press. It is pure.
package message

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
)

// Lang is a language of the chat.
type Lang string

// The languages.
const (
	Chinese Lang = "zh"
	English Lang = "en"
)

// Footer says whose message it is.
type Footer struct{ Project, Title, ID string }

func (f Footer) html() string {
	parts := slices.DeleteFunc([]string{Line(f.Project, 60), Line(f.Title, 100)}, func(s string) bool { return s == "" })
	if f.ID != "" {
		parts = append(parts, "<code>"+markup.Text(f.ID)+"</code>")
	}
	return strings.Join(parts, " · ")
}

// say fills a phrase in as HTML.
func (l Lang) say(p words.Phrase, args ...any) string { return p.HTML(string(l), args...) }
