// Package phrase holds the short things that the bridge says in the chat, in both languages.
package phrase

import (
	"fmt"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/message"
)

// Phrase is Telegram HTML with fmt's verbs in it.
type Phrase struct{ chinese, english string }

// HTML is an argument that is already safe.
type HTML string

// In fills the phrase in. A string argument is someone else's text: it is
// masked, put on one line, shortened and escaped.
func (p Phrase) In(lang message.Lang, args ...any) string {
	safe := make([]any, len(args))
	for i, arg := range args {
		safe[i] = arg
		if text, ok := arg.(string); ok {
			safe[i] = message.Line(text, 200)
		}
	}
	if lang == message.Chinese {
		return fmt.Sprintf(p.chinese, safe...)
	}
	return fmt.Sprintf(p.english, safe...)
}

// Label is the phrase as plain text, for a button or a toast.
func (p Phrase) Label(lang message.Lang, args ...any) string {
	return markup.Plain(p.In(lang, args...))
}
