package checkpoint

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"kirohook/bridge/state"
)

// story plays in a Git project with a committed file, an ignored folder and an ignored file.
func story(t *testing.T, name string, play func(*desk)) {
	t.Run(name, func(t *testing.T) {
		d := newDesk(t, t.TempDir(), true)
		d.write("main.go", "package main", ".gitignore", "data/\n.env\n", "data/a.csv", "1,2", "data/raw/b.csv", "3,4", ".env", "KEY=1")
		d.commit()
		play(d)
	})
}

// tick waits until the disk's clock has moved on.
func (d *desk) tick() {
	p := d.project(d.tree)
	d.must(os.MkdirAll(p.folder, 0o700))
	for first, _ := p.diskTime(); ; time.Sleep(time.Millisecond) {
		if now, err := p.diskTime(); err != nil || now.After(first) {
			return
		}
	}
}

func (d *desk) packs() []string {
	names, err := filepath.Glob(filepath.Join(d.root, "*", "*"+packSuffix))
	d.must(err)
	return names
}

func TestWhatATurnChanged(t *testing.T) {
	story(t, "is listed, with a folder only if it is empty", func(d *desk) {
		r := d.begin()
		d.write("main.go", "broken", "new/deep/file", "x")
		d.must(os.Mkdir(d.at("empty"), 0o755))
		r.end()
		want := []state.UndoFile{{Path: "empty/", Removed: true}, {Path: "main.go"}, {Path: "new/deep/file", Removed: true}}
		if files := r.undo(); !slices.Equal(files.Files, want) || files.Written != 1 || files.Removed != 2 {
			d.t.Fatalf("got %+v", files)
		}
		if files := r.undo(); files.Count() != 0 || !files.Undone {
			d.t.Fatalf("a second undo gave %+v", files)
		}
	})
	story(t, "a yes counts only for the list that was shown", func(d *desk) {
		r := d.begin()
		d.write("main.go", "agent", "b", "agent")
		r.end()
		d.write("b", "mine")
		shown, err := d.Plan(d.t.Context(), r.wish(false))
		d.must(err)
		d.write("b", "agent")
		if files, done, err := d.Restore(d.t.Context(), r.wish(false), shown.Seal); done || err != nil || files.Count() != 2 {
			d.t.Fatalf("got %+v, %v, %v", files, done, err)
		}
		d.holds("main.go", "agent")
	})
	story(t, "a change while the agent ran nothing is the person's", func(d *desk) {
		d.write("src/a.go", "a")
		d.tick()
		r := d.begin()
		d.write("b", "agent")
		d.must(os.Rename(d.at("src"), d.at("lib")))
		r.ending.Active = []state.Span{{To: Now()}}
		for d.write("main.go", "mine"); r.ending.Active[0].Holds(time.Unix(0, d.project(r.Project).lstat("main.go").changed)); {
			d.write("main.go", "mine")
		}
		r.end()
		r.undo("main.go: changed while the agent ran nothing")
		d.holds("src/a.go", "a")
	})
	story(t, "a plugin's own state is no part of the turn, and its plans are", func(d *desk) {
		r := d.begin()
		d.write(".omo/run-continuation/a.json", "{}", ".omo/plans/cart.md", "a plan")
		r.end()
		if files := r.restore(false); files.Count() != 1 || files.Left != 0 || files.Files[0].Path != ".omo/plans/cart.md" {
			d.t.Fatalf("got %+v", files)
		}
		d.holds(".omo/run-continuation/a.json", "{}")
	})
	story(t, "a file that was moved in from elsewhere stays", func(d *desk) {
		d.write("../thesis.pdf", "the only copy")
		if _, known := born(d.at("../thesis.pdf")); !known {
			d.t.(*testing.T).Skip("this disk does not record when a file was made")
		}
		d.tick()
		r := d.begin()
		d.must(os.Rename(d.at("../thesis.pdf"), d.at("thesis.pdf")))
		d.must(os.Rename(d.at("main.go"), d.at("other.go")))
		r.end()
		r.undo("thesis.pdf: moved here from elsewhere")
		d.holds("main.go", "package main")
	})
	story(t, "a file that came during the turn and was removed comes back", func(d *desk) {
		r := d.begin()
		d.write("notes/mine.md", "the only copy")
		d.must(r.approve("notes"))
		d.remove("notes")
		r.end()
		r.undo()
		d.holds("notes/mine.md", "the only copy")
	})
	story(t, "nothing is written through a link that has taken a folder's place", func(d *desk) {
		d.write("src/a.go", "a", "src/b.go", "b", "../outside/keep", "")
		r := d.begin()
		d.remove("src/a.go")
		r.end()
		d.remove("src")
		d.must(os.Symlink("../outside", d.at("src")))
		r.undo("src/a.go: something else is in its place")
	})
	story(t, "what a crash left behind is removed", func(d *desk) {
		before, r := d.now(), d.begin()
		d.write("main.go", "agent", "new/file", "agent")
		r.end()
		d.write(temporaryName, "pack", "new/"+temporaryName, "")
		r.undo()
		d.shows(before)
	})
}

