//go:build e2e

package opencode

import (
	"slices"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// replyShows waits for the reply to the task "say text".
func (d *instance) replyShows(text string) {
	d.Helper()
	d.pane.Until("the reply "+text, func(screen string) bool { return hasReply(screen, text) })
}

// hasReply reports whether the screen shows the reply to the task "say text". It counts,
// because the task holds the same text, and version 2 repeats the task as a tab's title.
func hasReply(screen, text string) bool {
	return strings.Count(screen, text) > strings.Count(screen, "say "+text)
}

func (d *instance) screenFollows() {
	first := d.session
	d.task("say Earlier")
	d.ended(state.TurnFinished)
	d.replyShows("Earlier")
	d.open()
	d.pane.Until("the new session", func(screen string) bool { return !hasReply(screen, "Earlier") })
	d.session = first
	d.task("say Again")
	d.ended(state.TurnFinished)
	d.replyShows("Again")
	if d.version != rig.OpenCode2 {
		return
	}

	var err error
	d.session, err = d.agent.Open(d.Context(), d.home.Project("blog"))
	d.must(err)
	d.task("say Elsewhere")
	d.ended(state.TurnFinished)
	d.session = first
	d.pane.Submit("say Stayed")
	d.equal("the reply in the session that was on the screen", d.ended(state.TurnFinished).Reply, "Stayed")
}

func (d *instance) turnWithNoBridge() {
	d.task("say Heard")
	heard := d.ended(state.TurnFinished)
	d.replyShows("Heard")
	if d.version == rig.OpenCode2 {
		d.reconnect()
		listing, err := d.agent.List(d.Context(), nil)
		d.must(err)
		d.equal("the id of a turn that was heard", listing.Turns[d.session.ID].ID, heard.ID)
	}

	d.disconnect()
	left := time.Now().Truncate(time.Millisecond)
	d.pane.Submit("say Unheard")
	d.replyShows("Unheard")
	if d.version != rig.OpenCode2 {
		d.reconnect()
		rig.Eventually(d, "the turn's event", func() bool { return d.ended(state.TurnFinished).Reply == "Unheard" })
		return
	}
	var listing state.Listing
	rig.Eventually(d, "a first listing with the turn", func() bool {
		d.reconnect()
		var err error
		listing, err = d.agent.List(d.Context(), nil)
		d.must(err)
		return listing.Turns[d.session.ID].Reply == "Unheard"
	})
	i := slices.IndexFunc(listing.Sessions, func(s state.Session) bool { return s.ID == d.session.ID })
	d.equal("it began after the bridge left", listing.Sessions[i].Started.Before(left), false)
}

// OpenCode takes calls before its screen listens.
func TestATaskThatComesAtOnceShowsOnTheScreen(t *testing.T) {
	for _, version := range []string{rig.OpenCode1, rig.OpenCode1Old, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			d := newInstance(t, version)
			d.listen()
			d.pane = d.tmux.Start(d.dir, 120, 40, rig.OpenCodeBinary(t, version))
			d.awaitAgent()
			d.open()
			d.task("say An early word")
			d.pane.WaitFor("An early word")
		})
	}
}
