package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/state"
)

// The real client has every call that a key may need.
var _ interface {
	starter
	chooser
	queuer
	suggester
	compacter
} = (*api.Client)(nil)

func (r *recorder) Open(_ context.Context, directory string) (state.Session, error) {
	if err := r.note("open", directory); err != nil {
		return state.Session{}, err
	}
	return state.Session{ID: "s2"}, nil
}

func (r *recorder) Projects(context.Context) ([]state.Workspace, error) {
	return []state.Workspace{{Name: "bank", Directory: "/code/bank"}, {Name: "shop", Directory: "/code/shop", Running: true, Current: true}}, nil
}

func (r *recorder) OpenProject(_ context.Context, project string) (state.Workspace, error) {
	return state.Workspace{}, r.note("start", project)
}

func (r *recorder) Choices(context.Context, string) (choices state.Choices, err error) {
	for i := range 300 {
		choices.Models = append(choices.Models, state.Choice{ID: fmt.Sprint("acme/m", i), Name: fmt.Sprint("Model ", i, ".")})
	}
	choices.Modes = []state.Choice{{ID: "build"}, {ID: "plan"}}
	return choices, r.err
}

func (r *recorder) Choose(_ context.Context, session, model, mode string) (state.Session, error) {
	if model+mode == "" {
		return state.Session{ID: session, Model: "acme/m200", Mode: "build"}, nil
	}
	return state.Session{}, r.note("choose", session, "model="+model, "agent="+mode)
}

func (r *recorder) Compact(_ context.Context, session string) error {
	return r.note("compact", session)
}

func (r *recorder) CancelTask(_ context.Context, id string) (state.QueuedTask, error) {
	return state.QueuedTask{}, r.note("cancel", id)
}

func (r *recorder) FrontTask(_ context.Context, id string) (state.QueuedTask, error) {
	return state.QueuedTask{}, r.note("front", id)
}

func (r *recorder) ResumeQueue(_ context.Context, session string) ([]state.QueuedTask, error) {
	return nil, r.note("resume queue", session)
}

// Suggestions has a rule for each request of the history.
func (r *recorder) Suggestions(context.Context) (suggestions []state.Suggestion, err error) {
	for _, h := range r.history {
		rule := state.Rule{ID: h.ID, Command: h.Command, Project: h.Directory, Risk: "medium"}
		suggestions = append(suggestions, state.Suggestion{Rule: rule, Presses: 7, Commands: []state.Covered{{Command: h.Reason, Times: 4}}, More: 3})
	}
	return suggestions, nil
}

func (r *recorder) Adopt(_ context.Context, id string) (state.Rule, error) {
	return state.Rule{}, r.note("adopt", id)
}

func queueing() state.Status {
	status := busy()
	status.Queue = []state.QueuedTask{
		{ID: "t1", Session: "s1", Directory: "/code/shop", Text: "write the tests", State: state.InLine},
		{ID: "t2", Session: "s2", Directory: "/code/文档", Text: "翻译\n第二章", State: state.SetAside},
		{ID: "t3", Session: "s1", Directory: "/code/shop", Text: "deploy", State: state.Timed, At: noon().Add(time.Hour)},
	}
	return status
}

func TestKeysDoWhatThePhoneCan(t *testing.T) {
	for keys, want := range map[string]string{
		"N h i enter":           "open /code/shop; send s2 hi",
		"N enter":               "open /code/shop",
		"N h esc":               "",
		"P enter h i enter":     "open /code/shop; send s2 hi",
		"P k enter h i enter":   "start /code/bank; open /code/bank; send s2 hi",
		"P k enter esc":         "",
		"M j enter":             "choose s1 model=acme/m201 agent=",
		"M / 2 9 9 enter enter": "choose s1 model=acme/m299 agent=",
		"M / z enter enter":     "",
		"@ j enter":             "choose s1 model= agent=plan",
		"@ j esc enter":         "",
		"s h i enter":           "steer s1 hi",
		"G s":                   "",
		"C enter":               "",
		"G C":                   "",
		"G C enter":             "compact s2",
		"Q d":                   "",
		"Q d enter":             "cancel t1",
		"Q j j f":               "front t3",
		"Q c":                   "",
		"Q j c":                 "resume queue s2",
		"S a":                   "adopt h1",
		"S j a a":               "adopt h2",
		"S enter y":             "",
	} {
		atEachSize(t, func(t *testing.T, width, height int) {
			d := start(t, width, height, queueing())
			d.presses(strings.Fields(keys)...)
			d.did(strings.Split(want, "; ")...)
		})
	}
}

func TestMenusShowWhatIsChosenFrom(t *testing.T) {
	d := start(t, 60, 20, queueing())
	d.presses("M")
	d.sees("Model for shop", "● Model 200.")
	d.presses("Q", "j")
	d.sees("○ in line shop write the tests", "▲ paused", "第二章", "13:00", "c go on")
	d.presses("S")
	d.sees("go test ./...", "saves 7", "In /code/shop, medium risk at most", "4× The build is stale.", "and 3 more", "a add")
	d.bridge.err = errors.New("OpenCode has exited")
	d.presses("esc", "M")
	d.sees("OpenCode has exited")
}

func TestAFirstTaskThatFailsIsGivenBack(t *testing.T) {
	d := start(t, 60, 20, busy())
	d.bridge.err = errors.New("OpenCode has exited")
	d.presses("N", "h", "i", "enter")
	d.sees("OpenCode has exited", "> hi")
	d.bridge.err = nil
	d.presses("enter")
	d.did("open /code/shop", "open /code/shop", "send s2 hi")
	if got := d.sessions.selected(); got != "s2" {
		t.Errorf("%s is selected", got)
	}
}

func TestStrayTypingChoosesNothing(t *testing.T) {
	for _, open := range []string{"esc", "S", "Q", "M", "P"} {
		for _, text := range []string{"Sa\n", "and so on\n", "a\n", "Make it\n", "Now go\n", "Please\n", "Can you\n", "so do it\n", "@plan\n", "fix\n", "d\n"} {
			for _, pace := range []time.Duration{0, 80 * ms, 199 * ms} {
				d := start(t, 60, 20, queueing())
				d.presses(open)
				d.types(text, pace)
				d.did()
			}
		}
	}
}

func TestAKeyForAMenuNeverMovesToSomethingElse(t *testing.T) {
	d := start(t, 60, 20, queueing())
	d.presses("Q")
	d.send(keyMsg("f"))
	shorter := queueing()
	shorter.Queue = shorter.Queue[1:]
	d.send(shorter)
	d.wait(time.Second)
	d.sees("the list changed")

	d.presses("S")
	d.send(keyMsg("a"))
	d.send(busy(bash("r1", "make", "medium")))
	d.wait(time.Second)
	d.sees("$ make")
	d.did()
}

func TestARuleThatDoesNotShowWholeIsNotAddedUnknowingly(t *testing.T) {
	d := start(t, 44, 12, busy())
	d.bridge.history[0].Command = strings.Repeat("word ", 150)
	d.presses("S", "a")
	d.sees("Not all of the rule shows")
	d.did()
	d.presses("enter")
	d.did("adopt h1")
}