func TestIgnoredFiles(t *testing.T) {
	story(t, "are saved before a request removes them, and what replaced them goes", func(d *desk) {
		d.must(os.Chmod(d.at("data/raw"), 0o500))
		before, r := d.now(), d.begin()
		d.must(r.approve("data"))
		d.must(os.Chmod(d.at("data/raw"), 0o700))
		d.remove("data")
		d.write("data/built", "new")
		r.end()
		r.undo()
		d.shows(before)
		d.must(os.Chmod(d.at("data/raw"), 0o700))
	})
	story(t, "are named if they went unsaved", func(d *desk) {
		r := d.begin()
		d.remove("data")
		d.write(".env", "KEY=22")
		r.end()
		r.undo(".env: ignored or too large, and not saved", "data/: ignored or too large, and not saved")
	})
	story(t, "are not taken for new when the turn stops ignoring them", func(d *desk) {
		before, r := d.now(), d.begin()
		d.write(".gitignore", "main.go\n")
		r.end()
		r.undo()
		d.shows(before)
	})
	story(t, "a file that the turn came to ignore is still restored", func(d *desk) {
		d.write("notes/a", "mine")
		before, r := d.now(), d.begin()
		d.write(".gitignore", "notes\n", "notes/a", "agent", "notes/b", "agent")
		r.end()
		r.undo()
		d.shows(before)
	})
	story(t, "stay, with their folder, if the turn only added them", func(d *desk) {
		r := d.begin()
		d.write("app/x.py", "x", "app/.env", "KEY=2")
		r.end()
		r.undo()
		d.holds("app/.env", "KEY=2")
		d.holds("app/x.py", "")
	})
	story(t, "are saved up to the limits", func(d *desk) {
		r := d.begin()
		d.Limits.SavedFiles = 1
		d.refused(r.approve(".env", "data"), "over 1 files")
		d.Limits.SavedFiles, d.Limits.SavedBytes = 10, 5
		d.refused(r.approve("data"), "would have to be saved")
		d.must(r.approve("main.go")) // The checkpoint holds it already.
		d.refused(r.approve(".git/index"), "never touches")
		d.refused(r.approve("../elsewhere"), "outside the project")
		d.remove(".env")
		r.end()
		r.undo()
		d.holds(".env", "KEY=1")
	})
	story(t, "a file over the limit is named, and never removed", func(d *desk) {
		d.Limits.FileBytes = 20
		d.write("old.bin", strings.Repeat("o", 21))
		r := d.begin()
		d.refused(r.approve("old.bin"), "old.bin is over")
		d.must(os.Rename(d.at("old.bin"), d.at("new.bin")))
		r.end()
		r.undo("new.bin: ignored or too large, and not saved", "old.bin: ignored or too large, and not saved")
	})
}

