package stake

import (
	"context"
	"os"
	"strings"
	"testing"
)

// loses checks a command's losses, each written as a sign and a path: - is removed, > overwritten,
// ! discarded and ~ moved. A question mark at the end says that the list is not whole.
func (w *world) loses(command, want string) {
	w.t.Helper()
	losses, whole := Losses(w.t.Context(), w.request(command), w.project)
	var got []string
	for _, loss := range losses {
		got = append(got, string("->!~"[loss.How])+strings.TrimPrefix(strings.TrimPrefix(loss.Path, w.project+"/"), w.home))
	}
	if !whole {
		got = append(got, "?")
	}
	if strings.Join(got, " ") != want {
		w.t.Errorf("%s\n got: %q\nwant: %q", command, strings.Join(got, " "), want)
	}
	if want != "" && want != "?" && !Worth(w.request(command), w.project) {
		w.t.Errorf("%s would not be looked at", command)
	}
}

func TestWhatFileCommandsLose(t *testing.T) {
	w := newWorld(t)
	w.files("build/x.o", "build/deep/y.o", "run.log", "src/old.log", "notes 笔记.md", "copy/src/b.go", "copy/a.txt", "../other/keep.txt")
	w.write("empty.log", "")
	w.write("package.json", `{"scripts": {"clean": "rm -rf build", "wipe": "rimraf run.log"}}`)
	w.write("Makefile", "OUT = build\nclean:\n\trm -rf $(OUT)/deep\n")
	w.write("tidy.sh", "#!/bin/sh\ncd \"$(dirname \"$0\")/src\"\nrm -f \"$1\"\n")
	w.must(os.Symlink("../other", w.path("link")))
	w.must(os.Symlink("a.txt", w.path("alias")))
	for _, c := range [][2]string{
		{"ls; cat a.txt; echo x >> a.txt; echo x > new.txt; echo x > /dev/null", ""},
		{"rm a.txt missing build", "-a.txt"},
		{"rm -rf build build/deep 'notes 笔记.md'", "-build -notes 笔记.md"},
		{"tmux new-session -d -s x 'cd src && rm b.go'", "-src/b.go"},
		{"tmux new -d -c /elsewhere 'rm -rf build'", "?"},
		{"rm --rec build", "-build"},
		{"rm *.log", "-empty.log -run.log"},
		{"cd src && sudo /bin/rm -- *.go", "-src/b.go -src/c.go"},
		{`d=build; for f in x.o deep; do rm -r "$d/$f"; done`, "-build/deep -build/x.o"},
		{"bash -c 'rm ~/other/keep.txt'", "-/other/keep.txt"},
		{"git stash && rm -f *.log", "-empty.log -run.log"},
		{"rm -rf link", "-link"},
		{"rm -rf link/", "-/other"},
		{"rm link/../other/keep.txt", "-/other/keep.txt"},
		{`rm -rf "$OUT" a.txt`, "-a.txt ?"},
		{`cd "$OUT" && rm a.txt`, "?"},
		{`t=$(mktemp -d); echo x > "$t/a"; rm -rf "$t"`, ""},
		{"rm a.txt; if", "?"},
		{"rsync -a --delete copy/ src/", "?"},

		{"echo x > a.txt; sort a.txt | tee run.log; sed -i s/a/b/ src/b.go", ">a.txt >run.log >src/b.go"},
		{"echo x > alias", ">a.txt"},
		{"cp a.txt b.txt; cp -n a.txt run.log; cp src run.log", ""},
		{"cp run.log alias", ">a.txt"},
		{"cp a.txt run.log copy", ">copy/a.txt"},
		{"cp -t copy a.txt", ">copy/a.txt"},
		{"cp -r src copy", ">copy/src/b.go"},
		{"cp -a copy/. .", ">a.txt >src/b.go"},
		{`cp "$FROM" a.txt`, ">a.txt ?"},
		{"mv run.log alias", ">alias ~run.log"},
		{"mv a.txt copy/", "~a.txt >copy/a.txt"},
		{"git mv -f a.txt src/b.go", "~a.txt >src/b.go"},
		{"mv build old && mv old older && rm -rf older", "-build"},
		{"mv build old && rm old/x.o", "~build -build/x.o"},

		{"find . -name '*.log'", ""},
		{"find . -name '*.log' -delete", "-empty.log -run.log -src/old.log"},
		{"find . -maxdepth 1 -iname '*.LOG' ! -empty -delete", "-run.log"},
		{`find build src \( -name '*.o' -o -path 'src/c*' \) -type f -delete`, "-build/deep/y.o -build/x.o -src/c.go"},
		{"find . -path ./src -prune -o -name '*.log' -exec rm {} +", "-empty.log -run.log"},
		{"find . -type d -name deep -print0 | xargs -0 rm -rf", "-build/deep"},
		{"find src -name '*.log' -mtime +7 -delete", "-src/old.log"},
		{"find -L . -name '*.txt' -delete", "?"},
		{"find src -name '*.log'; git ls-files | xargs rm", "?"},

		{"npm run clean && npm run wipe", "-build -run.log"},
		{"make clean", "-build/deep"},
		{"./tidy.sh old.log", "-src/old.log"},
	} {
		w.loses(c[0], c[1])
	}
}

