//go:build e2e

package dashboard

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/rig"
)

func TestUp(t *testing.T) {
	t.Parallel()
	home, binary := rig.NewHome(t), rig.Binary(t)
	home.ConfigureOpenCode(fakemodel.Start(t).URL)
	terminal := rig.NewTmux(t, home)
	home.Setenv("TMUX_TMPDIR", home.Dir)
	const token = `s3cret "#{pid}" $HOME \ ; 令牌`
	home.Setenv("KIRO_HOOK_TOKEN", token)

	// Each tmux that up starts notes its arguments, which a process list would show.
	program, err := exec.LookPath("tmux")
	if err != nil {
		t.Fatal(err)
	}
	home.Write("my bin/tmux", "#!/bin/sh\necho \"$@\" >>\"$HOME/arguments\"\nexec '"+program+"' \"$@\"\n")
	if err := os.Chmod(home.Path("my bin/tmux"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(rig.OpenCodeBinary(t, rig.OpenCode1), home.Path("my bin/opencode")); err != nil {
		t.Fatal(err)
	}
	home.Setenv("PATH", home.Path("my bin")+":"+filepath.Join(rig.Tool("node"), "bin")+":"+os.Getenv("PATH"))
	t.Cleanup(func() { _ = home.Command("tmux", "kill-server").Run() })
	run := func(program string, args ...string) string {
		t.Helper()
		out, err := home.Command(program, args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s %q: %v\n%s", program, args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	panes := func() string {
		return run("tmux", "-u", "list-panes", "-a", "-F", "#{@kirohook} #{pane_dead} #{pane_current_path}")
	}
	dir := home.Project("我的 shop.v2 #{pid} $(x);")
	both := "opencode 0 " + dir + "\ndashboard 0 " + dir
	waitForBothPanes := func() { rig.Eventually(t, "both panes in the folder", func() bool { return panes() == both }) }

	if out := run(binary, "setup", "opencode", "--yes") + run(binary, "up", "--detach", dir); strings.Contains(out, "s3cret") {
		t.Errorf("the token was printed: %s", out)
	}
	waitForBothPanes()
	if got := run("tmux", "-u", "show-environment", "KIRO_HOOK_TOKEN"); got != "KIRO_HOOK_TOKEN="+token {
		t.Errorf("the session has %q", got)
	}
	if arguments, _ := os.ReadFile(home.Path("arguments")); len(arguments) == 0 || strings.Contains(string(arguments)+run("tmux", "show-environment", "-g"), "s3cret") {
		t.Errorf("the token is in the server's environment or in these arguments:\n%s", arguments)
	}

	screen := terminal.Start(home.Dir, 150, 40, "sh", "-c", `unset TMUX; cd ./*shop* && exec "$0" up`, binary)
	screen.WaitFor("Ask anything")
	screen.WaitFor("Nothing is waiting")
	waitForBothPanes()

	// The dashboard finds OpenCode's pane.
	run("tmux", "select-pane", "-t", "{right}")
	screen.WaitFor("Give OpenCode a task")
	screen.Press("2", "t", "say hello", "Enter")
	screen.WaitFor("Last reply")
	screen.Press("o")
	rig.Eventually(t, "the jump", func() bool { return run("tmux", "display", "-p", "#{@kirohook}") == "opencode" })

	run("tmux", "kill-pane", "-t", "{right}")
	run(binary, "up", "--detach", dir)
	waitForBothPanes()
	run("kill", "-KILL", run("tmux", "display", "-p", "-t", "{right}", "#{pane_pid}"))
	rig.Eventually(t, "a dead pane", func() bool { return strings.Contains(panes(), "dashboard 1") })
	run(binary, "up", "--detach", dir)
	waitForBothPanes()

	// From inside tmux, the client switches.
	run("tmux", "new-session", "-d", "-s", "other", "-c", home.Dir, "sh")
	run("tmux", "switch-client", "-t", "other")
	screen.WaitGone("Waiting")
	screen.Type("'" + binary + "' up *shop*\r")
	screen.WaitFor("Waiting")
	if sessions := run("tmux", "-u", "list-sessions", "-F", "#{session_name}"); strings.Count(sessions, "kiro-我的_shop_v2") != 1 {
		t.Errorf("the sessions are %q", sessions)
	}
}