func TestGitIsLeftAlone(t *testing.T) {
	story(t, "nothing in .git changes, and no program of the project's runs", func(d *desk) {
		trap := "touch " + filepath.Dir(d.tree) + "/ran; cat"
		d.write(".gitattributes", "* filter=trap text eol=crlf\n")
		for _, key := range []string{"core.fsmonitor", "filter.trap.clean", "filter.trap.smudge"} {
			d.git("config", key, trap)
		}
		repository, r := d.picture(d.at(".git"), true), d.begin()
		d.refused(r.approve("."), "project's own folder")
		d.write("main.go", "agent\n")
		r.end()
		r.undo()
		r.redo()
		d.holds("main.go", "agent\n")
		if _, err := os.Stat(d.at("../ran")); err == nil || !maps.Equal(repository, d.picture(d.at(".git"), true)) {
			d.t.Fatalf("a program ran (%v), or .git has changed", err == nil)
		}
	})
	story(t, "a commit stays, and the files go back", func(d *desk) {
		r := d.begin()
		d.write("main.go", "agent")
		d.commit()
		r.end()
		r.undo()
		d.holds("main.go", "package main")
	})
	story(t, "another branch refuses", func(d *desk) {
		r := d.begin()
		d.write("main.go", "agent")
		r.end()
		for _, to := range []string{"-cother", "--detach"} {
			d.git("switch", "-q", to)
			_, _, err := d.Restore(d.t.Context(), r.wish(false), 0)
			d.refused(err, "began on main")
		}
		d.git("switch", "-q", "main")
		r.undo()
		d.holds("main.go", "package main")
	})
	story(t, "a linked worktree is a project of its own", func(d *desk) {
		d.git("worktree", "add", "-q", "-b", "side", "../side")
		d.tree = d.at("../side")
		r := d.begin()
		d.remove("main.go")
		r.end()
		if r.undo(); r.ending.Start.Branch != "side" {
			d.t.Fatalf("the branch is %q", r.ending.Start.Branch)
		}
		d.holds("main.go", "package main")
	})
}

func TestNestedRepositories(t *testing.T) {
	nest := func(d *desk) {
		d.write("lib/lib.go", "package lib", "lib/.gitignore", "cache\n", "lib/cache/x", "x")
		d.git("-C", "lib", "init", "-q")
		d.git("-C", "lib", "add", "-A")
		d.git("-C", "lib", "commit", "-qm", "First")
	}
	story(t, "their files are restored and their commits stay", func(d *desk) {
		nest(d)
		d.commit()
		r := d.begin()
		d.must(r.approve("lib"))
		d.write("lib/lib.go", "agent")
		d.git("-C", "lib", "commit", "-qam", "Second")
		history := d.picture(d.at("lib/.git"), true)
		r.end()
		if r.undo(); !maps.Equal(history, d.picture(d.at("lib/.git"), true)) {
			d.t.Fatalf("lib/.git has changed")
		}
		d.holds("lib/lib.go", "package lib")
	})
	story(t, "one that was removed comes back whole, and redo spares its later commits", func(d *desk) {
		nest(d)
		before, r := d.now(), d.begin()
		d.must(r.approve("lib"))
		d.remove("lib")
		after := d.now()
		r.end()
		r.undo()
		d.shows(before)
		r.redo()
		d.shows(after)
		r.undo()
		d.git("-C", "lib", "commit", "-q", "--allow-empty", "-m", "Mine")
		history := d.picture(d.at("lib/.git"), true)
		if r.restore(true); !maps.Equal(history, d.picture(d.at("lib/.git"), true)) {
			d.t.Fatalf("lib/.git has changed")
		}
	})
}

func TestTwoSessionsAtOnce(t *testing.T) {
	story(t, "each takes back only what is surely its own", func(d *desk) {
		a := d.begin()
		d.write("early", "a")
		b := d.begin()
		a.beside, b.beside = []string{b.ID}, []string{a.ID}
		d.must(a.approve("of a", "main.go"))
		d.must(b.approve("of b", "main.go"))
		d.write("of a", "a", "of b", "b", "main.go", "both", "unnamed", "either")
		a.end()
		b.end()
		const why = ": another session may have changed it"
		if files := a.undo("main.go"+why, "of b"+why, "unnamed"+why); files.Removed != 2 {
			d.t.Fatalf("got %+v", files)
		}
		d.holds("of b", "b")
	})
}

