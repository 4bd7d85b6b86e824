package bridge

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/projects"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Options are the bridge's ways to the world outside. All but the folders are required.
type Options struct {
	Store   *store.Store
	Log     *slog.Logger
	Version string
	// Route makes the chat route that settings call for.
	Route func(config.Settings) Chat
	// Paired, if it is set, records that a chat was paired, so that a gateway hands that chat to this machine.
	Paired func(state.Address) error
	// Alive reports whether an OpenCode's process still runs.
	Alive func(state.Agent) bool
	// AtDesk reports whether the person is active in tmux.
	AtDesk func(context.Context, state.Agent) bool
	// Saved is the folder for copies of the files that a rule lets be removed or
	// overwritten. With none, such a request asks.
	Saved string
	// Attachments is the folder for a task's files that no model takes.
	Attachments string
	// Incoming is the folder for files from the chat until their tasks start. With none, the database holds them.
	Incoming string
	// Checkpoints is the folder in which turns are recorded. With none, nothing can be undone.
	Checkpoints string
	// Launcher, if it is set, starts OpenCode in a project that is opened from afar.
	Launcher Launcher
}

// Bridge runs the rules. Each thing that happens is one change: one
// transaction of the store, with the messages that it causes.
type Bridge struct {
	options    Options
	shared     change.Shared
	noticeRate *rate.Limiter
	// checkpoints is nil if there is no folder for them.
	checkpoints *checkpoint.Store
	// readingProjects is held while the folders of the setting projects are read.
	readingProjects sync.Mutex
}

// New returns a bridge, which does nothing by itself until it is run.
func New(options Options, settings config.Settings) *Bridge {
	b := &Bridge{
		options: options, noticeRate: rate.NewLimiter(noticesPerSecond, noticeBurst),
		shared: change.Shared{Log: options.Log, Began: time.Now(), React: react, Checkpoints: options.Checkpoints != ""},
	}
	if options.Checkpoints != "" {
		b.checkpoints = checkpoint.New(options.Checkpoints)
	}
	b.Configure(settings)
	return b
}

// Configure puts settings in force. The route starts anew only if it must.
func (b *Bridge) Configure(settings config.Settings) {
	b.inMemory(func(tx *change.Tx) {
		tx.Configure(settings)
		rules.Reconsider(tx)
		tasks.RouteAlarm.Hold(tx, "settings", 0)
	})
}

// Unconfigured says that the settings could not be read. Until the next Configure,
// no stored rule or switch answers a request, and none is removed.
func (b *Bridge) Unconfigured() {
	b.inMemory(func(tx *change.Tx) { tx.Unconfigured = true })
}

// Run sends, listens and keeps time until ctx ends.
func (b *Bridge) Run(ctx context.Context) {
	b.updateWithRetry(ctx, func(tx *change.Tx) {
		for _, agent := range tx.Agents.Where(nil) {
			agents.AliveAlarm.Hold(tx, agent.ID, 0)
		}
		tasks.DropOrphans(tx)
		undo.Adopt(tx)
		projects.Adopt(tx)
		if tasks.RouteAlarm.Hold(tx, "", agents.ReturnGrace); !pruneAlarm.IsSet(tx, "") {
			pruneAlarm.Set(tx, "", time.Hour)
		}
	})
	var workers sync.WaitGroup
	workers.Go(func() { b.keepRoute(ctx) })
	workers.Go(func() { b.applyRules(ctx) })
	workers.Go(func() { b.keepCheckpoints(ctx) })
	workers.Go(func() { b.keepWatch(ctx) })
	workers.Go(func() { b.openProjects(ctx) })
	b.keepTime(ctx)
	workers.Wait()
}

// keepTime rings each alarm when it is due.
func (b *Bridge) keepTime(ctx context.Context) {
	var due <-chan time.Time
	var work <-chan struct{}
	for ctx.Err() == nil && b.updateWithRetry(ctx, func(tx *change.Tx) { work, due = tx.Work(), tx.RingNext(b.ring) }) {
		select {
		case <-ctx.Done():
		case <-work:
		case <-due:
		}
	}
}

// update makes a change that yields a value, or that refuses with an error before it writes.
func update[T any](b *Bridge, do func(*change.Tx) (T, error)) (value T, err error) {
	if failure := b.options.Store.Update(func(stored *store.Tx) {
		b.shared.Run(stored, func(tx *change.Tx) { value, err = do(tx) })
	}); failure != nil {
		b.options.Log.Error("a change was not stored", "error", failure)
		return *new(T), failure
	}
	return value, err
}

// updateWithRetry tries a change until it is made or ctx ends. It is for what has already happened outside.
func (b *Bridge) updateWithRetry(ctx context.Context, do func(*change.Tx)) bool {
	return b.options.Store.Insist(ctx, func(stored *store.Tx) { b.shared.Run(stored, do) })
}

// inMemory makes a change that never reaches the disk, and so cannot fail.
func (b *Bridge) inMemory(do func(*change.Tx)) { b.updateWithRetry(context.Background(), do) }

// await makes a change after each write or Wake until done says so, and reports whether that came before ctx ended.
func (b *Bridge) await(ctx context.Context, done func(*change.Tx) bool) (ok bool) {
	var work <-chan struct{}
	for ctx.Err() == nil && b.updateWithRetry(ctx, func(tx *change.Tx) { ok, work = done(tx), tx.Work() }) {
		if ok {
			return true
		}
		select {
		case <-work:
		case <-ctx.Done():
		}
	}
	return false
}

// awaitFor is await with a time limit.
func (b *Bridge) awaitFor(ctx context.Context, limit time.Duration, done func(*change.Tx) bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	b.await(ctx, done)
}
