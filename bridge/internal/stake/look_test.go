package stake

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

func (w *world) look(command string) Finding {
	return Look(w.t.Context(), w.request(command), Terms{Folder: w.project, Within: time.Minute})
}

// said has a stake's lines, with ! before a grave one and the items in brackets.
func said(stake state.Stake, lang string) string {
	var lines []string
	for _, line := range stake.Lines {
		text := line.Text.In(lang)
		if line.Grave {
			text = "!" + text
		}
		if len(line.Items) > 0 {
			text += " [" + strings.Join(line.Items, "|") + "]"
		}
		if line.More > 0 {
			text += fmt.Sprint("+", line.More)
		}
		lines = append(lines, text)
	}
	return strings.Join(lines, "\n")
}

func (w *world) says(cases ...[2]string) {
	w.t.Helper()
	for _, c := range cases {
		if got := said(w.look(c[0]).Stake, "en"); got != c[1] {
			w.t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func TestFilesAreCountedByHowGitStandsToThem(t *testing.T) {
	w := newWorld(t)
	w.commit("More", "hidden.txt", "[x].txt")
	w.git("update-index", "--assume-unchanged", "hidden.txt")
	w.files("build/x.o", "build/deep/y.o", "data/笔记\n1.md", "data/run.log", "../other/keep.txt", "vendor/lib/l.go", "x.txt")
	w.git("init", "-q", "vendor/lib")
	w.write("src/c.go", "an hour's work")
	w.must(os.Symlink("../other", w.path("link")))
	w.says(
		[2]string{"rm -rf build", "Removes 2 files (20 B): all ignored by git"},
		[2]string{"rm -rf build/deep", "Removes 1 file (10 B): ignored by git"},
		[2]string{"rm build/deep/y.o a.txt", "Removes 2 files (20 B): 1 ignored by git; 1 committed in git"},
		[2]string{"rm -rf data", "!Removes 2 files (20 B): 1 untracked, never seen by git; 1 ignored by git [data/笔记\n1.md]"},
		[2]string{"rm data/*.md", "!Removes 1 file (10 B): untracked, never seen by git [data/笔记\n1.md]"},
		[2]string{"rm -r src", "!Removes 2 files (24 B): 1 with uncommitted changes; 1 committed in git [src/c.go]"},
		[2]string{"rm hidden.txt", "!Removes 1 file (10 B): with uncommitted changes [hidden.txt]"},
		[2]string{"rm '[x].txt'", "Removes 1 file (10 B): committed in git"},
		[2]string{"rm -rf link", "!Removes 1 file (8 B): untracked, never seen by git [link]"},
		[2]string{"rm -rf link/", "!Removes 1 file (10 B): with no copy in git"},
		[2]string{"rm -rf vendor", "!Removes 1 file (10 B): with no copy in git; 1 Git repository with all its history"},
		[2]string{"rm -rf .git a.txt", "!Removes 1 file (10 B): with no copy in git; 1 Git repository with all its history"},
		[2]string{"rm -rf dist", "Removes no file: there is none there now"},
		[2]string{`rm -rf a.txt "$OUT"`, "Removes at least 1 file (10 B): committed in git\nSome of what it touches is known only when it runs"},
		[2]string{"mv a.txt x.txt", "!Overwrites 1 file (10 B): untracked, never seen by git [x.txt]"},
		[2]string{"cp x.txt a.txt", "Overwrites 1 file (10 B): committed in git"},
		[2]string{"mv a.txt new.txt", ""},
		[2]string{"git clean -fdX", "Removes 3 files (30 B): all ignored by git"},
		[2]string{"git reset --hard", "!Discards the uncommitted changes in 1 file [src/c.go]"},
		[2]string{"git checkout -- a.txt", "Discards nothing: there are no uncommitted changes"},
	)
	if got, want := said(w.look("rm -r src build").Stake, "zh"), "!将删除 4 个文件（44 B）：1 个有未提交的改动；2 个被 git 忽略；1 个已提交到 git [src/c.go]"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestCommitsAtStake(t *testing.T) {
	w := newWorld(t)
	w.git("init", "-q", "--bare", "../remote.git")
	w.git("remote", "add", "origin", "../remote.git")
	w.commit("Theirs")
	w.git("push", "-qu", "origin", "main")
	w.git("branch", "merged")
	w.git("reset", "-q", "--hard", "HEAD^")
	w.git("switch", "-qc", "idea")
	w.commit("An idea")
	w.git("switch", "-q", "main")
	w.commit("Fix the cart")
	w.commit("Add <b>tests</b>")
	w.write("a.txt", "half done")
	w.git("stash", "push", "-qm", "half")
	w.says(
		[2]string{"git push", "Pushes main to origin/main: 2 commits [Add <b>tests</b>|Fix the cart]"},
		[2]string{"git push --force", "Pushes main to origin/main: 2 commits [Add <b>tests</b>|Fix the cart]\n!Drops 1 commit from origin/main, as of the last fetch [Theirs]"},
		[2]string{"git push -u origin idea", "Pushes idea to the new branch origin/idea: 1 commit [An idea]"},
		[2]string{"git commit -am x && git push origin +merged:main",
			"Pushes merged to origin/main: 0 commits\nDrops no commit that only origin/main has, as of the last fetch"},
		[2]string{"git switch idea && git commit -am x && git push origin HEAD", "Pushes idea to the new branch origin/idea: 1 commit, and those that this command makes [An idea]"},
		[2]string{"git push origin :main", "!Drops 2 commits from origin/main, as of the last fetch [Theirs|Start]"},
		[2]string{"git branch -D idea merged", "!Loses 1 commit that only idea has [An idea]\nLoses no commit: those of merged are held elsewhere"},
		[2]string{"git reset --hard origin/main", "Discards nothing: there are no uncommitted changes\n!Loses 2 commits that only main has [Add <b>tests</b>|Fix the cart]"},
		[2]string{"git stash drop", "!Drops stash@{0} (On main: half), with changes in 1 file [a.txt]"},
		[2]string{"git push $REMOTE", "Some of what it touches is known only when it runs"},
	)
}

func TestTheScriptBehindAName(t *testing.T) {
	w := newWorld(t)
	w.files("build/x.o")
	w.write("package.json", `{"scripts": {"pretest": "tsc", "test": "vitest run", "clean": "rm -rf build"}}`)
	w.write("long.sh", "#!/bin/sh\n# Tidies up.\n"+strings.Repeat("echo step\n", 20)+"rm -rf build\n")
	w.write("Makefile", "check:\n\tgo vet ./...\n")
	w.says(
		[2]string{"npm run clean", "Removes 1 file (10 B): ignored by git\n!The script behind npm run clean (risk: high) [rm -rf build]"},
		[2]string{"./long.sh", "Removes 1 file (10 B): ignored by git\n!The script behind ./long.sh (risk: high) [rm -rf build]+20"},
		[2]string{"make check", "The script behind make check (risk: medium) [go vet ./...]"},
	)
	if got := w.look("npm run clean").Rating.Level; got != risk.High {
		t.Errorf("the script is rated %s", got)
	}
	if got := w.look("npm test").Scripts; len(got) != 2 {
		t.Errorf("the scripts are %v", got)
	}
}

func TestALookRunsNothingThatTheProjectNames(t *testing.T) {
	w := newWorld(t)
	w.write("../spy", "#!/bin/sh\necho ran >> "+w.home+"/ran\ncat\n")
	w.write(".gitattributes", "* filter=spy diff=spy\n")
	for _, key := range []string{"core.fsmonitor", "filter.spy.clean", "filter.spy.process", "diff.spy.textconv", "diff.external", "core.pager", "core.sshCommand"} {
		w.git("config", key, w.home+"/spy")
	}
	w.must(os.Symlink(w.home+"/spy", w.path(".git/hooks/post-index-change")))
	w.write("a.txt", "987654321\n")
	w.must(os.Chtimes(w.path("src/b.go"), time.Time{}, time.Now().Add(time.Hour)))
	index, err := os.ReadFile(w.path(".git/index"))
	w.must(err)
	for _, command := range []string{"rm -rf src a.txt", "git reset --hard", "git clean -fdx", "git checkout .", "git stash clear", "git push -f"} {
		w.look(command)
	}
	if _, err := os.Stat(w.home + "/ran"); err == nil {
		t.Error("the project's program ran")
	}
	if now, _ := os.ReadFile(w.path(".git/index")); string(now) != string(index) {
		t.Error("the index was written")
	}
}

func TestALookThatRunsOutOfTimeSaysSo(t *testing.T) {
	w := newWorld(t)
	w.files("build/x.o")
	ctx, timeIsUp := context.WithCancel(t.Context())
	hung := make(chan struct{})
	defer close(hung)
	found := Look(ctx, w.request("rm -rf build"), Terms{Folder: w.project, Within: time.Minute, Keeps: func(context.Context, []string) error {
		timeIsUp()
		<-hung
		return nil
	}})
	if !found.AtLeast || found.Undo != state.UndoIfFits || strings.Contains(said(found.Stake, "en"), "Removes 1") {
		t.Errorf("got %+v", found)
	}
}

func TestWhetherItCanBeUndone(t *testing.T) {
	w := newWorld(t)
	w.files("build/x.o", "huge.log")
	w.git("switch", "-qc", "idea")
	w.commit("An idea")
	w.git("switch", "-q", "main")
	keeps := func(_ context.Context, paths []string) error {
		if strings.Contains(strings.Join(paths, " "), "huge") {
			return errors.New("too large")
		}
		return nil
	}
	for command, want := range map[string]state.Undoable{
		"rm -rf build": state.UndoYes, "rm huge.log": state.UndoNo, `rm -rf build "$X"`: state.UndoNo, "git branch -D idea": state.UndoNo, "rm -rf dist": "",
	} {
		if got := Look(t.Context(), w.request(command), Terms{Folder: w.project, Within: time.Minute, Keeps: keeps}); got.Undo != want {
			t.Errorf("%s: got %q, want %q\n%s", command, got.Undo, want, said(got.Stake, "en"))
		}
	}
}

func TestWhenAStakeHasGrown(t *testing.T) {
	for _, c := range []struct {
		name, command string
		change        func(w *world)
		first, again  bool
	}{
		{"nothing", "rm -rf build src", func(*world) {}, false, false},
		{"a file less", "rm -rf build src", func(w *world) { w.must(os.Remove(w.path("src/b.go"))) }, false, false},
		{"a log that grows a little", "rm -rf build", func(w *world) { w.write("build/x.o", "123456789 ab") }, false, false},
		{"an ignored file more", "rm -rf build", func(w *world) { w.files("build/y.o") }, true, false},
		{"a new file in place of a committed one", "rm -rf src", func(w *world) { w.must(os.Rename(w.path("src/b.go"), w.path("src/d.go"))) }, true, true},
		{"an edit", "rm -rf src", func(w *world) { w.write("src/b.go", "work") }, true, true},
		{"a folder where there was none", "rm -rf data", func(w *world) { w.files("data/a.csv") }, true, true},
		{"uncommitted work", "git reset --hard", func(w *world) { w.write("a.txt", "work") }, true, true},
		{"a commit", "git branch -D idea", func(w *world) { w.git("switch", "-q", "idea"); w.commit("More"); w.git("switch", "-q", "main") }, true, true},
		{"another script", "./x.sh", func(w *world) { w.write("x.sh", "#!/bin/sh\necho b\n") }, true, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t)
			w.git("branch", "idea")
			w.files("build/x.o")
			w.write("x.sh", "#!/bin/sh\necho a\n")
			w.write(".git/info/exclude", "x.sh\n")
			shown := w.look(c.command).Stake
			c.change(w)
			now := w.look(c.command).Stake
			if first, again := Grown(shown, now, false), Grown(shown, now, true); first != c.first || again != c.again {
				t.Errorf("got %v at first and %v again, from\n%s\nto\n%s", first, again, said(shown, "en"), said(now, "en"))
			}
		})
	}
}
