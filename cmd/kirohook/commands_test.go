package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// emptyHome is short, so that the sockets stay in it.
func emptyHome(t *testing.T) config.Paths {
	dir, err := os.MkdirTemp("/tmp", "kh")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KIRO_") || strings.HasPrefix(name, "XDG_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", dir)
	t.Setenv("KIRO_LANG", "en")
	paths, err := config.Locate()
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func hosted(t *testing.T, paths config.Paths) (*api.Client, func()) {
	client, stop, err := host(t.Context(), paths)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	return client, stop
}

// says runs a command, and checks whether it fails and what it prints.
func says(t *testing.T, fails bool, want string, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&out)
	err := root.ExecuteContext(t.Context())
	if err != nil {
		out.WriteString(err.Error())
	}
	if (err != nil) != fails || !strings.Contains(out.String(), want) {
		t.Fatalf("kirohook %q: error %v, want %q in:\n%s", args, err, want, &out)
	}
	return out.String()
}

func until(t *testing.T, client *api.Client, what string, done func(state.Status) bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if status, err := client.Status(t.Context()); err == nil && done(status) {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("waited for %s: %+v, %v", what, status, err)
		}
	}
}

func ask(t *testing.T, client *api.Client, command string) string {
	result, err := client.Notify(t.Context(), state.Notice{Format: state.ConfirmRequest, Command: command})
	if err != nil {
		t.Fatal(err)
	}
	return result.Request.ID
}

func save(t *testing.T, paths config.Paths, text string) {
	if err := os.MkdirAll(filepath.Dir(paths.File), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(paths.File, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestWithNoBridge(t *testing.T) {
	paths := emptyHome(t)
	says(t, true, "kirohook serve", "status", "--json")
	says(t, true, "kirohook serve", "approve", "k7m2x4")
	says(t, true, "kiro ○ off", "status", "--tmux")
	says(t, false, "[]", "history", "--json")
	says(t, false, "high\n", "risk", "rm", "-rf", "/")
	says(t, false, "high\n", "risk", "cat "+paths.File)
	says(t, true, "Did you mean", "statsu")
	t.Setenv("KIRO_CHAT", "my group")
	says(t, true, "KIRO_CHAT", "serve")
}

func TestAnsweringFromTheCommandLine(t *testing.T) {
	client, stop := hosted(t, emptyHome(t))
	var empty map[string]json.RawMessage
	if err := json.Unmarshal([]byte(says(t, false, "", "status", "--json")), &empty); err != nil {
		t.Fatal(err)
	}
	for _, list := range []string{"sessions", "pending", "deliveries"} {
		if string(empty[list]) != "[]" {
			t.Errorf("%s is %s", list, empty[list])
		}
	}
	id := ask(t, client, "rm -rf #(x) \x1b[2J")
	says(t, false, "rm -rf #(x) ⟨U+001B⟩[2J", "status")
	says(t, false, "▲ 1 waiting, 1 high", "status", "--tmux")
	says(t, false, id, "__complete", "approve", "")
	says(t, true, "no request has the id", "approve", "../x y")
	says(t, true, "always", "approve", id, "--always")
	says(t, false, "Rejected.", "reject", strings.ToUpper(id), "--message", "no")
	says(t, true, "Already rejected. Answered on the command line.", "approve", id)
	stop()
	says(t, false, id+"  rejected   cli", "history", "RM -RF")
}

func TestASecondHostTakesOver(t *testing.T) {
	paths := emptyHome(t)
	_, stopFirst := hosted(t, paths)
	client, _ := hosted(t, paths)
	id := ask(t, client, "ls")
	stopFirst()
	until(t, client, "the request in the new bridge", func(now state.Status) bool { return len(now.Pending) == 1 && now.Pending[0].ID == id })
}

func TestABrokenEditKeepsTheLastGoodSettings(t *testing.T) {
	paths := emptyHome(t)
	save(t, paths, "[[risk]]\ncommand = \"make tea\"\nlevel = \"high\"\n")
	_, stopFirst := hosted(t, paths)
	client, _ := hosted(t, paths)
	broken := func(now state.Status) bool {
		return len(now.Links) == 1 && strings.Contains(now.Links[0].Cause, "line 2")
	}
	save(t, paths, "remind = \"5m\"\nremnid = 1\n")
	until(t, client, "the line at fault", broken)
	stopFirst()
	until(t, client, "the line at fault, after a takeover", broken)
	ask(t, client, "make tea")
	until(t, client, "the old rule", func(now state.Status) bool { return now.Pending[0].Risk == "high" })
	save(t, paths, "remind = \"5m\"\n")
	until(t, client, "the fault to clear", func(now state.Status) bool { return len(now.Links) == 0 })
}

func TestAPortThatWasBusyIsTriedAgainAtTheNextSave(t *testing.T) {
	paths := emptyHome(t)
	busy, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	settings := fmt.Sprintf("mcp_server_url = %q", busy.Addr())
	save(t, paths, settings)
	client, _ := hosted(t, paths)
	until(t, client, "the busy port", func(now state.Status) bool { return len(now.Links) == 1 && now.Links[0].Name == "notices" })
	_ = busy.Close()
	save(t, paths, settings)
	until(t, client, "the listener", func(now state.Status) bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", busy.Addr().String())
		return err == nil && conn.Close() == nil && len(now.Links) == 0
	})
}

func TestMovedFoldersAreStillKiroHooksOwn(t *testing.T) {
	emptyHome(t)
	t.Setenv("XDG_STATE_HOME", "/srv/moved")
	says(t, false, "high\n", "risk", "cp mine.db /srv/moved/kirohook/new.db")

	t.Setenv("XDG_STATE_HOME", "/srv/"+strings.Repeat("long", 30))
	paths, err := config.Locate()
	if err != nil {
		t.Fatal(err)
	}
	says(t, false, "high\n", "risk", "cp mine "+paths.Tunnel)
}
