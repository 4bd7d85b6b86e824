package bridge_test

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func TestUndoFromTheChat(t *testing.T) {
	withCheckpoints(t, "an ignored folder comes back, and goes again with redo", func(w *world, p tree) {
		p.prompt()
		r := p.shell("rm -rf data")
		w.next("🔴 RUN: rm -rf data", "Removes 1 file (13 B): ignored by git", "Can be undone").press("RUN")
		p.ran(r, func() { must(w.t, os.RemoveAll(p.at("data"))) })
		p.does("./gen", func() { p.write("main.go", "generated"); p.write("new.go", "new") })
		p.finish("Done.")
		w.next("📋").press("Undo")
		list := w.next("Undo the turn in shop", "Restores 2:", "data/orders.csv", "main.go", "Removes 1:", "new.go", "cannot take back commits")
		p.holds("main.go", "generated")
		list.press("Undo 3 files")
		list.becomes("Undone in shop: 3 files")
		p.holds("data/orders.csv", "the only copy")
		p.holds("main.go", "package main")
		p.holds("new.go", "")
		w.equal("the agent's notes name the files", len(p.notes) == 1 && hasAll(p.notes[0], []string{"undone", `"new.go" (removed)`}), true)

		w.say("/kiro undo")
		w.next("undone already")
		w.say("/kiro redo")
		list = w.next("Put back the turn in shop")
		list.press("Put back 3 files")
		list.becomes("Put back in shop: 3 files")
		p.holds("data/orders.csv", "")
		p.holds("main.go", "generated")
		w.say("/kiro redo")
		w.next("no turn has been undone")
		p.got()
	})
	withCheckpoints(t, "a report's button undoes its own turn, and the command never falls back to it", func(w *world, p tree) {
		first := p.turn("./one", func() { p.write("one.txt", "1") })
		p.turn("./two", func() { p.write("two.txt", "2") })
		p.prompt()
		p.finish("Only words.")
		w.equal("the count of buttons", len(w.next("📋", "Only words").Buttons), 0)
		w.say("/kiro undo")
		w.next("changed no file")
		first.press("Undo")
		list := w.next("Undo the turn", "one.txt")
		list.press("Undo 1 file")
		list.becomes("Undone")
		p.holds("one.txt", "")
		p.holds("two.txt", "2")
	})
	withCheckpoints(t, "a yes counts for the list that was seen, and Cancel for nothing", func(w *world, p tree) {
		p.turn("./gen", func() { p.write("a", "agent"); p.write("b", "agent") }).press("Undo")
		list := w.next("Undo the turn")
		p.write("b", "mine")
		list.press("Undo 2 files")
		list = w.next("changed since they were listed", "Left alone, 1:", "b — changed since")
		list.press("Cancel")
		list.closes("stay as they are")
		p.holds("a", "agent")
	})
	withCheckpoints(t, "never by a stranger, and once across a restart", func(w *world, p tree) {
		p.turn("./gen", func() { p.write("a", "agent") }).press("Undo")
		list := w.next("Undo the turn")
		list.press("Undo 1 file", byStranger)
		w.restart()
		p.holds("a", "agent")
		list.press("Undo 1 file")
		list.becomes("Undone")
		p.holds("a", "")
	})
	withCheckpoints(t, "reports with the button are still gathered after an outage", func(w *world, p tree) {
		w.outage(true)
		for _, name := range []string{"a", "b"} {
			p.prompt()
			p.does("./gen "+name, func() { p.write(name, "agent") })
			p.finish("Wrote " + name)
		}
		w.wait(time.Hour)
		w.outage(false)
		w.next("Wrote a", "Wrote b")
	})
}

func TestUndoSparesOtherWork(t *testing.T) {
	withCheckpoints(t, "what the person writes while a card waits", func(w *world, p tree) {
		p.prompt()
		r := p.shell("./gen")
		p.apart()
		p.write("main.go", "mine")
		p.write("notes.md", "mine")
		p.apart()
		w.keyboard(r, state.Once)
		p.ran(r, func() { p.write("a", "agent") })
		p.finish("Done.")
		u, err := p.undo(false)
		must(w.t, err)
		w.equal("the files left alone", u.Left, 2)
		p.holds("main.go", "mine")
		p.holds("notes.md", "mine")
		p.holds("a", "")
	})
	withCheckpoints(t, "what another session edits at the same time", func(w *world, p tree) {
		other := tree{p.o.session("Other work"), p.root}
		p.prompt()
		other.prompt()
		mine := p.shell("./gen")
		w.keyboard(mine, state.Once)
		other.does("echo x > main.go", func() { p.write("main.go", "theirs") })
		p.ran(mine, func() { p.write("a", "agent") })
		other.finish("Theirs.")
		p.finish("Ours.")
		w.next("📋", "Ours.").press("Undo")
		w.next("main.go — another session may have changed it")
	})
	withCheckpoints(t, "a turn that outlives the bridge is still whole", func(w *world, p tree) {
		p.prompt()
		r := p.shell("./gen")
		w.keyboard(r, state.Once)
		w.crash()
		p.write("a", "agent")
		w.start()
		w.wait(time.Second)
		p.tool(r.Call, "bash", "completed")
		p.finish("Done.")
		_, err := p.undo(false)
		must(w.t, err)
		p.holds("a", "")
	})
}

