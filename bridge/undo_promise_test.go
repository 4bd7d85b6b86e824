package bridge_test

import (
	"os"
	"testing"

	"kirohook/bridge/state"
)

// undone ends the turn, and takes it back.
func (p tree) undone() {
	p.w.t.Helper()
	p.finish("Done.")
	_, err := p.undo(false)
	must(p.w.t, err)
}

// mine is an edit of the person's, while nothing of the agent's runs.
func (p tree) mine(name, text string) {
	p.apart()
	p.write(name, text)
	p.apart()
}

func TestUndoKeepsTheCardsPromise(t *testing.T) {
	withCheckpoints(t, "for what the person wrote during the turn, and a command then discarded", func(w *world, p tree) {
		p.prompt()
		p.mine("main.go", "an hour's work")
		r := p.shell("git checkout .")
		w.next("Discards the uncommitted changes in 1 file", "Can be undone").press("RUN")
		p.ran(r, func() { p.write("main.go", "package main") })
		p.undone()
		p.holds("main.go", "an hour's work")
	})
	withCheckpoints(t, "for a file that the person made during the turn, and the agent then overwrote twice", func(w *world, p tree) {
		p.prompt()
		p.mine("notes.md", "mine")
		p.does("echo 1 > notes.md", func() { p.write("notes.md", "1") })
		p.does("echo 2 > notes.md", func() { p.write("notes.md", "2") })
		p.undone()
		p.holds("notes.md", "mine")
	})
	withCheckpoints(t, "for a command that asks only because it reaches outside", func(w *world, p tree) {
		outside := w.t.TempDir()
		p.prompt()
		r := p.request(state.Request{
			Kind: state.KindOutside, Command: "external_directory " + outside, Targets: []string{outside}, Call: "c",
			Behind: &state.Behind{Kind: state.KindBash, Command: "cp " + outside + "/new.csv data/orders.csv"},
		})
		w.next("Overwrites 1 file", "Can be undone").press("RUN")
		p.ran(r, func() { p.write("data/orders.csv", "new") })
		p.undone()
		p.holds("data/orders.csv", "the only copy")
	})
	withCheckpoints(t, "for a subagent in a subfolder of a project that is reached through a link", func(w *world, p tree) {
		link := w.t.TempDir() + "/link"
		must(w.t, os.Symlink(p.root, link))
		p.write("src/a.go", "a")
		p.session = w.openCode(link + "/src").session("Below")
		p.prompt()
		child := tree{p.subagent(), p.root}
		r := child.shell("cd .. && git clean -fdx")
		w.next("Removes 2 files", "Can be undone").press("RUN")
		child.ran(r, func() { p.git("clean", "-fdx") })
		p.undone()
		p.holds("data/orders.csv", "the only copy")
		p.holds("src/a.go", "a")
	})
	withCheckpoints(t, "for a move and a removal, with a restart between them", func(w *world, p tree) {
		p.prompt()
		p.does("mv data old", func() { must(w.t, os.Rename(p.at("data"), p.at("old"))) })
		w.restart()
		p.does("rm -rf old main.go", func() { must(w.t, os.RemoveAll(p.at("old"))); must(w.t, os.Remove(p.at("main.go"))) })
		p.undone()
		p.holds("data/orders.csv", "the only copy")
		p.holds("main.go", "package main")
	})
}

func TestACardPromisesNoUndo(t *testing.T) {
	withCheckpoints(t, "of ignored files to a person who answers in OpenCode's dialog", func(w *world, p tree) {
		p.prompt()
		r := p.shell("rm -rf data")
		w.next("Can be undone", "unless you answer in OpenCode's own dialog")
		r.dialog(state.Once)
		p.ran(r, func() { must(w.t, os.RemoveAll(p.at("data"))) })
		p.undone()
		p.holds("data/orders.csv", "")
	})
	withCheckpoints(t, "of the whole project", func(w *world, p tree) {
		p.shell("rm -rf " + p.root)
		w.next("1 Git repository", "Cannot be undone: undo needs the project's own folder")
	})
	withCheckpoints(t, "of a command that changes the branch", func(w *world, p tree) {
		p.git("branch", "idea")
		p.write("main.go", "an hour's work")
		for _, command := range []string{"git checkout -f idea", "git switch -c new && rm -rf data", "rm -rf data && git checkout idea"} {
			p.shell(command)
			w.next("Cannot be undone: it changes the branch")
		}
		for _, command := range []string{"git checkout -f", "git checkout -f main", "git checkout idea -- main.go"} {
			p.shell(command)
			w.next(command, "Can be undone")
		}
	})
	withCheckpoints(t, "once the turn has changed the branch", func(w *world, p tree) {
		p.prompt()
		p.does("git switch -c idea", func() { p.git("switch", "-qc", "idea") })
		p.shell("rm -rf data")
		w.next("rm -rf data", "Cannot be undone: the turn began on main, and the project is now on idea")
	})
}

func TestUndoNamesARepositoryThatWasReplaced(t *testing.T) {
	for command, left := range map[string]bool{"rm -rf lib && git init lib": true, "rm -rf lib # fails": false} {
		withCheckpoints(t, command, func(w *world, p tree) {
			p.git("init", "-q", "lib")
			p.apart()
			p.turn(command, func() {
				if p.write("a", "agent"); left {
					must(w.t, os.RemoveAll(p.at("lib")))
					p.git("init", "-q", "lib")
				}
			}).press("Undo")
			list := w.next("Undo the turn")
			w.equal("the history is named", hasAll(list.text, []string{"lib/.git/ — something else is in its place"}), left)
		})
	}
}

func TestAReadingCallIsNoTimeOfTheAgents(t *testing.T) {
	for _, tool := range []string{"read", "task"} {
		withCheckpoints(t, tool, func(w *world, p tree) {
			p.prompt()
			p.tool("c", tool, "running")
			r := p.request(state.Request{Kind: state.KindOutside, Command: "external_directory /srv", Targets: []string{"/srv"}, Call: "c"})
			w.keyboard(r, state.Once)
			r.ends(state.Once)
			p.mine("main.go", "mine")
			p.tool("c", tool, "completed")
			p.mine("notes.md", "mine")
			p.does("./gen", func() { p.write("a", "agent") })
			p.undone()
			p.holds("main.go", "mine")
			p.holds("notes.md", "mine")
			p.holds("a", "")
		})
	}
}
