//go:build e2e

package opencode

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func (d *instance) failureAndAbort() {
	d.task("fail 400 no such model")
	turn := d.ended(state.TurnFailed)
	d.equal("the error", turn.Error, "no such model")
	rig.Eventually(d, "the failed turn to be listed", func() bool { return d.list().Turns[d.session.ID].ID == turn.ID })

	d.task("fail 429 slow down")
	retry := d.next(state.TurnRetrying)
	d.contains("the cause", retry.Text, "slow down")
	d.equal("the next try is near", time.Until(retry.RetryAt).Abs() < time.Hour, true)
	d.model.Release("fail")
	d.ended(state.TurnFinished)

	d.task("run touch never")
	d.asked()
	d.must(d.agent.Abort(d.Context(), d.session))
	d.ended(state.TurnAborted)
	d.awaitStoredAbort()

	d.task("run touch later")
	r := d.asked()
	d.equal("the requests of the new turn", d.listed(), []state.Request{r})
	d.allow(r)
	d.ended(state.TurnFinished)
	d.equal("ends for four turns", len(d.all(state.TurnEnded, d.session.ID)), 4)
}

func (d *instance) awaitStoredAbort() {
	// OpenCode 1.1 leaves the message unfinished for as long as its request is open.
	if d.version != rig.OpenCode1Old {
		rig.Eventually(d, "the aborted turn to be listed", func() bool { return d.list().Turns[d.session.ID].Result == state.TurnAborted })
	}
}

func (d *instance) modelAndMode() {
	choices, err := d.agent.Choices(d.Context(), d.dir)
	d.must(err)
	ids := func(choices []state.Choice) (all []string) {
		for _, c := range choices {
			all = append(all, c.ID)
		}
		slices.Sort(all)
		return all
	}
	d.equal("the models", ids(choices.Models), []string{"script/" + patchingModel, "script/m", "script/other"})
	d.equal("the modes", ids(choices.Modes), []string{"build", "plan"})
	d.equal("the user's command is offered", slices.Contains(ids(choices.Commands), "greet"), true)

	d.prompt(state.Prompt{Text: "say one", Model: "script/other", Mode: "plan"})
	d.ended(state.TurnFinished)
	d.task("say two")
	d.ended(state.TurnFinished)
	d.equal("the model that was asked", d.lastRequest().Model, "other")
	var now state.Session
	for _, e := range d.all(state.SessionSeen, d.session.ID) {
		now.Model, now.Mode = cmp.Or(e.Info.Model, now.Model), cmp.Or(e.Info.Mode, now.Mode)
	}
	d.equal("the session's choice", []string{now.Model, now.Mode}, []string{"script/other", "plan"})

	for _, p := range []state.Prompt{{Model: "script/none"}, {Mode: "none"}, {Command: "none"}} {
		p.Key, p.Began, p.Session, p.Text = "refused", time.Now(), d.session, "say no"
		if err := d.agent.Prompt(d.Context(), p); !errors.Is(err, state.ErrRefused) {
			d.Errorf("%+v gave %v", p, err)
		}
	}
	gone := state.Session{ID: "ses_000000000000AAAAAAAAAAAAAA"}
	if err := d.agent.Prompt(d.Context(), state.Prompt{Key: "gone", Began: time.Now(), Session: gone, Text: "hi"}); !errors.Is(err, state.ErrNotFound) {
		d.Errorf("a task for a missing session gave %v", err)
	}
	listing, err := d.agent.List(d.Context(), []state.Session{gone})
	d.must(err)
	d.equal("a missing session is gone", slices.Contains(listing.Sessions, state.Session{ID: gone.ID, State: state.Gone}), true)
}

func (d *instance) runsOnce() {
	first := d.prompt(state.Prompt{Text: "hold once\nsay first"})
	rig.Eventually(d, "the model to be asked", func() bool { return strings.Contains(d.lastRequest().Task, "hold once") })
	second := d.prompt(state.Prompt{Text: "say second"})
	again := func() {
		for _, p := range []state.Prompt{first, second} {
			p.Again = true
			d.must(d.agent.Prompt(d.Context(), p))
		}
	}
	again()
	d.model.Release("once")
	d.equal("the reply to two tasks", d.ended(state.TurnFinished).Reply, "first\n\nsecond")
	again()
	lines, err := d.agent.Transcript(d.Context(), d.session, 10)
	d.must(err)
	d.equal("messages for two tasks", len(lines), 4)
	d.pane.WaitFor("say second")
}

