package bridge_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/config"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	group     = -100
	owner     = 7
	stranger  = 8
	colleague = 9
	token     = "correct-horse-battery"
)

// world is all that surrounds a bridge, and outlives it: a database, a chat and some OpenCodes.
type world struct {
	// slow has, by name, what the calls to an OpenCode wait for.
	slow map[string]chan struct{}
	*life
	t        testing.TB
	path     string
	settings config.Settings
	// checkpoints is their folder, in the stories that have one.
	checkpoints string
	diskFull    atomic.Bool
	writes      atomic.Int64
	atDesk      atomic.Bool
	// resultsLost has each call take effect and then time out.
	resultsLost atomic.Bool
	// meddle, if set, is called at each point where the bridge touches the world.
	meddle func(*life, point) error
	// hasty actions do not wait for the bridge to finish what they cause.
	hasty bool

	mu        sync.Mutex
	chat      chat
	openCodes []*openCode
	sessions  []*session
	requests  []*request
	serial    int
	tmux      tmux
}

// life is one run of the bridge. Once it is dead, nothing that it does has any effect.
type life struct {
	*bridge.Bridge
	w       *world
	ctx     context.Context
	cancel  context.CancelFunc
	store   *store.Store
	workers sync.WaitGroup
	dead    atomic.Bool
	mail    chan struct{}
}

type point string

const (
	pointWrite point = "write"
	// A call is on its way out, or has had its effect and is on its way back.
	pointCall   point = "call"
	pointReturn point = "return"
)

var (
	errCrashed = errors.New("the bridge has crashed")
	errTimeout = errors.New("no reply in time")
)

func newWorld(t testing.TB) *world { return newMachine(t, 0) }

// newMachine is newWorld for one of two machines that run side by side.
func newMachine(t testing.TB, machine int) *world {
	w := &world{t: t, path: newDatabase(t, machine), settings: config.Settings{
		HookToken: token, Chat: state.Address{Chat: group}, AllowedUsers: []int64{owner}, Lang: "en", ConfirmExpiry: time.Hour,
	}}
	w.chat.here, w.chat.lastID = w.settings.Chat, new(atomic.Int64)
	onDisk[machine].Store(w)
	return w
}

// scenario plays a story on a fake clock, with a bridge that has been up for a while.
func scenario(t *testing.T, name string, story func(*world)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t)
			w.start()
			defer w.crash()
			w.wait(5 * time.Second)
			story(w)
		})
	})
}

func (w *world) start() {
	database, err := store.Open(w.path)
	must(w.t, err)
	l := &life{w: w, store: database, mail: make(chan struct{}, 1)}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.Bridge = bridge.New(bridge.Options{
		Store: database, Log: slog.New(slog.DiscardHandler), Version: "test",
		Route:  func(config.Settings) bridge.Chat { return route{l} },
		Alive:  w.alive,
		AtDesk: func(context.Context, state.Agent) bool { return w.atDesk.Load() },
		Saved:  filepath.Join(filepath.Dir(w.path), "saved"),

		Checkpoints: w.checkpoints, Launcher: w,
	}, w.settings)
	w.do(func() {
		w.life = l
		l.workers.Go(func() { l.Run(l.ctx) })
		for _, o := range w.openCodes {
			o.dial()
		}
	})
}

func (l *life) kill() {
	l.w.mu.Lock()
	defer l.w.mu.Unlock()
	for _, o := range l.w.openCodes {
		o.hangUp()
	}
	l.dead.Store(true)
	l.cancel()
}

// crash ends the bridge with no chance to write or send anything more.
func (w *world) crash() {
	w.kill()
	w.workers.Wait()
	must(w.t, w.store.Close())
}

func (w *world) restart() {
	w.crash()
	w.start()
	w.wait(time.Second)
}

func (l *life) pass(at point) (err error) {
	if l.w.meddle != nil && !l.dead.Load() {
		err = l.w.meddle(l, at)
	} else if at == pointReturn && l.w.resultsLost.Load() {
		err = errTimeout
	}
	if l.dead.Load() {
		return errCrashed
	}
	return err
}

// call is one call from the bridge to the world, which can fail before or after its effect.
func (l *life) call(ctx context.Context, effect func() error) error {
	if err := errors.Join(l.pass(pointCall), ctx.Err()); err != nil {
		return err
	}
	l.w.mu.Lock()
	err := effect()
	l.w.mu.Unlock()
	if err != nil {
		return err
	}
	return l.pass(pointReturn)
}

// do changes the world, and lets the bridge react as far as it can with the clock stopped.
func (w *world) do(action func()) {
	w.mu.Lock()
	action()
	w.mu.Unlock()
	if !w.hasty {
		synctest.Wait()
	}
}

func (w *world) wait(d time.Duration) {
	w.do(func() {}) // The lock orders what the test has read before what the bridge does next.
	time.Sleep(d)
	synctest.Wait()
}

func (w *world) set(edit func(*config.Settings)) {
	edit(&w.settings)
	w.Configure(w.settings)
	synctest.Wait()
}

func (w *world) status() state.Status {
	w.t.Helper()
	status, err := w.Status()
	must(w.t, err)
	return status
}

func (w *world) link(name string) state.Link {
	links := w.status().Links
	if i := slices.IndexFunc(links, func(link state.Link) bool { return link.Name == name }); i >= 0 {
		return links[i]
	}
	return state.Link{}
}

// known finds a request as the bridge has it, open or settled, by its command.
func (w *world) known(command string) (state.Request, bool) {
	history, err := w.History("", 1000)
	must(w.t, err)
	all := append(w.status().Pending, history...)
	if i := slices.IndexFunc(all, func(r state.Request) bool { return r.Command == command }); i >= 0 {
		return all[i], true
	}
	return state.Request{}, false
}

// keyboard answers in the dashboard.
func (w *world) keyboard(r *request, decision state.Decision) state.Verdict {
	w.t.Helper()
	verdict, err := w.Answer(w.ctx, r.id(), state.Answer{Decision: decision, Place: state.InDashboard})
	must(w.t, err)
	synctest.Wait()
	return verdict
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
