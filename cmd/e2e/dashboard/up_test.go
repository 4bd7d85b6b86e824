//go:build e2e

package dashboard

import (
	"encoding/json"
	"maps"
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
	screen.Press("2", "t")
	screen.WaitFor("Task for")
	pause()
	screen.Press("say hello", "Enter")
	screen.WaitFor("│ │ hello")
	pause()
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

// A stand-in for OpenCode writes down its environment, which the real one has no way to tell.
func TestUpOnARunningServerGivesOpenCodeTheShellsEnvironment(t *testing.T) {
	t.Parallel()
	home, binary := rig.NewHome(t), rig.Binary(t)
	home.Write("bin/opencode", "#!/usr/bin/env node\nrequire('fs').writeFileSync('seen.new', JSON.stringify(process.env))\n"+
		"require('fs').renameSync('seen.new', 'seen')\nprocess.exit(1)\n")
	if err := os.Chmod(home.Path("bin/opencode"), 0o700); err != nil {
		t.Fatal(err)
	}
	home.Setenv("TMUX_TMPDIR", home.Dir)
	t.Cleanup(func() { _ = home.Command("tmux", "kill-server").Run() })
	run := func(variables []string, program string, args ...string) string {
		t.Helper()
		cmd := home.Command(program, args...)
		cmd.Env = append(cmd.Env, variables...)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s %q: %v\n%s", program, args, err, out)
		}
		return string(out)
	}
	run([]string{"ALL_PROXY=stale", "ANTHROPIC_API_KEY=stale", "PEM=a\"; export A;\ns3cret=\"b"}, "tmux", "new-session", "-d", "sleep 600")
	dir := home.Project("shop")
	home.Setenv("PATH", home.Path("bin")+":"+filepath.Join(rig.Tool("node"), "bin")+":"+os.Getenv("PATH"))
	up := func(variables ...string) (seen map[string]string) {
		t.Helper()
		_ = os.Remove(filepath.Join(dir, "seen"))
		run(variables, binary, "up", "--detach", dir)
		rig.Eventually(t, "OpenCode to start and end", func() bool {
			data, _ := os.ReadFile(filepath.Join(dir, "seen"))
			return json.Unmarshal(data, &seen) == nil && strings.Contains(run(nil, "tmux", "list-panes", "-aF", "#{@kirohook} #{pane_dead}"), "opencode 1")
		})
		if commands := run(nil, "tmux", "list-panes", "-aF", "#{pane_start_command}"); strings.Contains(commands, "s3cret") {
			t.Errorf("a secret is among the arguments:\n%s", commands)
		}
		return seen
	}

	shell := []string{"ANTHROPIC_API_KEY=s3cret 密钥\n$HOME;", "HTTPS_PROXY=http://me:s3cret@127.0.0.1:1", "SHELL=/opt/fish", "my.name=1", "EMPTY=", "LARGE=" + strings.Repeat("x", 40_000)}
	want := map[string]string{"PWD": dir}
	for _, variable := range append(home.Env(), shell...) {
		name, value, _ := strings.Cut(variable, "=")
		want[name] = value
	}
	seen := up(shell...)
	if seen["TERM"] == want["TERM"] || seen["TMUX_PANE"] == "" {
		t.Errorf("the pane's terminal is %q, and its id %q", seen["TERM"], seen["TMUX_PANE"])
	}
	for _, ofPane := range []string{"TERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TMUX", "TMUX_PANE"} {
		delete(seen, ofPane)
		delete(want, ofPane)
	}
	if !maps.Equal(seen, want) {
		t.Errorf("OpenCode has\n%.60q\nin place of\n%.60q", seen, want)
	}

	// A service has no terminal and none of the shell's variables, so it takes none away.
	if seen = up("TERM="); seen["HTTPS_PROXY"] != want["HTTPS_PROXY"] {
		t.Errorf("brought back by a service, OpenCode has the proxy %q", seen["HTTPS_PROXY"])
	}
	if seen = up("ANTHROPIC_API_KEY=new"); seen["ANTHROPIC_API_KEY"] != "new" || seen["HTTPS_PROXY"] != "" {
		t.Errorf("brought back from another shell, OpenCode has %q and %q", seen["ANTHROPIC_API_KEY"], seen["HTTPS_PROXY"])
	}
}
