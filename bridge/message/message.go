// Package message writes the chat's cards, outcomes, reports and errors, in
// Chinese and English, and reads what people type and press. It is pure.
package message

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Lang is a language of the chat.
type Lang string

// The languages.
const (
	Chinese Lang = "zh"
	English Lang = "en"
)

// mostParts is how many messages a text may fill before it goes as a file.
const mostParts = 4

// Footer says whose message it is.
type Footer struct{ Project, Title, ID string }

func (f Footer) html() string {
	parts := slices.DeleteFunc([]string{line(f.Project, 60), line(f.Title, 100)}, func(s string) bool { return s == "" })
	if f.ID != "" {
		parts = append(parts, "<code>"+markup.Text(f.ID)+"</code>")
	}
	return strings.Join(parts, " · ")
}

func (l Lang) pick(chinese, english string) string {
	if l == Chinese {
		return chinese
	}
	return english
}

// Clip shortens text to at most limit UTF-16 units, and shows that it did.
func Clip(text string, limit int) string {
	count, cut := 0, 0
	for i, r := range text {
		if count < limit {
			cut = i
		}
		if count += utf16.RuneLen(r); count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// line is someone else's text as one short line of HTML. It is masked before
// it is cut, since half a secret has no shape to know it by.
func line(text string, limit int) string {
	return markup.Text(Clip(visible.Line(markup.Mask(strings.TrimSpace(text))), limit))
}

// paragraphs joins the parts that are not empty with empty lines.
func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "\n\n")
}

// Parts splits HTML into messages, of which only the first may ring.
func Parts(html string, silent bool) []state.Message {
	var parts []state.Message
	for i, part := range markup.Split(html, state.MaxText) {
		parts = append(parts, state.Message{HTML: part, Silent: silent || i > 0})
	}
	return parts
}

// attach is a silent message that carries text as a file.
func attach(name, caption, text string) state.Message {
	return state.Message{HTML: caption, Silent: true, File: &state.File{Name: name, MIME: "text/plain", Data: []byte(text)}}
}

// Duration is a length of time as people say it, such as "3m 20s".
func Duration(d time.Duration) string {
	switch d = d.Round(time.Second); {
	case d < time.Minute:
		return fmt.Sprintf("%ds", d/time.Second)
	case d < time.Hour && d%time.Minute == 0:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d < time.Hour:
		return fmt.Sprintf("%dm %ds", d/time.Minute, d%time.Minute/time.Second)
	default:
		return fmt.Sprintf("%dh %dm", d/time.Hour, d%time.Hour/time.Minute)
	}
}