func TestWhatGitLoses(t *testing.T) {
	w := newWorld(t)
	w.git("checkout", "-q", "-b", "other")
	w.commit("Add a plan", "plan.md")
	w.git("checkout", "-q", "main")
	w.write("a.txt", "edited")
	w.write("src/b.go", "staged")
	w.files("src/new.go")
	w.git("add", "src")
	w.files("plan.md", "line\nend 中\xff.txt", "drafts/one.md", "build/x.o", "nested/file")
	w.git("init", "-q", "nested")
	for _, c := range [][2]string{
		{"git status; git clean -n; git reset; git restore --staged .; git checkout -b new; git rm --cached a.txt", ""},
		{"git clean -f", "-line\nend 中\xff.txt -plan.md"},
		{"git clean -fd -e '*.txt'", "-drafts -plan.md"},
		{"git clean -fdX", "-build"},
		{"git clean -ffdx nested build", "-build -nested"},
		{"git -C src clean -fd ../drafts", "-drafts"},
		{"git clean -f --no-dry-run", "?"},
		{"git rm -rf src", "-src/b.go -src/c.go -src/new.go"},
		{"git reset --hard", "!a.txt !src/b.go !src/new.go"},
		{"cd src && git -c color.ui=never reset --hard other", "!a.txt >plan.md !src/b.go !src/new.go"},
		{"git checkout other", ""},
		{"git checkout -f other", "!a.txt >plan.md !src/b.go !src/new.go"},
		{"git switch --discard-changes main", "!a.txt !src/b.go !src/new.go"},
		{"git checkout .", "!a.txt"},
		{"git checkout -- src", ""},
		{"git checkout HEAD -- src", "!src/b.go"},
		{"git checkout other plan.md", ">plan.md"},
		{"git restore '*.txt'", "!a.txt"},
		{"cd src; git restore -SW .", "!src/b.go !src/new.go"},
		{"GIT_DIR=../other/.git git reset --hard", "?"},
		{"git --work-tree=.. reset --hard", "?"},
		{`git restore "$FILE"`, "?"},
	} {
		w.loses(c[0], c[1])
	}
}

func TestAListIsNotWholeWithoutGitOrTime(t *testing.T) {
	w := newWorld(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, whole := Losses(ctx, w.request("rm a.txt"), w.project); whole {
		t.Error("the list is whole though there was no time")
	}
	t.Setenv("PATH", t.TempDir())
	w.loses("rm a.txt", "-a.txt")
	w.loses("git reset --hard", "?")
}
