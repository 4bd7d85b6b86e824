package checkpoint

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/state"
)

// tester is what both testing and rapid give a test.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

// A desk is a project and a store on the real disk.
type desk struct {
	*Store
	t    tester
	tree string
	// serial numbers the turns and the requests.
	serial int
}

// A run is one turn at a desk.
type run struct {
	*desk
	Turn
	ending Ending
	beside []string
}

func newDesk(t tester, folder string, isGit bool) *desk {
	d := &desk{t: t}
	folder, err := filepath.EvalSymlinks(folder)
	d.must(err)
	d.tree = filepath.Join(folder, "my 商店")
	d.must(os.Mkdir(d.tree, 0o755))
	d.must(os.Mkdir(filepath.Join(folder, "state"), 0o700))
	if d.Store = New(filepath.Join(folder, "state", "checkpoints")); isGit {
		d.git("init", "-q", "-b", "main")
	}
	return d
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatalf("%v", err)
	}
}

func (d *desk) refused(err error, cause string) {
	d.t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		d.t.Fatalf("the error is %v, want one with %q", err, cause)
	}
}

func (d *desk) git(args ...string) {
	d.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "gc.auto=0"}, args...)...)
	cmd.Dir, cmd.Env = d.tree, append(os.Environ(), "GIT_CONFIG_GLOBAL=/dev/null")
	if out, err := cmd.CombinedOutput(); err != nil {
		d.t.Fatalf("git %q: %v\n%s", args, err, out)
	}
}

func (d *desk) commit() { d.git("add", "-A"); d.git("commit", "-q", "-m", "Work") }

func (d *desk) at(path string) string { return filepath.Join(d.tree, path) }

// write takes pairs of a path and its text.
func (d *desk) write(pairs ...string) {
	d.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		d.must(os.MkdirAll(filepath.Dir(d.at(pair[0])), 0o755))
		d.must(os.WriteFile(d.at(pair[0]), []byte(pair[1]), 0o644))
	}
}

func (d *desk) remove(path string) { d.t.Helper(); d.must(os.RemoveAll(d.at(path))) }

// picture describes all below a folder, with modes and bytes, and shares no code with the store.
func (d *desk) picture(folder string, withGit bool) map[string]string {
	d.t.Helper()
	all := map[string]string{}
	d.must(filepath.Walk(folder, func(name string, info fs.FileInfo, err error) error {
		path, _ := filepath.Rel(folder, name)
		switch {
		case err != nil || path == ".":
		case path == ".git" && !withGit:
			return fs.SkipDir
		case info.IsDir():
			all[path] = info.Mode().String()
		case info.Mode().IsRegular():
			var data []byte
			data, err = os.ReadFile(name)
			all[path] = info.Mode().String() + " " + string(data)
		default:
			target, _ := os.Readlink(name)
			all[path] = "link " + target
		}
		return err
	}))
	return all
}

func (d *desk) now() map[string]string { d.t.Helper(); return d.picture(d.tree, false) }

func (d *desk) shows(want map[string]string) {
	d.t.Helper()
	got := d.now()
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
		if got[path] != want[path] {
			d.t.Fatalf("%q is %.80q, want %.80q", path, got[path], want[path])
		}
	}
}

func (d *desk) holds(path, want string) {
	d.t.Helper()
	if got, err := os.ReadFile(d.at(path)); string(got) != want {
		d.t.Fatalf("%q holds %q (%v), want %q", path, got, err, want)
	}
}

func (d *desk) tryBegin() (r *run, err error) {
	d.serial++
	r = &run{desk: d, Turn: Turn{fmt.Sprint("turn", d.serial), d.tree}}
	r.ending.Start, err = d.Begin(d.t.Context(), r.Turn)
	return r, err
}

func (d *desk) begin() *run {
	d.t.Helper()
	r, err := d.tryBegin()
	d.must(err)
	return r
}

// approve saves what a request names, and returns why some of it is not saved.
func (r *run) approve(paths ...string) error {
	r.t.Helper()
	r.serial++
	request := fmt.Sprint("request", r.serial)
	for i := range paths {
		paths[i] = r.at(paths[i])
	}
	foretold, err := r.Fits(r.t.Context(), r.tree, paths)
	r.must(err)
	unsaved, err := r.Save(r.t.Context(), r.Turn, request, paths)
	if r.must(err); fmt.Sprint(foretold) != fmt.Sprint(unsaved) {
		r.t.Fatalf("Fits said %v, and Save %v", foretold, unsaved)
	}
	r.ending.Requests = append(r.ending.Requests, request)
	return unsaved.First(paths)
}

func (r *run) end() {
	r.t.Helper()
	if r.ending.Active == nil {
		r.ending.Active = []state.Span{{To: Now()}}
	}
	r.must(r.End(r.t.Context(), r.Turn, r.ending))
}

func (r *run) wish(redo bool) Wish { return Wish{r.Turn, redo, r.ending.Start.Branch, r.beside} }

func (r *run) restore(redo bool) state.UndoFiles {
	r.t.Helper()
	planned, err := r.Plan(r.t.Context(), r.wish(redo))
	r.must(err)
	files, done, err := r.Restore(r.t.Context(), r.wish(redo), planned.Seal)
	if r.must(err); done != (planned.Count() > 0) {
		r.t.Fatalf("done is %v for the plan %+v", done, planned)
	}
	return files
}

// undo takes the turn back, and checks which files are left alone and why.
func (r *run) undo(left ...string) state.UndoFiles {
	r.t.Helper()
	return r.leaves(r.restore(false), left)
}

func (r *run) redo(left ...string) state.UndoFiles {
	r.t.Helper()
	return r.leaves(r.restore(true), left)
}

func (r *run) leaves(files state.UndoFiles, want []string) state.UndoFiles {
	r.t.Helper()
	var got []string
	for _, file := range files.LeftAlone {
		got = append(got, file.Path+": "+file.Left.English)
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("left alone: %q, want %q", got, want)
	}
	return files
}
