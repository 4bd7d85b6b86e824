package rig

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/api"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
)

// Desk is one person's machine: a HOME with OpenCode configured, tmux, and a
// scripted model. It has no chat until UseBot or UseGateway.
type Desk struct {
	*Home
	Tmux   *Tmux
	Model  *fakemodel.Server
	Bridge *api.Client
	// Binary is the kirohook that it runs.
	Binary string

	Telegram        *faketelegram.Server
	Owner, Stranger faketelegram.Person
}

// NewDesk makes a desk. If a test fails, it prints the chat and the bridge's log.
func NewDesk(t T) *Desk {
	t.Helper()
	d := &Desk{Home: NewHome(t), Model: fakemodel.Start(t), Binary: Binary(t)}
	d.ConfigureOpenCode(d.Model.URL)
	d.Setenv("KIRO_LANG", "en")
	d.Tmux, d.Bridge = NewTmux(t, d.Home), api.Dial(d.State("kirohook.sock"))
	d.logOnFailure(t)
	return d
}

func (d *Desk) logOnFailure(t T) {
	t.Cleanup(func() {
		if test, ok := t.(interface{ Failed() bool }); ok && test.Failed() {
			log, _ := os.ReadFile(d.State("bridge.log"))
			t.Logf("the bridge's log:\n%s", log)
			if d.Telegram != nil {
				t.Logf("the chat:\n%s", d.Telegram.Transcript())
			}
		}
	})
}

// State is the path of a file in KiroHook's state folder.
func (d *Desk) State(name string) string { return d.Path(".local/state/kirohook", name) }

// UseBot gives the desk a bot of its own in a chat.
func (d *Desk) UseBot(chat int64) {
	d.join(faketelegram.Start(d.t), chat)
	d.Setenv("KIRO_TELEGRAM_API", d.Telegram.URL)
	d.Setenv("KIRO_TELEGRAM_TOKEN", faketelegram.Token)
}

// UseGateway has the desk reach a chat through a gateway.
func (d *Desk) UseGateway(g *Gateway, chat int64) {
	d.join(g.Telegram, chat)
	g.Serve(d.Home)
	if g == shared.gateway {
		// The desks that take turns at the shared gateway are one machine to it, or the first would keep the chat.
		d.Write(".local/state/kirohook/machine-id", "shared-desk")
	}
}

func (d *Desk) join(telegram *faketelegram.Server, chat int64) {
	telegram.Patience(Patience)
	d.Telegram, d.Owner, d.Stranger = telegram, telegram.Person(faketelegram.Owner, chat), telegram.Person(faketelegram.Stranger, chat)
	d.Setenv("KIRO_CHAT", fmt.Sprint(chat))
	d.Setenv("KIRO_ALLOWED_USERS", fmt.Sprint(faketelegram.Owner))
}

// Try runs kirohook with some standard input, and returns all that it printed.
func (d *Desk) Try(input string, args ...string) (string, error) {
	command := d.Command(d.Binary, args...)
	command.Stdin = strings.NewReader(input)
	out, err := command.CombinedOutput()
	return string(out), err
}

// Run is Try for a command that must succeed.
func (d *Desk) Run(args ...string) string {
	d.t.Helper()
	out, err := d.Try("", args...)
	if err != nil {
		d.t.Fatalf("kirohook %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

// Serve starts `kirohook serve` and waits until a bridge answers.
func (d *Desk) Serve() *Pane {
	d.t.Helper()
	pane := d.Tmux.Start(d.Dir, 80, 24, d.Binary, "serve")
	d.Status()
	return pane
}

// OpenCode installs the plugin and starts a plain OpenCode in a project.
func (d *Desk) OpenCode(version, project string) *Pane {
	d.t.Helper()
	d.Run("setup", "opencode", "--yes")
	return d.Tmux.StartOpenCode(version, d.Project(project))
}

// Connected waits until n OpenCodes are connected to the bridge.
func (d *Desk) Connected(n int) {
	d.t.Helper()
	d.Until(fmt.Sprint(n, " connected OpenCodes"), func(now state.Status) bool {
		return len(slices.DeleteFunc(now.Agents, func(agent state.Agent) bool { return !agent.Connected })) == n
	})
}

// Until waits for a status that satisfies done.
func (d *Desk) Until(what string, done func(state.Status) bool) (now state.Status) {
	d.t.Helper()
	Eventually(d.t, what, func() bool {
		ctx, cancel := context.WithTimeout(context.Background(), Patience)
		defer cancel()
		var err error
		now, err = d.Bridge.Status(ctx)
		return err == nil && done(now)
	})
	return now
}

// Status waits for a bridge, and returns its status.
func (d *Desk) Status() state.Status {
	d.t.Helper()
	return d.Until("a bridge to answer", func(state.Status) bool { return true })
}

// Pending waits for an open request whose command holds the text.
func (d *Desk) Pending(text string) state.Request {
	d.t.Helper()
	has := func(r state.Request) bool { return strings.Contains(r.Command, text) }
	pending := d.Until("a request for "+text, func(now state.Status) bool { return slices.ContainsFunc(now.Pending, has) }).Pending
	return pending[slices.IndexFunc(pending, has)]
}

// AtRest waits until nothing runs, waits or is still to be sent, so that a test can count messages.
func (d *Desk) AtRest() {
	d.t.Helper()
	d.Until("all to be at rest", func(now state.Status) bool {
		return len(now.Pending) == 0 && now.Tasks == 0 && !slices.ContainsFunc(now.Sessions, state.Session.Busy) && Delivered(now)
	})
}

// Delivered reports whether the outbox is empty.
func Delivered(now state.Status) bool {
	return !slices.ContainsFunc(now.Deliveries, func(d state.Delivery) bool {
		return d.State == state.DeliveryQueued || d.State == state.DeliveryRetrying
	})
}

// ModelHears waits until the model is sent a message of a role that holds the text, and returns that call.
func (d *Desk) ModelHears(role, text string) (heard fakemodel.Request) {
	d.t.Helper()
	Eventually(d.t, "the model to hear "+text, func() bool {
		return slices.ContainsFunc(d.Model.Requests(), func(request fakemodel.Request) bool {
			heard = request
			return slices.ContainsFunc(request.Messages, func(m fakemodel.Message) bool { return m.Role == role && strings.Contains(m.Text, text) })
		})
	})
	return heard
}

// Made reports whether a file exists, at a path relative to the HOME.
func (d *Desk) Made(path string) bool {
	_, err := os.Stat(filepath.Join(d.Dir, path))
	return err == nil
}

// Holds waits until a file, at a path relative to the HOME, holds exactly the text.
func (d *Desk) Holds(path, text string) {
	d.t.Helper()
	var data []byte
	if !within(Patience, func() bool {
		var err error
		data, err = os.ReadFile(d.Path(path))
		return err == nil && string(data) == text
	}) {
		d.t.Fatalf("%s holds %q, want %q", path, data, text)
	}
}
