package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"kirohook/bridge/state"
)

// recorder is a bridge that notes what it is asked to do.
type recorder struct {
	watch   func(ctx context.Context, each func(state.Status)) error
	calls   []string
	history []state.Request
	rules   []state.Rule
	verdict *state.Verdict
	work    fakeWork
	err     error
}

func (r *recorder) note(parts ...any) error {
	r.calls = append(r.calls, strings.TrimSpace(fmt.Sprintln(parts...)))
	return r.err
}

func (r *recorder) Watch(ctx context.Context, each func(state.Status)) error {
	return r.watch(ctx, each)
}

func (r *recorder) Answer(_ context.Context, id string, a state.Answer) (state.Verdict, error) {
	detail := a.Message + string(a.Scope)
	if a.Choices != nil {
		detail = fmt.Sprintf("%q", a.Choices)
	}
	verdict := state.Verdict{Request: state.Request{Outcome: state.Approved}, Text: "Taken."}
	if r.verdict != nil {
		verdict = *r.verdict
	}
	if a.Place != state.InDashboard {
		detail += " from " + string(a.Place)
	}
	return verdict, r.note(a.Decision, id, detail)
}

func (r *recorder) History(_ context.Context, filter string, _ int) ([]state.Request, error) {
	return slices.DeleteFunc(slices.Clone(r.history), func(h state.Request) bool { return !strings.Contains(h.Command, filter) }), nil
}

func (r *recorder) Send(_ context.Context, task state.Task) (state.Sent, error) {
	if task.Steer {
		return state.Sent{Steered: true}, r.note("steer", task.Session, task.Text)
	}
	return state.Sent{}, r.note("send", task.Session+task.Directory, task.Text)
}

func (r *recorder) Transcript(_ context.Context, session string, _ int) ([]state.Line, error) {
	return []state.Line{{Text: "Older."}, {Text: "Reply in " + session}, {FromUser: true, Text: "Thanks"}}, nil
}

func (r *recorder) Delivery(_ context.Context, id int64) (state.Delivery, error) {
	return state.Delivery{Text: fmt.Sprint("Whole text of ", id)}, nil
}

func (r *recorder) Stop(_ context.Context, session string) error { return r.note("stop", session) }
func (r *recorder) Retry(_ context.Context, id int64) error      { return r.note("retry", id) }
func (r *recorder) Drop(_ context.Context, id int64) error       { return r.note("drop", id) }

func (r *recorder) Auto(_ context.Context, change state.AutoChange) (state.Auto, error) {
	return state.Auto{}, r.note("auto", change.Level, change.For, change.Directory)
}

func (r *recorder) Rules(context.Context) ([]state.Rule, error) { return slices.Clone(r.rules), nil }

func (r *recorder) RemoveRule(_ context.Context, id string) (state.Rule, error) {
	r.rules = slices.DeleteFunc(r.rules, func(rule state.Rule) bool { return rule.ID == id })
	return state.Rule{}, r.note("remove", id)
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// driver plays a person in front of a dashboard, on a clock of its own.
type driver struct {
	*model
	t           failer
	bridge      *recorder
	time, wakes time.Time
	bells       int
	quit        bool
}

func noon() time.Time { return time.Date(2030, 5, 6, 12, 0, 0, 0, time.UTC) }

func start(t failer, width, height int, status state.Status) *driver {
	d := &driver{t: t, bridge: &recorder{history: settled(), rules: someRules()}, time: noon()}
	d.model = newModel(context.Background(), d.bridge, Options{Theme: "dark"})
	d.now, d.alarm = func() time.Time { return d.time }, func(at time.Time) { d.wakes = at }
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	d.send(status)
	d.wait(time.Second)
	return d
}

func (d *driver) send(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.send(cmd())
		}
	case tea.RawMsg:
		d.bells += strings.Count(fmt.Sprint(msg.Msg), "\a")
	case tea.QuitMsg:
		d.quit = true
	default:
		if _, cmd := d.Update(msg); cmd != nil {
			d.send(cmd())
		}
	}
}

// wait lets time pass, and returns how often that woke the dashboard.
func (d *driver) wait(span time.Duration) (wakes int) {
	end := d.time.Add(span)
	for ; !d.wakes.IsZero() && !d.wakes.After(end); wakes++ {
		d.time = d.wakes
		d.send(wakeMsg{})
	}
	d.time = end
	return wakes
}

func keyMsg(name string) tea.KeyPressMsg {
	named := map[string]tea.KeyPressMsg{
		"enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape}, "tab": {Code: tea.KeyTab}, "up": {Code: tea.KeyUp},
		"down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight}, "pgdown": {Code: tea.KeyPgDown}, "end": {Code: tea.KeyEnd},
		"backspace": {Code: tea.KeyBackspace}, "delete": {Code: tea.KeyDelete}, "ctrl+w": {Code: 'w', Mod: tea.ModCtrl}, "\n": {Code: tea.KeyEnter},
	}
	if msg, ok := named[name]; ok {
		return msg
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// presses gives each key alone, with a pause after it.
func (d *driver) presses(names ...string) {
	for _, name := range names {
		d.send(keyMsg(name))
		d.wait(time.Second)
	}
}

// types gives text at a steady pace, with a pause at its end.
func (d *driver) types(text string, pace time.Duration) {
	for _, r := range text {
		d.send(keyMsg(string(r)))
		d.wait(pace)
	}
	d.wait(time.Second)
}

func (d *driver) text() string { return ansi.Strip(d.screen) }

func (d *driver) sees(parts ...string) {
	d.t.Helper()
	// Wrapped text is compared as one run.
	squeeze := strings.NewReplacer(" ", "", "\n", "", "│", "", "↪", "").Replace
	for _, part := range parts {
		if !strings.Contains(squeeze(d.text()), squeeze(part)) {
			d.t.Fatalf("%q is not on the screen:\n%s", part, d.text())
		}
	}
}

func (d *driver) seesNo(part string) {
	d.t.Helper()
	if strings.Contains(d.text(), part) {
		d.t.Fatalf("%q is on the screen:\n%s", part, d.text())
	}
}

// did checks all that the bridge has been asked to do.
func (d *driver) did(calls ...string) {
	d.t.Helper()
	if strings.Join(d.bridge.calls, "\n") != strings.Join(calls, "\n") {
		d.t.Fatalf("the bridge was asked %q, want %q:\n%s", d.bridge.calls, calls, d.text())
	}
}

func atEachSize(t *testing.T, test func(t *testing.T, width, height int)) {
	for _, size := range [][2]int{{44, 24}, {60, 20}, {160, 50}} {
		t.Run(fmt.Sprint(size[0], "x", size[1]), func(t *testing.T) { test(t, size[0], size[1]) })
	}
}
