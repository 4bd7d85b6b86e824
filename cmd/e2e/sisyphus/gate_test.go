//go:build e2e

package sisyphus

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// tmux is the script's line for a call of oh-my-opencode's tmux tool.
func tmux(command string) string { return `tool interactive_bash {"tmux_command": "` + command + `"}` }

func (s story) lacks(path string) {
	s.t.Helper()
	if s.Made(path) {
		s.t.Fatalf("%s exists", path)
	}
}

func TestItsTmuxToolWaitsForAnAnswer(t *testing.T) {
	s := begin(t)
	s.Write("shop/build/app", "built\n")
	s.Model.Script("Rebuild", "say First the log.", tmux("new-session -d 'echo 1 >> log.txt'"), tmux("new-session -d 'rm -rf build'"), "say Left as it is.")
	s.Owner.Says("Rebuild")
	card := s.next("🔴 RUN: tmux new-session -d 'echo 1 >> log.txt'", "First the log.")
	s.Screen.WaitFor("waits for your answer")
	s.lacks("shop/log.txt")
	s.Owner.Presses(card, "RUN")
	s.Telegram.WaitEdit(card, "✅")
	s.Holds("shop/log.txt", "1\n")

	card = s.next("🔴 RUN: tmux new-session -d 'rm -rf build'", "high")
	s.Owner.Presses(card, "REJECT")
	s.Telegram.WaitEdit(card, "🚫")
	s.ModelHears("tool", "The user rejected this call of interactive_bash")
	s.next("📋", "Left as it is.")
	s.Holds("shop/build/app", "built\n")

	report, _ := s.Try("", "doctor")
	for _, line := range []string{`✓ plugin tools +held until you answer: interactive_bash, edit\n`, `▲ plugin tools +nothing covers.*: skill_mcp\n`} {
		if !regexp.MustCompile(line).MatchString(report) {
			t.Errorf("doctor has no line like %s:\n%s", line, report)
		}
	}
}

func TestASubagentsCallOfAToolThatThePersonGatesWaitsToo(t *testing.T) {
	s := begin(t)
	const settings, tool = ".config/kirohook/config.toml", "kiro-notify_notify_openclaw"
	before, err := os.ReadFile(s.Path(settings))
	if err != nil {
		t.Fatal(err)
	}
	gated := func() bool { return slices.Contains(opencode.Gated(config.Paths{State: s.State("")}.Gate()), tool) }
	s.Write(settings, strings.Replace(string(before), "gated_tools = [", `gated_tools = ["`+tool+`", `, 1))
	rig.Eventually(t, "the setting to reach the plugin", gated)
	defer rig.Eventually(t, "the tool to be free again", func() bool { return !gated() })
	defer s.Write(settings, string(before))

	s.Model.Script("Raise the alarm", `tool `+tool+` {"format": "error", "message": "Gated alarm"}`, "say Raised it.")
	s.Model.Script("Delegate the alarm",
		`tool task {"category": "quick", "description": "Alarm", "prompt": "Raise the alarm", "run_in_background": false, "load_skills": []}`,
		"say Delegated it.")
	s.Owner.Says("Delegate the alarm")
	card := s.next("🔴 RUN: "+tool, "Gated alarm")
	if early := s.sent("❌ ERROR"); len(early) > 0 {
		t.Errorf("the tool ran before its answer: %s", early[0].Text)
	}
	s.Owner.Presses(card, "RUN")
	s.next("❌ ERROR: Gated alarm")
	s.next("📋", "Delegated it.")
}

