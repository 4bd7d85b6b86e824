// Package change is the transaction in which the bridge's rules run. All that
// one change touches, on the disk or in memory, is kept or undone together.
package change

import (
	"log/slog"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/store"
)

// Shared is what all changes of one bridge share. It is touched only within a change.
type Shared struct {
	Settings config.Settings
	// Unconfigured says that the settings could not be read, so that Settings are only the defaults.
	Unconfigured bool
	// Checkpoints says that the bridge has a folder for them.
	Checkpoints bool
	Log         *slog.Logger
	// Began is when the bridge started.
	Began time.Time
	// React is given each fact, in the change that emitted it.
	React func(tx *Tx, fact any)

	secrets *strings.Replacer
	memory  map[any]any
}

// Tx is one change.
type Tx struct {
	*store.Tx
	*Shared
	facts []any
}

// Run makes a change within a transaction of the store. It then hands out the
// facts in the order that they were emitted, with any that they cause in turn.
func (s *Shared) Run(stored *store.Tx, do func(*Tx)) {
	tx := &Tx{Tx: stored, Shared: s}
	do(tx)
	for i := 0; i < len(tx.facts); i++ {
		s.React(tx, tx.facts[i])
	}
}

// Alone is a change with settings and no store, which can only read its empty tables.
func Alone(settings config.Settings) *Tx {
	tx := &Tx{Tx: &store.Tx{Now: time.Now()}, Shared: &Shared{}}
	tx.Configure(settings)
	return tx
}

// Emit reports a fact, such as that a request has opened. A rule does not know who acts on it.
func (tx *Tx) Emit(fact any) { tx.facts = append(tx.facts, fact) }

// Configure puts settings in force.
func (tx *Tx) Configure(settings config.Settings) {
	var secrets []string
	// A bot's token is its public id, a colon and the secret, which may stand alone.
	_, botSecret, _ := strings.Cut(settings.TelegramToken, ":")
	for _, token := range []string{settings.HookToken, settings.TelegramToken, botSecret, settings.TranscribeKey} {
		// A shorter one could be an ordinary word, and hiding that would change what a command says.
		if len(token) >= 12 {
			secrets = append(secrets, token, "•••")
		}
	}
	tx.Settings, tx.secrets, tx.Unconfigured = settings, strings.NewReplacer(secrets...), false
	tx.Wake()
}

// HasChat reports whether the settings name a chat.
func (tx *Tx) HasChat() bool { return tx.Settings.Chat.Chat != 0 }

// Tokens does what Redact does, and may be used outside the change.
func (tx *Tx) Tokens() *strings.Replacer { return tx.secrets }

// Removed reports whether a user of the chat is no longer allowed. Settings that could not be read, or that name no chat and no user, remove nobody.
func (tx *Tx) Removed(user int64) bool {
	allowed := tx.Settings.AllowedUsers
	return user != 0 && !tx.Unconfigured && (tx.HasChat() || len(allowed) > 0) && !slices.Contains(allowed, user)
}

// Redact takes KiroHook's own tokens out of text that came from outside.
func (tx *Tx) Redact(texts ...*string) {
	for _, text := range texts {
		*text = tx.secrets.Replace(*text)
	}
}
