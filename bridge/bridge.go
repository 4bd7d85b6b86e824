package bridge

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"kirohook/bridge/config"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Options are the bridge's ways to the world outside. All are required.
type Options struct {
	Store   *store.Store
	Log     *slog.Logger
	Version string
	// Route makes the chat route that settings call for.
	Route func(config.Settings) Chat
	// Alive reports whether an OpenCode's process still runs.
	Alive func(state.Agent) bool
	// AtDesk reports whether the person is active in tmux.
	AtDesk func(context.Context, state.Agent) bool
}

// Bridge applies the rules. Each thing that happens is one change: one
// transaction of the store, with the messages that it causes.
type Bridge struct {
	options Options
	began   time.Time

	// The rest is touched only within a change.
	settings config.Settings
	lang     message.Lang
	secrets  *strings.Replacer
	links    map[string]state.Link
	outbox   *outbox.Outbox
	// connections are by agent, listeners by request, and calls by tool call.
	connections map[string]*connection
	listeners   map[string]bool
	calls       map[string]toolCall
	followers   map[*follower]struct{}
	pairing     *pairing
	noticeRate  *rate.Limiter
}

// change is one transaction, with the bridge's rules as its methods.
type change struct {
	*store.Tx
	*Bridge
}

// New returns a bridge, which does nothing by itself until it is run.
func New(options Options, settings config.Settings) *Bridge {
	b := &Bridge{
		options: options, began: time.Now(),
		links:       map[string]state.Link{},
		connections: map[string]*connection{},
		listeners:   map[string]bool{},
		calls:       map[string]toolCall{},
		followers:   map[*follower]struct{}{},
		noticeRate:  rate.NewLimiter(noticesPerSecond, noticeBurst),
	}
	b.Configure(settings)
	return b
}

// Run sends, listens and keeps time until ctx ends.
func (b *Bridge) Run(ctx context.Context) {
	b.insist(ctx, func(c change) {
		for _, agent := range c.Agents.Where(nil) {
			if c.connections[agent.ID] == nil {
				c.setAlarm(alarmAlive, agent.ID, 0)
			}
		}
		c.setAlarm(alarmTasks, "", returnGrace)
		if !c.hasAlarm(alarmPrune, "") {
			c.setAlarm(alarmPrune, "", time.Hour)
		}
	})
	var workers sync.WaitGroup
	workers.Go(func() { b.keepTime(ctx) })
	workers.Go(func() { b.keepRoute(ctx) })
	workers.Wait()
}

func (b *Bridge) change(do func(change)) error {
	err := b.options.Store.Update(func(tx *store.Tx) { do(change{tx, b}) })
	if err != nil {
		b.options.Log.Error("a change was not stored", "error", err)
	}
	return err
}

// insist is a change that is tried until it is stored, or ctx ends.
func (b *Bridge) insist(ctx context.Context, do func(change)) bool {
	return b.options.Store.Insist(ctx, func(tx *store.Tx) { do(change{tx, b}) })
}

// inMemory is a change that never reaches the disk, and so cannot fail.
func (b *Bridge) inMemory(do func(change)) { _ = b.change(do) }

// decide is a change that yields a value, or refuses with an error before it writes.
func decide[T any](b *Bridge, do func(change) (T, error)) (value T, err error) {
	if failure := b.change(func(c change) { value, err = do(c) }); failure != nil {
		var zero T
		return zero, failure
	}
	return value, err
}

// await looks after every change until done says so, and reports whether it did before ctx ended.
func (b *Bridge) await(ctx context.Context, done func(change) bool) bool {
	return b.awaitOn(ctx, (*store.Tx).Changed, done)
}

// awaitWork is await for what only a write or a Wake can bring about.
func (b *Bridge) awaitWork(ctx context.Context, done func(change) bool) bool {
	return b.awaitOn(ctx, (*store.Tx).Work, done)
}

func (b *Bridge) awaitOn(ctx context.Context, signal func(*store.Tx) <-chan struct{}, done func(change) bool) bool {
	for ctx.Err() == nil {
		var ok bool
		var next <-chan struct{}
		if !b.insist(ctx, func(c change) { ok, next = done(c), signal(c.Tx) }) {
			return false
		}
		if ok {
			return true
		}
		select {
		case <-next:
		case <-ctx.Done():
		}
	}
	return false
}

// Configure puts settings in force. The route starts anew only if it must.
func (b *Bridge) Configure(settings config.Settings) {
	b.inMemory(func(c change) {
		c.settings, c.lang, c.secrets = settings, message.Lang(settings.Lang), secretsOf(settings)
		c.Wake()
	})
}

func (c change) hasChat() bool { return c.settings.Chat.Chat != 0 }