func TestAStopRefusesAHeldCall(t *testing.T) {
	s := begin(t)
	for place, stop := range map[string]func(){
		"chat": func() { s.Owner.Says("/kiro stop") },
		"keyboard": func() {
			s.Screen.Press("Escape")
			s.Screen.WaitFor("again to interrupt")
			s.Screen.Press("Escape")
		},
	} {
		s.Model.Script("Stop me from the "+place, tmux("new-session -d 'touch "+place+".txt'"), "say Too late.")
		s.Owner.Says("Stop me from the " + place)
		card, id := s.next("🔴 RUN:", place+".txt"), s.Pending(place+".txt").ID
		stop()
		s.Telegram.WaitEdit(card, "Withdrawn")
		if out, _ := s.Try("", "approve", id); !strings.Contains(out, "withdrawn") {
			t.Errorf("an answer after a stop from the %s: %s", place, out)
		}
		s.AtRest()
	}

	// The session holds calls again. By the time that this one has run, the others would have.
	s.Model.Script("Go on", tmux("new-session -d 'echo 1 >> after.txt'"), "say Went on.")
	s.Owner.Says("Go on")
	s.Owner.Presses(s.next("🔴 RUN:", "after.txt"), "RUN")
	s.next("📋", "Went on.")
	s.Holds("shop/after.txt", "1\n")
	s.lacks("shop/chat.txt")
	s.lacks("shop/keyboard.txt")
}

func TestItsOwnEditToolFollowsTheRules(t *testing.T) {
	s := begin(t)
	s.Write("shop/menu.txt", "tea\nmilk\n")
	s.Write("shop/draft.txt", "the only copy\n")
	s.Model.Script("Read the menu", "read menu.txt", "say Read it.")
	s.Owner.Says("Read the menu")
	s.next("📋", "Read it.")
	// The tool names a line by its number and a hash, which the model learns by reading.
	var anchor string
	for _, m := range s.ModelHears("tool", "|milk").Messages {
		if found := regexp.MustCompile(`(2#\w\w)\|milk`).FindStringSubmatch(m.Text); found != nil {
			anchor = found[1]
		}
	}
	s.Model.Script("Change the menu",
		`tool edit {"filePath": "menu.txt", "edits": [{"op": "replace", "pos": "`+anchor+`", "lines": ["coffee"]}]}`,
		`tool edit {"filePath": "draft.txt", "delete": true, "edits": []}`,
		tmux("send-keys -t nowhere 'ls' Enter"), "say Changed it.")
	s.Owner.Says("Change the menu")
	card := s.next("🔴 RUN: edit menu.txt", "-milk\n+coffee")
	s.Holds("shop/menu.txt", "tea\nmilk\n")

	// The level answers the open card and the next edit, but never typing into a terminal.
	s.Run("auto", "work")
	defer s.Run("auto", "off")
	s.Telegram.WaitEdit(card, "auto work")
	card = s.next("🔴 RUN: tmux send-keys -t nowhere ls Enter", "terminal")
	s.Holds("shop/menu.txt", "tea\ncoffee\n")
	s.lacks("shop/draft.txt")
	copies, _ := filepath.Glob(s.State("saved/*/*/draft.txt"))
	if !slices.ContainsFunc(copies, func(path string) bool { data, _ := os.ReadFile(path); return string(data) == "the only copy\n" }) {
		t.Errorf("the deleted file was not saved first: %v", copies)
	}
	s.Owner.Presses(card, "REJECT")
	s.next("📋", "Changed it.")
}

func TestAHeldCallOutlastsTheBridgeAndANewOneIsRefused(t *testing.T) {
	s := begin(t)
	kill := func() {
		if err := syscall.Kill(s.Served.PID, syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
		rig.Eventually(t, "the bridge to end", s.Served.Dead)
	}
	s.Model.Script("Restart", tmux("new-session -d 'echo 1 >> held.txt'"), "say Ran it once.")
	s.Owner.Says("Restart")
	card, id := s.next("🔴 RUN:", "held.txt"), s.Pending("held.txt").ID
	s.Until("the card to be recorded", rig.Delivered)
	kill()
	s.Owner.Presses(card, "RUN")
	s.Served = s.Serve()
	s.Telegram.WaitEdit(card, "✅", id)
	s.next("📋", "Ran it once.")
	s.Holds("shop/held.txt", "1\n")
	s.AtRest()

	kill()
	s.Model.Script("Alone", tmux("new-session -d 'touch alone.txt'"), "say Could not.")
	s.Screen.Submit("Alone")
	s.ModelHears("tool", "no KiroHook bridge is running")
	s.Served = s.Serve()
	s.next("📋", "Could not.")
	s.Until("no request", func(now state.Status) bool { return len(now.Pending) == 0 })
	s.lacks("shop/alone.txt")
}
