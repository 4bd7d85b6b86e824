package bridge

import (
	"context"
	"crypto/subtle"
	"errors"
	"strings"
	"time"

	"golang.org/x/text/width"

	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

const (
	pairingLife = 10 * time.Minute
	mostGuesses = 5
)

// pairing is a one-time code that set-up has shown.
type pairing struct {
	code    string
	began   time.Time
	guesses int
	match   *state.Pairing
}

// Pair waits for someone to send "/kiro pair CODE" in any chat. It changes no setting.
func (b *Bridge) Pair(ctx context.Context, code string) (state.Pairing, error) {
	p := &pairing{code: plainCode(code), began: time.Now()}
	if len(p.code) < 6 {
		return state.Pairing{}, errors.New("a pairing code needs at least 6 characters")
	}
	b.inMemory(func(c change) { c.pairing = p; c.Wake() })
	ctx, cancel := context.WithTimeout(ctx, pairingLife)
	defer cancel()
	b.awaitWork(ctx, func(c change) bool { return c.pairing != p || p.match != nil || p.guesses >= mostGuesses })
	return decide(b, func(c change) (state.Pairing, error) {
		replaced := c.pairing != p
		if !replaced {
			c.pairing = nil
			c.Wake()
		}
		switch {
		case p.match != nil:
			return *p.match, nil
		case replaced:
			return state.Pairing{}, errors.New("another set-up has started a pairing: finish that one")
		case p.guesses >= mostGuesses:
			return state.Pairing{}, errors.New("too many wrong codes were sent: run set-up again for a new one")
		default:
			return state.Pairing{}, errors.New("the code has expired: run set-up again for a new one")
		}
	})
}

func pairCode(in state.Inbound) (string, bool) {
	command, code, _ := message.ReadCommand(in.Text)
	return code, in.Kind == state.Typed && command == "pair"
}

func plainCode(code string) string {
	return strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(width.Fold.String(code)))
}

// guess takes a code, and returns why it was ignored, if it was.
func (c change) guess(in state.Inbound, code string) string {
	p := c.pairing
	switch {
	case in.Edited || in.Forwarded || in.Anonymous:
		return "a code must be sent anew, by a person under their own name"
	case p.match != nil || p.guesses >= mostGuesses || in.Sent.Before(p.began.Add(-time.Minute)):
		return "it is not for this pairing"
	case subtle.ConstantTimeCompare([]byte(plainCode(code)), []byte(p.code)) != 1:
		p.guesses++
		return "wrong pairing code"
	}
	p.match = &state.Pairing{From: in.From, User: in.User, Name: in.Name}
	return ""
}
