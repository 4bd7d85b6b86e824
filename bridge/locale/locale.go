// Package locale lets the dashboard and the commands speak the person's
// language. It is their way to the catalogue in bridge/internal/words, where a
// phrase is found by its English.
//
// A program has one person at its terminal, so the language is the process's.
// The bridge does not use it: the chat's language is read with each message.
package locale

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

var chinese atomic.Bool

// Set chooses the language by the value of the lang setting. It is English until then.
func Set(lang string) { chinese.Store(lang == "zh") }

func current() string {
	if chinese.Load() {
		return "zh"
	}
	return "en"
}

// Say fills in the phrase that has this English, with fmt's verbs. An argument
// may be a state.Text or an error. Where one English has two translations, the
// second is written with a hint before it, as in "key|answer".
func Say(english string, args ...any) string { return words.Find(english).Text(args...).In(current()) }

// Name translates a value that the bridge sends in English, such as a state or
// a risk's reason. One that the catalogue does not know stays as it is.
func Name[T ~string](value T) string { return words.Named(string(value)).In(current()) }

// Of picks the language from a text that has them all.
func Of(text state.Text) string { return text.In(current()) }

// Explain is an error's message.
func Explain(err error) string { return Of(words.TextOf(err)) }

// Cause translates an error's message that was stored or sent as English.
func Cause(english string) string {
	if !chinese.Load() {
		return english
	}
	return Of(words.Recognise(english))
}

// DeliveryError is why a delivery has not arrived, in the language.
func DeliveryError(d state.Delivery) string {
	p := d.Problem
	if !chinese.Load() || p.Cause.Chinese == "" || d.Error != (&state.Fault{Cause: p.Cause.English, Fix: p.Fix.English}).Error() {
		return Cause(d.Error)
	}
	return strings.TrimSuffix(p.Cause.Chinese+"。"+p.Fix.Chinese, "。")
}

// Uncovered says why no rule answered a request, without the reason for its risk.
func Uncovered(r *state.Request) string { return words.WithoutReason(Of(r.Uncovered), Name(r.Why)) }

// Link is a link with its name, its cause and its fix in the language.
func Link(link state.Link) state.Link {
	link.Name, link.Cause, link.Fix = Name(link.Name), cmp.Or(Of(link.Problem.Cause), link.Cause), cmp.Or(Of(link.Problem.Fix), link.Fix)
	return link
}

// Pad fills text with spaces to a width in cells, of which a Chinese character takes two.
func Pad(text string, cells int) string {
	return text + strings.Repeat(" ", max(cells-ansi.StringWidthWc(text), 0))
}
