//go:build e2e

package agenttest

import (
	"strings"
	"testing"

	"kirohook/cmd/internal/rig"
)

func TestContract(t *testing.T) {
	for _, version := range []string{rig.OpenCode1, rig.OpenCode1Old, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, version)
			d.startsWithNoBridge()
			for _, scenario := range []struct {
				name string
				play func(*desk)
			}{
				{"a turn with a command and an edit", (*desk).commandAndEdit},
				{"rejections", (*desk).rejections},
				{"always", (*desk).always},
				{"other permissions", (*desk).otherPermissions},
				{"another plugin changes a command", (*desk).rewritten},
				{"commands that OpenCode takes apart", (*desk).takenApart},
				{"questions", (*desk).questions},
				{"a subagent", (*desk).subagent},
				{"failure and abort", (*desk).failureAndAbort},
				{"model and mode are kept", (*desk).modelAndMode},
				{"a task runs once", (*desk).runsOnce},
				{"files and slash commands", (*desk).filesAndCommands},
				{"streaming", (*desk).streaming},
				{"the bridge is away", (*desk).bridgeAway},
				{"a whole turn with no bridge", (*desk).unheardTurn},
				{"the screen follows its folder's tasks", (*desk).screenFollows},
				{"a reload", (*desk).reload},
				{"a huge reply", (*desk).hugeReply},
				{"a restart", (*desk).restart},
			} {
				t.Run(scenario.name, func(t *testing.T) {
					d.T = t
					d.open()
					scenario.play(d)
				})
			}
		})
	}
}

func (d *desk) startsWithNoBridge() {
	d.pane = d.tmux.StartOpenCode(d.version, d.dir)
	home := d.pane.Screen()
	d.pane.Submit("say all by itself")
	d.pane.Until("the reply", func(screen string) bool {
		return strings.Count(screen, "all by itself") > strings.Count(screen, "say all")
	})
	for _, noise := range []string{"kiro", "enoent", "econnrefused", "tunnel", "error", "failed"} {
		if screen := home + d.pane.Screen(); strings.Contains(strings.ToLower(screen), noise) {
			d.Errorf("with no bridge the screen shows %q:\n%s", noise, screen)
		}
	}

	d.listen()
	d.awaitAgent()
	listing, err := d.agent.List(d.Context(), nil)
	d.must(err)
	if len(listing.Sessions) != 1 || listing.Sessions[0].Directory != d.dir {
		d.Errorf("listed %+v, want the session that was typed into", listing.Sessions)
	}
	info := d.agent.Info()
	d.same("the version", info.Version, d.version)
	d.same("the warnings", len(info.Warnings), 0)
	if d.version != rig.OpenCode2 {
		d.same("the place", []string{info.Directory, info.Pane, info.Tmux}, []string{d.dir, d.pane.ID, d.tmux.Socket})
	}
}