func (d *instance) filesAndCommands() {
	var picture bytes.Buffer
	d.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	d.prompt(state.Prompt{Text: "say seen", Files: []state.File{
		{Name: "a.png", MIME: "image/png", Data: picture.Bytes()},
		{Name: "笔记.json", MIME: "application/json", Data: []byte(`{"名字": 1}`)},
	}})
	d.equal("the reply", d.ended(state.TurnFinished).Reply, "seen")
	d.equal("pictures that the model got", len(d.lastRequest().Images), 1)
	d.contains("the task", d.lastRequest().Task, `{"名字": 1}`)

	p := d.prompt(state.Prompt{Command: "greet", Text: "you"})
	d.equal("the reply", d.ended(state.TurnFinished).Reply, "hello you")
	p.Again = true
	d.must(d.agent.Prompt(d.Context(), p))
	lines, err := d.agent.Transcript(d.Context(), d.session, 10)
	d.must(err)
	d.equal("messages for two tasks", len(lines), 4)
}

func (d *instance) streaming() {
	text := func(kind state.EventKind) (all string) {
		for _, e := range d.all(kind, d.session.ID) {
			all += e.Text
		}
		return all
	}
	d.agent.Stream(true)
	d.task("think Hmm\nsay 你\nsay 好")
	d.ended(state.TurnFinished)
	d.agent.Stream(false)
	d.task("say unheard")
	d.ended(state.TurnFinished)
	d.equal("what streamed", []string{text(state.Thought), text(state.Said)}, []string{"Hmm", "你好"})
}

func (d *instance) bridgeAway() {
	id := d.agent.Info().ID
	d.task("run touch away\nhold away\nsay Back")
	r := d.asked()
	d.reconnect()
	d.equal("the id", d.agent.Info().ID, id)
	d.equal("the listed request", d.listed(), []state.Request{r})
	d.allow(r)

	d.disconnect()
	d.model.Release("away")
	d.replyShows("Back")
	d.reconnect()
	rig.Eventually(d, "the turn to be listed", func() bool { return d.list().Turns[d.session.ID].Reply == "Back" })
	if d.version != rig.OpenCode2 {
		d.equal("the answer that no bridge confirmed", d.next(state.Replied).Source, r.Source)
		d.equal("the turn from its event", d.ended(state.TurnFinished).ID, d.list().Turns[d.session.ID].ID)
	}
}

func (d *instance) hugeReply() {
	d.task("stream 2")
	reply := d.ended(state.TurnFinished).Reply
	d.equal("the reply is cut near 1 MB", len(reply) > 1_000_000 && len(reply) < 1_100_000, true)
	d.contains("the reply's end", reply[max(0, len(reply)-100):], "the rest is in OpenCode")
}

func (d *instance) reload() {
	before := d.agent.Info()
	if d.version == rig.OpenCode2 {
		d.must(d.home.Command(rig.OpenCodeBinary(d, d.version), "reload").Run())
	} else {
		d.must(syscall.Kill(before.PID, syscall.SIGUSR2))
		d.awaitAgent()
	}
	d.equal("the id", d.agent.Info().ID, before.ID)
	// The screen of 1.1.53 hears nothing for 250 ms after a reload, so it can miss a whole turn.
	rig.Eventually(d, "a reply on the screen", func() bool {
		d.task("say Reloaded")
		d.equal("the reply", d.ended(state.TurnFinished).Reply, "Reloaded")
		return hasReply(d.pane.Screen(), "Reloaded")
	})
}

// restart starts OpenCode again, with permissions under which it runs commands and edits without asking.
func (d *instance) restart() {
	before := d.agent.Info()
	d.pane.Kill()
	d.home.KillDaemon()
	if d.version == rig.OpenCode2 {
		d.must(os.RemoveAll(d.home.Path(".config/opencode/plugins")))
	}
	d.configure(`"edit": "ask", "external_directory": "ask"}`, `"glob": "ask"}, "agent": {"plan": {"permission": {"bash": "allow"}}}`)
	d.pane = d.tmux.Start(d.dir, 120, 40, rig.OpenCodeBinary(d, d.version))
	d.awaitAgent()
	d.list()
	after := d.agent.Info()
	d.equal("it is another OpenCode", after.ID != before.ID && after.PID != before.PID, true)
	d.equal("warnings", len(after.Warnings), 2)
	d.contains("the warnings", strings.Join(after.Warnings, "\n"), "runs commands without asking (as plan)", "edits files without asking (as build)")
	if d.version == rig.OpenCode2 {
		d.open()
		d.task("run touch bare\nsay Bare")
		r := d.asked()
		d.equal("the request with no plugin", []string{r.Command, r.Unseen}, []string{"touch bare", ""})
		d.allow(r)
		d.equal("the reply with no plugin", d.ended(state.TurnFinished).Reply, "Bare")
	}
}
