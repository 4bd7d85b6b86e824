package checkpoint

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"
)

var errTooMany = errors.New("too many files")

// A walker lists the files below a path, several folders at a time. It follows no link.
type walker struct {
	project
	// ignoring leaves out what git ignores, except the paths that kept lists.
	ignoring bool
	kept     listing
	// repositories has the .git of each nested repository listed too.
	repositories bool
	most         int

	ctx   context.Context
	group *errgroup.Group
	count atomic.Int64
}

// A branch is the entries of one folder, with the branches of those that are folders.
type branch struct {
	entries []entry
	below   []*branch
	closed  bool
}

// walk lists a path and all that is below it. The project itself gets no entry.
func (w *walker) walk(ctx context.Context, top entry) (listing, error) {
	if top.kind != folder {
		return listing{top}, nil
	}
	w.group, w.ctx = errgroup.WithContext(ctx)
	w.group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	trunk := &branch{entries: []entry{top}, below: []*branch{{}}}
	w.count.Store(0)
	w.group.Go(func() error { return w.visit(top.path, trunk.below[0], nil) })
	if err := w.group.Wait(); err != nil {
		return nil, err
	}
	if top.path == "" {
		trunk = trunk.below[0]
	}
	return trunk.flatten(make(listing, 0, w.count.Load()+1)), nil
}

func (b *branch) flatten(all listing) listing {
	below := b.below
	for i := range b.entries {
		if all = append(all, b.entries[i]); b.entries[i].kind != folder {
			continue
		}
		if below[0].closed {
			all[len(all)-1] = entry{path: b.entries[i].path, kind: opaque}
		}
		all, below = below[0].flatten(all), below[1:]
	}
	return all
}

func (w *walker) visit(path string, b *branch, ignored map[string]bool) error {
	if w.ctx.Err() != nil {
		return context.Cause(w.ctx)
	}
	ignored, err := w.list(path, b, ignored)
	if path != "" && isOutOfReach(err) {
		*b = branch{closed: true}
		return nil
	} else if err != nil {
		return err
	}
	for i := range b.entries {
		if e := &b.entries[i]; e.kind == folder {
			next := &branch{}
			b.below = append(b.below, next)
			if !w.group.TryGo(func() error { return w.visit(e.path, next, ignored) }) {
				if err := w.visit(e.path, next, ignored); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// list reads one folder, and returns what is ignored below it.
func (w *walker) list(path string, b *branch, ignored map[string]bool) (map[string]bool, error) {
	name := w.inTree(path)
	fd, err := unix.Open(name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	dir := os.NewFile(uintptr(fd), name)
	defer dir.Close()
	names, err := dir.Readdirnames(w.most + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if w.count.Add(int64(len(names))) > int64(w.most) {
		return nil, errTooMany
	}
	slices.Sort(names)
	if _, nested := slices.BinarySearch(names, ".git"); w.ignoring && (path == "" || nested && isRepository(name)) {
		// If git cannot read a nested repository, all of its files are recorded.
		if ignored, err = w.ignored(w.ctx, path); err != nil && path == "" {
			return nil, err
		}
	}
	b.entries = make([]entry, 0, len(names))
	for _, name := range names {
		var stat unix.Stat_t
		if err := unix.Fstatat(fd, name, &stat, unix.AT_SYMLINK_NOFOLLOW); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, &fs.PathError{Op: "lstat", Path: w.inTree(join(path, name)), Err: err}
		}
		e := entryOf(join(path, name), &stat)
		if name == ".git" && (path == "" || !w.repositories) || e.kind == folder && w.inTree(e.path) == w.own || ignored[e.path] && !w.keeps(e.path) {
			e.kind, e.mode = opaque, 0
		}
		b.entries = append(b.entries, e)
	}
	return ignored, nil
}

func (w *walker) keeps(path string) bool {
	e := w.kept.find(path)
	return e != nil && e.kind != opaque
}

// isOutOfReach reports whether a path may not be read, or has changed while it was being read.
func isOutOfReach(err error) bool {
	return slices.ContainsFunc([]error{fs.ErrPermission, fs.ErrNotExist, syscall.ENOTDIR, syscall.ELOOP, syscall.ENAMETOOLONG},
		func(cause error) bool { return errors.Is(err, cause) })
}
