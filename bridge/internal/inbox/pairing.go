package inbox

import (
	"crypto/subtle"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

const mostGuesses = 5

// pairing is a one-time code that set-up has shown, and what has come of it.
type pairing struct {
	code    string
	began   time.Time
	guesses int
	match   *state.Pairing
}

// pairings has at most one pairing, under the empty key.
var pairings change.Memory[string, pairing]

// BeginPairing waits for a code from any chat, in place of any earlier one.
func BeginPairing(tx *change.Tx, code string) error {
	if code = plainCode(code); len(code) < 6 {
		return errors.New("a pairing code needs at least 6 characters")
	}
	pairings.Put(tx, "", pairing{code: code, began: tx.Now})
	return nil
}

// Pairing reports whether a pairing is under way.
func Pairing(tx *change.Tx) bool { return len(pairings.All(tx)) > 0 }

// PairingOver reports whether the pairing with a code has come to an end.
func PairingOver(tx *change.Tx, code string) bool {
	p := pairings.Get(tx, "")
	return p.code != plainCode(code) || p.match != nil || p.guesses >= mostGuesses
}

// EndPairing stops waiting for a code, and says who sent it, or why nobody did.
func EndPairing(tx *change.Tx, code string) (state.Pairing, error) {
	p := pairings.Get(tx, "")
	if p.code != plainCode(code) {
		return state.Pairing{}, errors.New("another set-up has started a pairing: finish that one")
	}
	switch pairings.Delete(tx, ""); {
	case p.match != nil:
		return *p.match, nil
	case p.guesses >= mostGuesses:
		return state.Pairing{}, errors.New("too many wrong codes were sent: run set-up again for a new one")
	default:
		return state.Pairing{}, errors.New("the code has expired: run set-up again for a new one")
	}
}

// pairCode reads "/kiro pair CODE", or the "/start CODE" that Telegram sends for a t.me link.
func (in incoming) pairCode() (string, bool) {
	command, code, _ := message.ReadCommand(in.Text)
	return code, in.Kind == state.Typed && (command == "pair" || command == "start" && code != "")
}

func plainCode(code string) string {
	return strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(width.Fold.String(code)))
}

// checkPairCode takes a code, and returns why it was ignored, if it was.
func (in incoming) checkPairCode(code string) (ignored string) {
	p := pairings.Get(in.tx, "")
	switch {
	case in.Edited || in.Forwarded || in.Anonymous:
		return "a code must be sent anew, by a person under their own name"
	case p.match != nil || p.guesses >= mostGuesses || in.Sent.Before(p.began.Add(-time.Minute)):
		return "it is not for this pairing"
	case subtle.ConstantTimeCompare([]byte(plainCode(code)), []byte(p.code)) != 1:
		p.guesses, ignored = p.guesses+1, "wrong pairing code"
		if in.From.Chat == in.tx.Settings.Chat.Chat && slices.Contains(in.tx.Settings.AllowedUsers, in.User) {
			in.say(words.WrongPairCode)
		}
	default:
		p.match = &state.Pairing{From: in.From, User: in.User, Name: in.Name}
		// In a private chat with threads, each new conversation is a thread of its own. Only groups have negative ids.
		if in.From.Chat > 0 {
			p.match.From.Topic = 0
		}
	}
	pairings.Put(in.tx, "", p)
	return ignored
}
