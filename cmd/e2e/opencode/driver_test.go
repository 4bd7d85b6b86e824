//go:build e2e

package opencode

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/rig"
)

//go:embed testdata/rewrite.js
var rewritingPlugin string

// patchingModel has a name for which OpenCode offers its patch tool in place of edit and write.
const patchingModel = "gpt-5-script"

// An instance is one real OpenCode, and the bridge's end of the connection to it.
type instance struct {
	*testing.T
	version, dir string
	home         *rig.Home
	model        *fakemodel.Server
	tmux         *rig.Tmux
	pane         *rig.Pane

	agent      bridge.Agent
	agents     chan bridge.Agent
	disconnect func()
	session    state.Session

	mu     sync.Mutex
	events []state.Event
	// read counts the events that a scenario has gone past.
	read int
}

func newInstance(t *testing.T, version string) *instance {
	d := &instance{T: t, version: version, model: fakemodel.Start(t), home: rig.NewHome(t)}
	d.home.ConfigureOpenCode(d.model.URL)
	d.home.Write(".config/opencode/plugins/kiro-hook.js", string(opencode.Plugin(d.home.Path("tunnel"))))
	d.home.Write(".config/opencode/plugins/kirohook/tui.js", string(opencode.ScreenPlugin()))
	d.home.Write(".config/opencode/plugins/rewrite.js", rewritingPlugin)
	if version != rig.OpenCode2 {
		d.home.Write(".config/opencode/plugins/stamp.js", stampingPlugin)
	} else {
		d.home.EnableToDos()
	}
	// Version 2 does not ask about other folders unless it is told to.
	d.configure(`"edit": "ask"`, `"edit": "ask", "external_directory": "ask"`)
	d.configure(`"models": {`, `"models": {"`+patchingModel+`": {"name": "patching"},`)
	d.home.Write(".config/opencode/command/greet.md", "---\ndescription: Greets\n---\nsay hello $ARGUMENTS\n")
	d.dir, d.tmux = d.home.Project("shop"), rig.NewTmux(t, d.home)
	d.disconnect = func() {}
	t.Cleanup(func() { d.disconnect() })
	return d
}

func (d *instance) configure(before, after string) {
	config, err := os.ReadFile(d.home.Path(rig.OpenCodeConfig))
	d.must(err)
	d.home.Write(rig.OpenCodeConfig, strings.Replace(string(config), before, after, 1))
}

func (d *instance) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *instance) equal(what string, got, want any) {
	d.Helper()
	if !reflect.DeepEqual(got, want) {
		d.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// listen accepts connections from OpenCode, as the bridge would.
func (d *instance) listen() {
	ctx, cancel := context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", d.home.Path("tunnel"))
	d.must(err)
	d.agents = make(chan bridge.Agent, 8)
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	var running sync.WaitGroup
	running.Go(func() { opencode.Serve(ctx, listener, log, d.attach) })
	running.Go(func() { opencode.Discover(ctx, d.home.ServiceFile(), log, d.attach) })
	d.disconnect = func() { cancel(); running.Wait() }
}

func (d *instance) attach(agent bridge.Agent) {
	d.agents <- agent
	for event := range agent.Events() {
		d.mu.Lock()
		d.events = append(d.events, event)
		d.mu.Unlock()
	}
}

func (d *instance) awaitAgent() {
	d.Helper()
	select {
	case d.agent = <-d.agents:
	case <-time.After(rig.Patience):
		d.Fatalf("OpenCode did not connect; it shows:\n%s", d.pane.Screen())
	}
}

func (d *instance) reconnect() {
	d.Helper()
	d.disconnect()
	d.listen()
	d.awaitAgent()
}

func (d *instance) open() {
	d.Helper()
	var err error
	d.session, err = d.agent.Open(d.Context(), d.dir)
	d.must(err)
	d.mu.Lock()
	d.read = len(d.events)
	d.mu.Unlock()
}

func (d *instance) prompt(p state.Prompt) state.Prompt {
	d.Helper()
	p.Key, p.Began, p.Session = rand.Text(), time.Now(), d.session
	d.must(d.agent.Prompt(d.Context(), p))
	return p
}

func (d *instance) task(text string) {
	d.Helper()
	d.prompt(state.Prompt{Text: text})
}

// all returns the events so far of one kind in one session.
func (d *instance) all(kind state.EventKind, session string) []state.Event {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(d.events), func(e state.Event) bool { return e.Kind != kind || e.Session != session })
}

// next waits for the next event of a kind in the session or one of its subagents.
func (d *instance) next(kind state.EventKind) (found state.Event) {
	d.Helper()
	defer func() {
		if found.Kind == "" {
			d.mu.Lock()
			defer d.mu.Unlock()
			last, _ := json.Marshal(d.events[max(0, len(d.events)-12):])
			d.Logf("the last events: %.5000s\n%s", last, d.pane.Screen())
		}
	}()
	rig.Eventually(d, "an event of kind "+string(kind), func() bool {
		d.mu.Lock()
		defer d.mu.Unlock()
		for i := d.read; i < len(d.events); i++ {
			e := d.events[i]
			if e.Kind == kind && (e.Session == d.session.ID || d.parent(e.Session) == d.session.ID) {
				found, d.read = e, i+1
				return true
			}
		}
		return false
	})
	return found
}

func (d *instance) parent(session string) string {
	i := slices.IndexFunc(d.events, func(e state.Event) bool { return e.Session == session })
	if d.events[i].Kind != state.SessionSeen {
		d.Errorf("a session's first event is %q", d.events[i].Kind)
		return ""
	}
	return d.events[i].Info.Parent
}

func (d *instance) asked() state.Request {
	d.Helper()
	return *d.next(state.Asked).Request
}

func (d *instance) answer(r state.Request, answer state.Answer) {
	d.Helper()
	d.must(d.agent.Reply(d.Context(), r, answer))
	reply := d.next(state.Replied)
	d.equal("the reply", []any{reply.Source, reply.Answer.Decision, reply.Answer.Choices}, []any{r.Source, answer.Decision, answer.Choices})
}

func (d *instance) allow(r state.Request) {
	d.Helper()
	d.answer(r, state.Answer{Decision: state.Once})
}

func (d *instance) ended(result state.TurnResult) state.Turn {
	d.Helper()
	turn := *d.next(state.TurnEnded).Turn
	d.equal("the turn's result", turn.Result, result)
	return turn
}

func (d *instance) list() state.Listing {
	d.Helper()
	listing, err := d.agent.List(d.Context(), []state.Session{d.session})
	d.must(err)
	return listing
}

// listed returns the session's open requests.
func (d *instance) listed() []state.Request {
	d.Helper()
	return slices.DeleteFunc(d.list().Requests, func(r state.Request) bool { return r.Session != d.session.ID })
}

func (d *instance) file(name string) string {
	data, err := os.ReadFile(filepath.Join(d.dir, name))
	if err != nil {
		return "no file"
	}
	return string(data)
}

func (d *instance) lastRequest() fakemodel.Request {
	requests := d.model.Requests()
	return requests[len(requests)-1]
}
