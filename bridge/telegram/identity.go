package telegram

import (
	"strconv"
	"strings"

	"kirohook/bridge/state"
)

// identifier is an inbox that needs to know which bot its messages came to,
// because two bots may give the same id to different messages.
type identifier interface {
	Identify(bot int64) error
}

// Identify tells an inbox which bot received the messages that follow. It does
// nothing if the bot is 0, which means unknown, or if the inbox has no Identify
// method. After an error, the caller must not hand those messages over.
func Identify(inbox state.Inbox, bot int64) error {
	if inbox, ok := inbox.(identifier); ok && bot != 0 {
		if err := inbox.Identify(bot); err != nil {
			return NotStored(err)
		}
	}
	return nil
}

// ID is the bot's user id as it was last learnt, or 0 if it is not known yet.
func (b *Bot) ID() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.id
}

// learnID keeps an id unless it is 0, and returns the one that is now known.
func (b *Bot) learnID(id int64) int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	if id != 0 {
		b.id = id
	}
	return b.id
}

// idInToken is the public part of a token, before the colon: the bot's user id.
// It is 0 for a token of another shape, which a relay may have issued.
func idInToken(token string) int64 {
	prefix, _, found := strings.Cut(token, ":")
	id, err := strconv.ParseInt(prefix, 10, 64)
	if !found || err != nil || id < 0 {
		return 0
	}
	return id
}

// author is the user who sent a message, or 0 if it was sent in a chat's name.
func (m message) author() int64 {
	if m.SenderChat != nil || isPlaceholder(m.From.ID) {
		return 0
	}
	return m.From.ID
}
