package checkpoint

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kirohook/bridge/state"
)

// Git ignores the last two of these names.
var names = []string{"a", "a b", "a-b", "说明.md", "line\nend", "-rf", "out", "x.log"}

func isIgnored(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool { return name == "out" || name == "x.log" })
}

// A hand makes random changes to a project. may is asked just before each.
type hand struct {
	*desk
	t   *rapid.T
	may func(paths ...string) bool
}

// path is a name that exists or could. No link and no file is above it.
func (h hand) path() string {
	now := h.now()
	delete(now, ".gitignore")
	if len(now) > 0 && rapid.IntRange(0, 2).Draw(h.t, "existing") > 0 {
		return rapid.SampledFrom(slices.Sorted(maps.Keys(now))).Draw(h.t, "path")
	}
	folders := []string{""}
	for _, path := range slices.Sorted(maps.Keys(now)) {
		if now[path][0] == 'd' {
			folders = append(folders, path)
		}
	}
	return join(rapid.SampledFrom(folders).Draw(h.t, "folder"), rapid.SampledFrom(names).Draw(h.t, "name"))
}

func (h hand) change() {
	path := h.path()
	info, _ := os.Lstat(h.at(path))
	switch action := rapid.SampledFrom([]string{"write", "write", "write", "folder", "folder", "remove", "rename", "link", "mode"}).Draw(h.t, "action"); action {
	case "rename":
		if to := h.path(); info != nil && !within(to, path) && !within(path, to) && h.may(path, to) {
			h.remove(to)
			h.must(os.Rename(h.at(path), h.at(to)))
		}
	case "mode":
		if info != nil && info.Mode()&fs.ModeSymlink == 0 && h.may(path) {
			h.must(os.Chmod(h.at(path), rapid.SampledFrom([]fs.FileMode{0o700, 0o755, 0o775}).Draw(h.t, "mode")))
		}
	default:
		if !h.may(path) {
			return
		} else if info != nil && (action != "write" || !info.Mode().IsRegular()) {
			h.remove(path)
		}
		switch action {
		case "write":
			// Few lengths make it likely that a change leaves the size and the time as they were.
			h.write(path, string(rapid.SliceOfN(rapid.Byte(), 0, 2).Draw(h.t, "bytes")))
		case "folder":
			h.must(os.Mkdir(h.at(path), 0o750))
		case "link":
			h.must(os.Symlink(rapid.SampledFrom([]string{"a", "..", "nowhere", "../state"}).Draw(h.t, "target"), h.at(path)))
		}
	}
}

func (h hand) changes(least, most int) {
	for range rapid.IntRange(least, most).Draw(h.t, "changes") {
		h.change()
	}
}

// playTurn makes a random project and plays a random turn in it.
func playTurn(t *rapid.T, parent string) (r *run, person hand, before, after map[string]string) {
	folder, err := os.MkdirTemp(parent, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	isGit := rapid.Bool().Draw(t, "git")
	d := newDesk(t, folder, isGit)
	d.write(".gitignore", "out\n*.log\n")
	person = hand{d, t, func(...string) bool { return true }}
	if person.changes(4, 14); isGit {
		d.git("add", "-A")
	}
	if rapid.Bool().Draw(t, "an earlier turn") {
		d.begin().end()
		person.changes(0, 3)
	}
	before, r = d.now(), d.begin()
	// Requests name what they change. Changes that no request names come last, since a file
	// of unknown origin that is then removed would come back, and keep away from ignored files.
	hand{d, t, func(paths ...string) bool { d.must(r.approve(paths...)); return true }}.changes(0, 6)
	hand{d, t, func(paths ...string) bool {
		return !slices.ContainsFunc(slices.Concat(paths, slices.Collect(maps.Keys(d.now()))), func(path string) bool {
			return isIgnored(path) && slices.ContainsFunc(paths, func(top string) bool { return within(path, top) })
		})
	}}.changes(0, 4)
	r.end()
	return r, person, before, d.now()
}

func TestUndoAndRedoRestoreExactlyTheRightBytes(t *testing.T) {
	parent := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		r, person, before, after := playTurn(t, parent)
		r.undo()
		r.shows(before)
		r.redo()
		r.shows(after)

		person.changes(1, 4)
		own := r.now()
		files := r.restore(false)
		checkAround(t, after, before, own, r.now(), files)
		r.redo()
		// A folder that the person removed comes back around a restored file, and stays.
		for path, now := range r.now() {
			if own[path] == "" && now[0] == 'd' {
				own[path] = now
			}
		}
		r.shows(own)
	})
}

