//go:build e2e

package chat

import (
	"os"
	"slices"
	"strings"
	"testing"

	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func TestOpenCodeIsStartedFromTheChat(t *testing.T) {
	for _, version := range []string{rig.OpenCode1, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			// A shell or a tmux format would make something else of this name.
			const name = "blog #{pid} $(touch x)"
			s := story{Desk: rig.NewDesk(t), t: t}
			s.UseBot(faketelegram.Owner)
			s.LetOpen(version, name)
			s.Serve()

			s.Owner.Says("/kiro open " + name)
			s.Owner.Says("Remember the heron\nhold crash")
			s.Telegram.Next("OpenCode is running in " + name)
			s.ModelHears("user", "Remember the heron")
			s.Opened("blog___pid____touch_x_")[0].WaitFor("Remember the heron")

			s.Crash(name)
			crash := s.Telegram.Next("exited in the middle")
			s.Owner.Presses(crash, "Start OpenCode")
			s.Owner.Presses(crash, "Start OpenCode")
			s.Telegram.Next("OpenCode is running in", "keeps its conversation")
			panes := s.Opened("blog___pid____touch_x_")
			if len(panes) != 1 {
				t.Fatalf("%d panes have an OpenCode, want 1", len(panes))
			}
			panes[0].WaitFor("Remember the heron")
			s.Owner.Says("say Back again")
			s.Telegram.Next("PHASE_COMPLETE", "Back again")
			if heard := s.ModelHears("user", "say Back again"); !slices.ContainsFunc(heard.Messages, func(m fakemodel.Message) bool { return strings.Contains(m.Text, "heron") }) {
				t.Error("the task after the crash went to another session")
			}
		})
	}
}

// The daemon takes the task at once, long before the new screen listens.
func TestASecondProjectOfOpenCode2ShowsItsTask(t *testing.T) {
	t.Parallel()
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseBot(faketelegram.Owner)
	s.LetOpen(rig.OpenCode2, "blog", "shop")
	s.Serve()
	for _, project := range []string{"blog", "shop"} {
		s.Owner.Says("/kiro open " + project)
		s.Owner.Says("say Hello from " + project)
		s.Telegram.Next("PHASE_COMPLETE", "Hello from "+project)
		s.Opened(project)[0].WaitFor("Hello from " + project)
	}
}

func TestAServiceSaysWhyOpenCodeDidNotStart(t *testing.T) {
	t.Parallel()
	s := story{Desk: rig.NewDesk(t), t: t}
	s.UseBot(faketelegram.Owner)
	s.LetOpen(rig.OpenCode1, "blog")
	s.Write(".opencode/bin/opencode", "#!/bin/sh\necho \"Bad <config> in ${PWD##*/}\"\nexit 1\n")
	if err := os.Chmod(s.Path(".opencode/bin/opencode"), 0o700); err != nil {
		t.Fatal(err)
	}
	// Like a service, it has no terminal, no tmux server and none of the programs on its PATH.
	bridge := s.Command(s.Binary, "serve")
	bridge.Env = append(slices.DeleteFunc(bridge.Env, func(variable string) bool { return strings.HasPrefix(variable, "TERM=") }), "PATH="+s.Path("empty"))
	if err := bridge.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = bridge.Process.Kill(), bridge.Wait() })
	s.Status()

	s.Owner.Says("/kiro open blog")
	s.Owner.Presses(s.Telegram.Next("did not start in blog", "Bad <config> in blog"), "Start OpenCode in blog")
	s.Telegram.Next("did not start in blog", "Bad <config> in blog")
}
