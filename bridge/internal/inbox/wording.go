package inbox

import (
	"cmp"
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
)

// foreign reports whether the message is known to hold someone else's words.
func (in incoming) foreign() bool { return in.Forwarded && !in.Unsure }

// wording is the message as the agent reads it: Markdown, with all that the
// person did not write themselves quoted under a line that says so.
func (in incoming) wording() string {
	text := cmp.Or(in.Markdown, in.Text)
	if !in.foreign() {
		return paragraphs(text, in.quoted())
	}
	lang := in.tx.Settings.Lang
	if text == "" && in.Album != "" {
		return ""
	}
	return quote(words.ForwardedFrom.In(lang, author(lang, in.Origin)), cmp.Or(text, words.OnlyAFile.In(lang)))
}

// quoted is what the message points at, unless its session knows that already.
func (in incoming) quoted() string {
	q, lang := in.Quote, in.tx.Settings.Lang
	if q == nil || q.Text == "" && q.File == nil || !q.Part && in.subject.NeedsNoQuoting() {
		return ""
	}
	head := words.InReplyTo.In(lang, author(lang, q.Author))
	if q.User == in.User {
		head = words.InReplyToOwn.In(lang)
	}
	return quote(head, cmp.Or(q.Text, words.OnlyAFile.In(lang)))
}

// author is a name on one line. People choose their own, so it is kept short.
func author(lang, name string) string {
	return cmp.Or(message.Clip(strings.Join(strings.Fields(name), " "), 64), words.Someone.In(lang))
}

// quote marks every line, so that no line of the text can pass for the person's own.
func quote(head, text string) string {
	lines := strings.NewReplacer("\r\n", "\n> ", "\n", "\n> ", "\r", "\n> ", "\u2028", "\n> ", "\u2029", "\n> ", "\u0085", "\n> ")
	return head + "\n> " + lines.Replace(text)
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
