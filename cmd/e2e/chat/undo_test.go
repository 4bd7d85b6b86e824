//go:build e2e

package chat

import (
	"os"
	"strings"
	"testing"

	"kirohook/cmd/internal/rig"
)

func TestUndo(t *testing.T) {
	t.Parallel()
	for _, version := range []string{rig.OpenCode1, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			s, opencode := withBot(t, version)
			s.Write("shop/.gitignore", "data/\n")
			s.Write("shop/data/订单 1.csv", "the only copy")
			index := s.git("ls-files", "--stage")

			anIgnoredFolderComesBack(s)
			theAgentIsToldOfIt(s.afterwards(), opencode)
			theCommandLineUndoesAndRedoes(s.afterwards())
			if s.git("ls-files", "--stage") != index || s.git("stash", "list") != "" {
				t.Error("the project's index or stash has changed")
			}
			t.Log(s.Telegram.Transcript())
		})
	}
}

func anIgnoredFolderComesBack(s story) {
	s.Model.Script("Tidy up", "run rm -rf data", "write NOTES.md tidy", "say Tidied.")
	s.Owner.Says("Tidy up")
	// On a busy machine the look may run out of time, so only the command is waited for.
	s.answerNextCard("rm -rf data", "RUN", "rm -rf data")
	s.answerNextCard("NOTES.md", "RUN", "NOTES.md")
	report := s.Telegram.Next("📋", "Tidied.")
	if s.Made("shop/data") {
		s.t.Fatal("the folder was not removed")
	}
	s.Owner.Presses(report, "Undo")
	list := s.Telegram.Next("Undo the turn in shop", "data/订单 1.csv", "NOTES.md")
	s.Owner.Presses(list, "Undo 2 files")
	s.Telegram.WaitEdit(list, "Undone in shop: 2 files")
	s.Holds("shop/data/订单 1.csv", "the only copy")
	if s.Made("shop/NOTES.md") {
		s.t.Error("the turn's new file is still there")
	}
}

// The note must start no turn, and must reach a task that KiroHook does not carry.
func theAgentIsToldOfIt(s story, opencode *rig.Pane) {
	opencode.Type("say Understood.")
	opencode.WaitFor("say Understood.")
	opencode.Press("Enter")
	s.Telegram.Next("📋", "Understood.")
	s.ModelHears("user", "The user has undone the file changes")
	s.wantCounts(map[string]int{"📋": 1})
}

func theCommandLineUndoesAndRedoes(s story) {
	s.Owner.Says("run echo more >> README.md && chmod 755 README.md")
	s.answerNextCard("echo more", "RUN", "echo more")
	s.Telegram.Next("📋")
	run := func(input string, args ...string) string {
		command := s.Command(rig.Binary(s.t), args...)
		command.Dir, command.Stdin = s.Path("shop"), strings.NewReader(input)
		out, err := command.CombinedOutput()
		if err != nil {
			s.t.Fatalf("kirohook %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	if out := run("", "undo", "--dry-run") + run("n\n", "undo"); strings.Count(out, "README.md") != 2 {
		s.t.Errorf("the file is not listed each time:\n%s", out)
	}
	s.Holds("shop/README.md", "# shop\nmore\n")
	run("y\n", "undo")
	s.Holds("shop/README.md", "# shop\n")
	if info, err := os.Stat(s.Path("shop/README.md")); err != nil || info.Mode()&0o111 != 0 {
		s.t.Errorf("the file's mode did not come back: %v", err)
	}
	run("", "redo", "--yes")
	s.Holds("shop/README.md", "# shop\nmore\n")
}
