//go:build e2e

package opencode

import (
	"strings"
	"testing"

	"kirohook/cmd/internal/rig"
)

func TestContract(t *testing.T) {
	for _, version := range []string{rig.OpenCode1, rig.OpenCode1Old, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			d := newInstance(t, version)
			d.startsWithNoBridge()
			for _, scenario := range []struct {
				name string
				play func(*instance)
			}{
				{"a turn with a command and an edit", (*instance).commandAndEdit},
				{"rejections", (*instance).rejections},
				{"a rejection among others", (*instance).rejectionAmongOthers},
				{"patches", (*instance).patches},
				{"working folders", (*instance).workingFolders},
				{"always", (*instance).always},
				{"other permissions", (*instance).otherPermissions},
				{"another plugin changes a command", (*instance).rewrittenCommand},
				{"gated tools", (*instance).gatedTools},
				{"compound commands", (*instance).compoundCommands},
				{"questions", (*instance).questions},
				{"a subagent", (*instance).subagent},
				{"failure and abort", (*instance).failureAndAbort},
				{"endings", (*instance).endings},
				{"the work in view", (*instance).workInView},
				{"model and mode are kept", (*instance).modelAndMode},
				{"a task runs once", (*instance).runsOnce},
				{"files and slash commands", (*instance).filesAndCommands},
				{"a transcript in pages", (*instance).transcriptInPages},
				{"streaming", (*instance).streaming},
				{"the bridge is away", (*instance).bridgeAway},
				{"a whole turn with no bridge", (*instance).turnWithNoBridge},
				{"the screen follows its folder's tasks", (*instance).screenFollows},
				{"a reload", (*instance).reload},
				{"a huge reply", (*instance).hugeReply},
				{"a restart", (*instance).restart},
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

func (d *instance) startsWithNoBridge() {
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
	d.equal("the version", info.Version, d.version)
	d.equal("the warnings", len(info.Warnings), 0)
	if d.version != rig.OpenCode2 {
		d.equal("the place", []string{info.Directory, info.Pane, info.Tmux}, []string{d.dir, d.pane.ID, d.tmux.Socket})
	}
}