func TestUndoIsRefused(t *testing.T) {
	withCheckpoints(t, "while any session works in the project", func(w *world, p tree) {
		p.turn("./gen", func() { p.write("src/a", "agent") })
		other := w.openCode(p.at("src")).session("Other work")
		other.prompt()
		p.refuses("Other work")
		w.say("/kiro undo")
		w.next("Nothing was undone", "Other work")
		p.holds("src/a", "agent")
	})
	withCheckpoints(t, "after a change of branch", func(w *world, p tree) {
		p.turn("./gen", func() { p.write("a", "agent") })
		p.git("switch", "-qc", "idea")
		p.refuses("now on idea")
	})
	withCheckpoints(t, "for a turn that began with no bridge", func(w *world, p tree) {
		p.turn("./one", func() { p.write("a", "agent") })
		w.crash()
		p.prompt()
		w.start()
		w.wait(time.Second)
		r := p.shell("rm -rf data")
		w.next("rm -rf data", "Cannot be undone: the turn began while KiroHook was not connected")
		w.keyboard(r, state.Reject)
		p.refuses("not connected")
		p.holds("a", "agent")
	})
	withCheckpoints(t, "for a whole turn that passed with no bridge", func(w *world, p tree) {
		p.turn("./one", func() { p.write("a", "agent") })
		w.crash()
		p.finish("Unseen.")
		w.start()
		w.next("📋", "Unseen.")
		p.refuses("not connected")
	})
	withCheckpoints(t, "where OpenCode wrote before the checkpoint was made", func(w *world, p tree) {
		release := w.holdGit()
		w.hasty = true
		w.do(func() {
			p.begin()
			p.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: "c", Name: "edit", Status: "completed"}})
			p.emit(state.Event{Kind: state.Said}) // Once this is taken, the call is known.
		})
		for len(p.o.conn.events) > 0 {
			runtime.Gosched()
		}
		release()
		w.hasty = false
		p.finish("Done.")
		p.refuses("before the checkpoint was made")
	})
	withCheckpoints(t, "in a folder with no turn", func(w *world, p tree) { p.refuses("no turn has been recorded in") })
}

func TestAnApprovalWaitsForItsCheckpoint(t *testing.T) {
	withCheckpoints(t, "however fast the rule answers", func(w *world, p tree) {
		w.set(func(s *config.Settings) { s.Auto = state.LevelWork })
		// The file changes at the very moment of the approval.
		p.o.refuse = func(name, _ string) error {
			if name == "reply" {
				p.write("main.go", "formatted")
			}
			return nil
		}
		r := p.call("c", "gofmt -w main.go")
		p.ran(r, func() {})
		p.finish("Done.")
		_, err := p.undo(false)
		must(w.t, err)
		p.holds("main.go", "package main")
	})
	withCheckpoints(t, "an edit of an ignored file is saved too", func(w *world, p tree) {
		w.set(func(s *config.Settings) { s.Auto = state.LevelWork })
		r := p.request(state.Request{Kind: state.KindEdit, Command: "edit", Targets: []string{p.at("data/orders.csv")}, Call: "c"})
		p.ran(r, func() { p.write("data/orders.csv", "edited") })
		p.finish("Done.")
		_, err := p.undo(false)
		must(w.t, err)
		p.holds("data/orders.csv", "the only copy")
	})
	withCheckpoints(t, "a rule loses nothing that cannot be saved", func(w *world, p tree) {
		w.rule(state.Allow, "rm -rf data", "")
		must(w.t, os.Truncate(p.at("data/orders.csv"), 65<<20))
		p.prompt()
		r := p.shell("rm -rf data")
		w.next("rm -rf data", "Cannot be undone", "over 64 MB")
		r.untouched()
	})
}

func TestAProjectWithNoCheckpoint(t *testing.T) {
	huge := func(p tree) {
		for i := range 20 {
			p.write(strings.Repeat("x", i+1), "")
			must(p.w.t, os.Truncate(p.at(strings.Repeat("x", i+1)), 60<<20))
		}
	}
	withCheckpoints(t, "is said once, and work changes nothing until the person says so", func(w *world, p tree) {
		huge(p)
		w.set(func(s *config.Settings) { s.Auto = state.LevelWork })
		r := p.call("c", "touch a")
		notice := w.next("No checkpoint in", "over 1024 MB")
		w.next("🔴 RUN: touch a", "there is no checkpoint")
		r.untouched()
		ruling, err := w.Check(state.Check{Subject: "touch b", Directory: p.root})
		must(w.t, err)
		w.equal("check's verdict", ruling.Action, state.Ask)
		notice.press("anyway")
		p.ran(r, func() {})
		p.finish("Done.")
		p.refuses("over 1024 MB")

		p.prompt()
		p.runs("touch b")
		w.auto(state.AutoChange{Level: state.LevelOff})
		w.auto(state.AutoChange{Level: state.LevelWork})
		p.runs("echo hello")
		p.asks("touch c")
		w.sent("No checkpoint in", 1)
	})
	withCheckpoints(t, "has one again as soon as it can", func(w *world, p tree) {
		huge(p)
		p.prompt()
		p.finish("Done.")
		w.equal("the count of gaps", len(w.status().Gaps), 1)
		p.write(".gitignore", "x*\n")
		p.prompt()
		w.equal("the count of gaps", len(w.status().Gaps), 0)
	})
	t.Setenv("HOME", t.TempDir())
	withCheckpoints(t, "the home folder is none", func(w *world, _ tree) {
		s := w.sessionIn(os.Getenv("HOME"))
		w.equal("the count of buttons", len(w.next("No checkpoint in", "home folder").Buttons), 0)
		s.finish("Done.")
		_, err := w.Waive(os.Getenv("HOME"))
		w.refused(err, "no level allows changes")
	})
	t.Setenv("PATH", os.Getenv("PATH"))
	withCheckpoints(t, "nor is one made with no git", func(w *world, p tree) {
		must(w.t, os.Setenv("PATH", w.t.TempDir()))
		p.prompt()
		w.next("No checkpoint in", "git is not installed")
	})
}
