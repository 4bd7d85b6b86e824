// Package words is the catalogue of everything that KiroHook says, in English
// and Chinese. Each file holds the phrases of one subject.
//
// The catalogue is plain Go and not golang.org/x/text/message, which builds its
// tables at start-up, groups the digits of a chat's id, and finds a misspelt
// key only when it runs.
package words

import (
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
)

// A Phrase is one thing to say, with fmt's verbs in it. A phrase for the chat
// is in Telegram's HTML, and any other is plain text.
type Phrase struct {
	en, zh string
	// one replaces en when the first int argument is 1. Chinese has no plural.
	one string
}

// Safe is an argument to HTML that is already escaped.
type Safe string

// Literal is a phrase of the user's own, which reads the same in every language.
func Literal(text string) Phrase {
	text = strings.ReplaceAll(text, "%", "%%")
	return Phrase{en: text, zh: text}
}

// In fills the phrase in as plain text, in Chinese for "zh" and otherwise in English.
func (p Phrase) In(lang string, args ...any) string { return p.fill(lang, args, nil) }

// Text fills the phrase in, in every language, for a reader whose language is
// not known yet. An argument that is itself a state.Text, or an error, follows the language.
func (p Phrase) Text(args ...any) state.Text {
	return state.Text{English: p.fill("en", args, nil), Chinese: p.fill("zh", args, nil)}
}

// HTML fills the phrase in for the chat. A string argument is someone else's
// text, so it is masked, put on one line, shortened and escaped.
func (p Phrase) HTML(lang string, args ...any) string {
	return markup.Flatten(p.fill(lang, args, func(text string) string { return markup.Line(text, 200) }))
}

// Label is HTML as plain text, for a button or a toast.
func (p Phrase) Label(lang string, args ...any) string {
	return markup.Plain(p.HTML(lang, args...))
}

func (p Phrase) fill(lang string, args []any, escape func(string) string) string {
	args = slices.Clone(args)
	for i := range args {
		if err, ok := args[i].(error); ok {
			args[i] = TextOf(err)
		}
		if text, ok := args[i].(state.Text); ok {
			args[i] = text.In(lang)
		}
		if text, ok := args[i].(string); ok && escape != nil {
			args[i] = escape(text)
		}
	}
	count := slices.IndexFunc(args, func(arg any) bool { _, ok := arg.(int); return ok })
	switch {
	case lang == "zh":
		return fmt.Sprintf(p.zh, args...)
	case p.one != "" && count >= 0 && args[count] == 1:
		return fmt.Sprintf(p.one, args...)
	default:
		return fmt.Sprintf(p.en, args...)
	}
}

// Verbatim is text that has no translation, such as a path or another program's error.
func Verbatim(text string) state.Text { return state.Text{English: text, Chinese: text} }

// Join puts several clauses on one line, with each language's semicolon between them.
func Join(clauses []state.Text) state.Text {
	var en, zh []string
	for _, clause := range clauses {
		en, zh = append(en, clause.In("en")), append(zh, clause.In("zh"))
	}
	return state.Text{English: strings.Join(en, "; "), Chinese: strings.Join(zh, "；")}
}
