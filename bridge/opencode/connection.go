package opencode

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"kirohook/bridge"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// A dialect is what differs between the versions of OpenCode in reading from it.
type dialect interface {
	session(ctx context.Context, id string) (state.Session, error)
	message(ctx context.Context, session, id string) (message, error)
	// history gives the last messages, oldest first, and whether there may be older ones.
	history(ctx context.Context, session string, limit int) ([]message, bool, error)
	changes(ctx context.Context, session string, turn []message) []state.FileChange
	// byPlugin reports whether a plugin wrote one of the user's messages.
	byPlugin(ctx context.Context, session, id string) (bool, error)
	outlook(ctx context.Context, session string) outlook
	survey(ctx context.Context) (survey, error)
	running(ctx context.Context, a ask, directory string) (*runningCall, error)
	// window is how many tokens a model can hold, or 0 if that is not known.
	window(ctx context.Context, directory, model string) (int64, error)
	modes(ctx context.Context, directory string) ([]mode, error)
}

// A connection is the part of an Agent that all versions share. One goroutine
// reads from OpenCode and queues signals; another turns them into events, so
// that a call never waits behind an event.
type connection struct {
	dialect   dialect
	log       *slog.Logger
	steps     steps
	streaming atomic.Bool
	// leavesRequests says that an aborted turn's requests stay listed.
	leavesRequests bool
	// headless says that this is `opencode run`, whose prompt is a script's.
	headless bool
	// missedTurns says that turns may have run unheard, and that nothing will
	// replay them. The first listing makes up for that.
	missedTurns atomic.Bool

	replied   replies
	automatic selfApproval

	queue  chan *signal
	room   *semaphore.Weighted
	events chan state.Event

	mu      sync.Mutex
	info    state.Agent
	unasked []state.Text
}

func newConnection(d dialect, log *slog.Logger) *connection {
	return &connection{
		dialect: d, log: log,
		queue:  make(chan *signal, maxQueued),
		room:   semaphore.NewWeighted(maxBacklog),
		events: make(chan state.Event),
	}
}

func (c *connection) Info() state.Agent {
	c.mu.Lock()
	defer c.mu.Unlock()
	info := c.info
	info.WarningTexts = slices.Concat(info.WarningTexts, c.unasked)
	if folders := c.automatic.approving(); folders != nil {
		info.ApprovesAll = true
		info.WarningTexts = slices.Insert(info.WarningTexts, 0, words.AgentApprovesAll.Text(strings.Join(folders, ", ")))
	}
	for _, warning := range info.WarningTexts {
		info.Warnings = append(info.Warnings, warning.English)
	}
	return info
}

func (c *connection) Events() <-chan state.Event { return c.events }

// stallLimit is how long a full queue may hold up reading, and with it the
// answers to calls.
const stallLimit = 5 * time.Second

var errBehind = errors.New("OpenCode's events came faster than they were taken")

// enqueue passes on a signal that was read from size bytes.
func (c *connection) enqueue(ctx context.Context, s *signal, size int) error {
	s.size = int64(max(size, maxBacklog/maxQueued))
	if !c.room.TryAcquire(s.size) {
		ctx, cancel := context.WithTimeout(ctx, stallLimit)
		defer cancel()
		if c.room.Acquire(ctx, s.size) != nil {
			return errBehind
		}
	}
	c.queue <- s
	return nil
}

// run gives agent to attach, and returns when that has returned and the
// connection has ended. The caller closes the queue when reading ends.
func (c *connection) run(ctx context.Context, agent bridge.Agent, attach func(bridge.Agent)) {
	ctx, cancel := context.WithCancel(ctx)
	var translating sync.WaitGroup
	translating.Go(func() {
		defer close(c.events)
		t := translator{connection: c, sessions: map[string]*progress{}, windows: map[string]int64{}}
		if err := t.translate(ctx); err != nil && ctx.Err() == nil {
			c.log.Warn("dropping the connection to OpenCode", "error", err)
		}
	})
	attach(agent)
	cancel()
	translating.Wait()
}

// remember adds to a map that is bounded by forgetting some other entry.
func remember[V any](known map[string]V, key string, value V) {
	if _, ok := known[key]; !ok && len(known) >= maxSessions {
		for other := range known {
			delete(known, other)
			break
		}
	}
	known[key] = value
}