func TestNoCheckpoint(t *testing.T) {
	for cause, spoil := range map[string]func(*desk){
		"over 3 files":         func(d *desk) { d.Limits.ProjectFiles = 3 },
		"take up over":         func(d *desk) { d.Limits.ProjectBytes = 10 },
		"the disk is full":     func(d *desk) { d.Limits.SpareBytes = 1 << 60 },
		"git is not installed": func(d *desk) { d.t.(*testing.T).Setenv("PATH", d.tree) },
		"git failed":           func(d *desk) { d.write(".git/index", "rubbish") },
		"cannot be written":    func(d *desk) { d.must(os.WriteFile(d.root, nil, 0o600)) },
	} {
		story(t, cause, func(d *desk) {
			spoil(d)
			r, err := d.tryBegin()
			if d.refused(err, cause); len(d.packs()) > 0 {
				d.t.Fatalf("a pack was left behind")
			}
			if _, err := d.Plan(d.t.Context(), r.wish(false)); err == nil {
				d.t.Fatalf("there is a plan")
			}
		})
	}
}

func TestTheStore(t *testing.T) {
	story(t, "a pipe does not block, and the store is never in a checkpoint", func(d *desk) {
		d.must(os.Mkdir(d.at("state"), 0o700))
		d.must(syscall.Mkfifo(d.at("pipe"), 0o600))
		d.Store = New(d.at("state/checkpoints"))
		r := d.begin()
		d.must(r.approve("pipe"))
		d.write("state/kirohook.db", "x")
		r.end()
		if files := r.undo(); files.Count() != 0 {
			d.t.Fatalf("got %+v", files)
		}
	})
	story(t, "only its owner can read it, and it holds an unchanged file once", func(d *desk) {
		d.begin().end()
		d.begin().end()
		for path, what := range d.picture(d.root, true) {
			if !strings.HasPrefix(what[4:], "------") {
				d.t.Fatalf("%s is %.10s", path, what)
			}
		}
		if len(d.packs()) != 1 {
			d.t.Fatalf("the packs are %q", d.packs())
		}
	})
	story(t, "a damaged copy overwrites nothing", func(d *desk) {
		r := d.begin()
		d.write("main.go", "agent")
		r.end()
		after := d.now()
		for _, pack := range d.packs() {
			whole, err := os.ReadFile(pack)
			d.must(err)
			d.must(os.Truncate(pack, 1))
			r.undo("main.go: its checkpoint is damaged")
			d.shows(after)
			d.must(os.WriteFile(pack, whole, 0o600))
		}
	})
	story(t, "lost packs are made again", func(d *desk) {
		d.begin()
		d.must(os.Remove(d.packs()[0]))
		r := d.begin()
		d.remove("main.go")
		r.end()
		r.undo()
		d.holds("main.go", "package main")
	})
}

func TestPruning(t *testing.T) {
	// turns plays four turns a day apart, each of which writes 10,000 bytes.
	turns := func(d *desk) (runs []*run) {
		for day := range 4 {
			r := d.begin()
			d.write(fmt.Sprint("day", day), strings.Repeat("x", 10_000))
			d.remove(fmt.Sprint("day", day-1))
			r.end()
			then := time.Now().AddDate(0, 0, day-4)
			d.must(os.Chtimes(d.project(d.tree).stored(r.ID+turnSuffix), then, then))
			runs = append(runs, r)
		}
		return runs
	}
	for name, limit := range map[string]func(*Limits){
		"by age":  func(l *Limits) { l.Age = 60 * time.Hour },
		"by size": func(l *Limits) { l.StoreBytes = 35_000 },
	} {
		story(t, name, func(d *desk) {
			runs := turns(d)
			limit(&d.Limits)
			d.must(d.Prune(nil))
			runs[3].undo()
			runs[2].undo()
			d.holds("day1", strings.Repeat("x", 10_000))
			_, err := d.Plan(d.t.Context(), runs[1].wish(false))
			if d.refused(err, "no longer kept"); len(d.packs()) != 4 {
				d.t.Fatalf("the packs are %q, want the project's and three days'", d.packs())
			}
		})
	}
	story(t, "a running turn keeps its checkpoint, and in the end nothing is left", func(d *desk) {
		r := d.begin()
		d.Limits.StoreBytes = 1
		d.must(d.Prune([]string{r.ID}))
		d.remove("main.go")
		r.end()
		r.undo()
		d.holds("main.go", "package main")
		if d.must(d.Prune(nil)); len(d.picture(d.root, true)) > 0 {
			d.t.Fatalf("the store holds %q", d.picture(d.root, true))
		}
	})
}
