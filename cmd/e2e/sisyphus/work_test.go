//go:build e2e

package sisyphus

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func toDo(status string) string {
	return fmt.Sprintf(`tool todowrite {"todos": [{"content": "Paint the door", "status": %q, "priority": "high"}]}`, status)
}

func inBackground(prompt string) string {
	return fmt.Sprintf(`tool task {"run_in_background": true, "subagent_type": "explore", "description": "Look around", "prompt": %q, "load_skills": []}`, prompt)
}

// onlyReport waits for the work to stop, and returns the story's one report.
func (s story) onlyReport(reply string) string {
	s.t.Helper()
	report := s.next("📋", reply)
	if s.AtRest(); len(s.sent("📋")) != 1 {
		s.t.Errorf("the reports are %v, want one", s.sent("📋"))
	}
	return report.Text
}

func (s story) current() state.Session {
	s.t.Helper()
	all := s.Status().Sessions
	return all[slices.IndexFunc(all, func(session state.Session) bool { return session.Current })]
}

// awaitsSubagent waits until a session's own turn has ended with a reply, while its subagent runs.
func (s story) awaitsSubagent(session, reply string) {
	s.t.Helper()
	s.Screen.WaitFor(reply)
	s.Screen.WaitGone("esc interrupt")
	s.Until("the session and its subagent to show as working", func(now state.Status) bool {
		return len(slices.DeleteFunc(now.Sessions, func(other state.Session) bool {
			return other.State != state.Working || other.ID != session && other.Parent != session
		})) == 2
	})
}

// watchForPluginsTurn returns a flag that is set once a plugin has started a turn in a session.
func (s story) watchForPluginsTurn(session string) *atomic.Bool {
	s.t.Helper()
	read, err := s.Bridge.Follow(s.t.Context(), session)
	if err != nil {
		s.t.Fatal(err)
	}
	var started atomic.Bool
	go func() { _ = read(func(e state.Event) { started.CompareAndSwap(false, e.ByProgram) }) }()
	return &started
}

func TestOpenToDosGiveOneReport(t *testing.T) {
	s := begin(t)
	s.Model.Script("Do up the shop", toDo("pending"), "run echo red > door.txt", "say Half done.")
	s.Model.Script("TODO CONTINUATION", toDo("completed"), "say All painted.")
	s.Owner.Says("Do up the shop")
	s.Owner.Presses(s.next("🔴 RUN:", "door.txt"), "RUN")
	report := s.onlyReport("All painted.")
	if !strings.Contains(report, "door.txt +1") || strings.Contains(report, "Half done") || strings.Contains(report, ".omo") || strings.Contains(report, "▲") {
		t.Errorf("the report is\n%s", report)
	}
}

func TestABackgroundTaskGivesOneReportAndLeavesTheCurrentSession(t *testing.T) {
	s := begin(t)
	s.Model.Script("Find the prices", inBackground("Search the shelves"), "say The search is on.")
	s.Model.Script("Search the shelves", "hold shelves", "say On the top shelf.")
	s.Model.Script("BACKGROUND TASK", "say The prices are found.")
	s.Owner.Says("Find the prices")
	woken := s.current()
	s.awaitsSubagent(woken.ID, "The search is on.")

	s.Owner.Says("/kiro new")
	s.Telegram.Next("Opened a new session")
	chosen := s.current()
	s.Model.Release("shelves")
	if report := s.onlyReport("The prices are found."); strings.Contains(report, ".omo") || !s.Made("shop/.omo/run-continuation/"+woken.ID+".json") {
		t.Errorf("the plugin's state is in the report, or it wrote none:\n%s", report)
	}
	if now := s.current(); now.ID != chosen.ID || now.ID == woken.ID {
		t.Errorf("the current session is %+v, want %s", now, chosen.ID)
	}
}

func TestABackgroundTaskThatEndsFirstGivesOneReport(t *testing.T) {
	s := begin(t)
	s.Model.Script("Find the keys", inBackground("Try the drawer"), "hold parent", "say Still looking.")
	s.Model.Script("Try the drawer", "hold drawer", "say In the drawer.")
	s.Model.Script("BACKGROUND TASK", "say The keys are found.")
	s.Owner.Says("Find the keys")
	parent := s.current()
	s.Until("the subagent to start", func(now state.Status) bool {
		return slices.ContainsFunc(now.Sessions, func(child state.Session) bool { return child.Parent == parent.ID && child.Busy() })
	})
	s.Model.Release("drawer")
	s.Until("the subagent to end", func(now state.Status) bool {
		return slices.ContainsFunc(now.Sessions, func(child state.Session) bool { return child.Parent == parent.ID && !child.Busy() })
	})
	s.Model.Release("parent")
	s.onlyReport("The keys are found.")
}

func TestAStopEndsTheBackgroundTaskToo(t *testing.T) {
	s := begin(t)
	s.Model.Script("Count the stock", inBackground("Go through the cellar"), "say The count is on.")
	s.Model.Script("Go through the cellar", `tool glob {"pattern": "*.txt"}`, "hold cellar", "say Forty crates.")
	s.Model.Script("BACKGROUND TASK", "hold woken", "say Woken after the stop.")
	s.Owner.Says("Count the stock")
	stopped := s.current()
	s.awaitsSubagent(stopped.ID, "The count is on.")
	rig.Eventually(t, "the subagent to have taken a step", func() bool { return s.Model.Holding() == 1 })
	woken := s.watchForPluginsTurn(stopped.ID)
	s.Owner.Says("/kiro stop")
	s.next("⏹ Stopped")
	s.AtRest()

	// The plugin takes the subagent for finished and wakes its parent. Unless that
	// turn is stopped too, it holds for ever, and the next task with it.
	rig.Eventually(t, "the plugin to wake the parent", woken.Load)
	s.Screen.WaitGone("esc interrupt")
	rig.Eventually(t, "no call to the model to be left", func() bool { return s.Model.Holding() == 0 })
	s.Owner.Says("say Back at work.")
	s.onlyReport("Back at work.")
}