// checkAround checks an undo that found the person's own changes on top of the turn's.
func checkAround(t *rapid.T, after, before, own, got map[string]string, files state.UndoFiles) {
	isFile := func(state string) bool { return state != "" && state[0] != 'd' }
	isNamed := func(path string) bool {
		return slices.ContainsFunc(files.LeftAlone, func(file state.UndoFile) bool { return within(strings.TrimSuffix(file.Path, "/"), path) })
	}
	// inTheWay reports whether something of the person's stands above a path or below it.
	inTheWay := func(path string) bool {
		for other := range own {
			if other != path && own[other] != after[other] && (within(other, path) || within(path, other) && isFile(own[other])) {
				return true
			}
		}
		return false
	}
	for _, picture := range []map[string]string{after, before, own, got} {
		for _, path := range slices.Sorted(maps.Keys(picture)) {
			want, mustName := before[path], false
			switch {
			case !isFile(before[path]) && !isFile(after[path]) && !isFile(own[path]) && !isFile(got[path]):
				continue
			case before[path] == after[path] || own[path] == before[path]:
				want = own[path]
			case own[path] != after[path] || inTheWay(path):
				want, mustName = own[path], isFile(before[path]) || isFile(own[path])
			}
			if got[path] != want && (isFile(want) || isFile(got[path])) {
				t.Fatalf("%q is %q, want %q. It was %q before the turn, %q after it, and then %q", path, got[path], want, before[path], after[path], own[path])
			} else if mustName && !isNamed(path) {
				t.Fatalf("%q was left alone and is not named in %+v", path, files)
			}
		}
	}
}

// A countdown is a context that ends after some checks, which a restore makes before each step.
type countdown struct {
	context.Context
	left *int
}

func (c countdown) Err() error {
	if *c.left--; *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func (countdown) Value(any) any { return nil }

func TestARestoreThatIsCutShortLosesNothing(t *testing.T) {
	parent := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		r, _, before, after := playTurn(t, parent)
		changes, err := r.project(r.tree).readChanges(r.ID)
		r.must(err)
		for range 2 {
			steps := rapid.IntRange(len(changes), 4*len(changes)).Draw(t, "steps")
			_, _, _ = r.Restore(countdown{t.Context(), &steps}, r.wish(rapid.Bool().Draw(t, "cut a redo")), 0)
			r.Store = New(r.root)
		}
		if rapid.Bool().Draw(t, "go back") {
			r.redo()
			r.shows(after)
		}
		r.undo()
		r.shows(before)
	})
}

func TestAnyManifestIsReadBackOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOf(rapid.Custom(func(t *rapid.T) entry {
			e := entry{path: string(rapid.SliceOf(rapid.Byte()).Draw(t, "path")), kind: kind(rapid.IntRange(0, 4).Draw(t, "kind")), marks: undone, mode: 0o4755}
			e.stamp = stamp{1, rapid.Int64().Draw(t, "time"), 3, rapid.Uint64().Draw(t, "inode")}
			e.content = content{[32]byte{31: 5}, 6, 7}
			return e
		})).Draw(t, "entries")
		data := encode(entries)
		if read, err := decode(data); err != nil || !slices.Equal(read, entries) {
			t.Fatalf("read %v, %v", read, err)
		}
		at := rapid.IntRange(0, len(data)-1).Draw(t, "damage")
		data[at]++
		for _, damaged := range [][]byte{data, data[:at]} {
			if _, err := decode(damaged); err == nil {
				t.Fatalf("damage at %d was not noticed", at)
			}
		}
	})
}
