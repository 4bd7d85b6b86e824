package words

import (
	"errors"

	"kirohook/bridge/state"
)

// phraseError is an error that can be told in every language.
type phraseError struct {
	text    state.Text
	wrapped []error
}

func (e *phraseError) Error() string   { return e.text.English }
func (e *phraseError) Unwrap() []error { return e.wrapped }

// Err fills the phrase in as an error, which reads as English and keeps the
// other languages for TextOf. It wraps each argument that is an error.
func (p Phrase) Err(args ...any) error {
	var wrapped []error
	for _, arg := range args {
		if err, ok := arg.(error); ok {
			wrapped = append(wrapped, err)
		}
	}
	return &phraseError{p.Text(args...), wrapped}
}

// ErrorOf is the error of a text, such as one that has crossed the socket.
func ErrorOf(text state.Text) error { return &phraseError{text: text} }

// TextOf is an error's message in every language. One that did not come straight from Err is recognised by its English.
func TextOf(err error) state.Text {
	if own, ok := errors.AsType[*phraseError](err); ok && own.Error() == err.Error() {
		return own.text
	}
	return Recognise(err.Error())
}
