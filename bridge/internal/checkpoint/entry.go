package checkpoint

import (
	"crypto/sha256"
	"io/fs"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// A kind is what stands at a path. Kinds are stored, so their numbers never change.
type kind uint8

const (
	absent kind = iota
	file
	link
	folder
	// opaque is what is not looked into: what git ignores, a .git, a socket or a folder that cannot be read.
	opaque
)

// A mark is a note on an entry. Marks are stored too.
type mark uint8

const (
	// recent says that the file had only just changed, so a further change might leave its stamp the same.
	recent mark = 1 << iota
	// named says that a request named the path, or a folder above it.
	named
	// root is a path that was saved with all that is below it.
	root
	// foreign is a file that is older than the turn, and was moved to this path from outside the checkpoint.
	foreign
	// idle is a file that was last changed while the agent ran nothing.
	idle
	// undone says that undo has set out to take the change back, and that redo has not put it back.
	undone
)

// settleTime is the coarsest step of any disk's clock.
const settleTime = 2 * time.Second

// An entry is the state of one path, which is relative to the project.
type entry struct {
	path  string
	kind  kind
	marks mark
	// mode has the permissions, with the set-id and sticky bits.
	mode uint16
	stamp
	content
}

// A stamp tells that a file has not changed, with no need to read it.
type stamp struct {
	size, modified, changed int64
	inode                   uint64
}

// content is where a file's bytes, or a link's target, are kept. It is zero if they are not.
type content struct {
	sum    [sha256.Size]byte
	pack   packID
	offset int64
}

func entryOf(path string, stat *unix.Stat_t) entry {
	e := entry{path: path, mode: uint16(stat.Mode & 0o7777), stamp: stamp{stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), stat.Ino}}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		e.kind = file
	case unix.S_IFLNK:
		e.kind, e.mode = link, 0
	case unix.S_IFDIR:
		e.kind, e.stamp = folder, stamp{}
	default:
		return entry{path: path, kind: opaque}
	}
	return e
}

func (e *entry) has(m mark) bool { return e.marks&m != 0 }

func (e *entry) hasContent() bool { return e.kind == file || e.kind == link }

// restorable reports whether the store holds all that it takes to make the entry again.
func (e *entry) restorable() bool { return e.kind != opaque && (!e.hasContent() || e.pack != 0) }

// same reports whether two states of a path are equal, as far as that is known.
func (e *entry) same(other *entry) bool {
	switch {
	case e.kind != other.kind || e.mode != other.mode:
		return false
	case e.pack != 0 && other.pack != 0:
		return e.sum == other.sum
	default:
		return e.stamp == other.stamp
	}
}

func (e *entry) fileMode() fs.FileMode {
	mode := fs.FileMode(e.mode & 0o777)
	for bit, flag := range map[uint16]fs.FileMode{unix.S_ISUID: fs.ModeSetuid, unix.S_ISGID: fs.ModeSetgid, unix.S_ISVTX: fs.ModeSticky} {
		if e.mode&bit != 0 {
			mode |= flag
		}
	}
	return mode
}

// comparePaths puts a folder just before all that it holds, which is the order of a walk.
func comparePaths(a, b string) int {
	if a == b {
		return 0
	}
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i]:
		case a[i] == '/' || b[i] != '/' && a[i] < b[i]:
			return -1
		default:
			return 1
		}
	}
	return len(a) - len(b)
}

// A listing is entries in the order of comparePaths.
type listing []entry

func (l listing) find(path string) *entry {
	if i, found := slices.BinarySearchFunc(l, path, func(e entry, path string) int { return comparePaths(e.path, path) }); found {
		return &l[i]
	}
	return nil
}

// pairs calls visit for each path of either listing, with nil for the one that lacks it.
func pairs(a, b listing, visit func(a, b *entry)) {
	for len(a) > 0 || len(b) > 0 {
		order := len(b) - len(a)
		if len(a) > 0 && len(b) > 0 {
			order = comparePaths(a[0].path, b[0].path)
		}
		switch {
		case order < 0:
			visit(&a[0], nil)
			a = a[1:]
		case order > 0:
			visit(nil, &b[0])
			b = b[1:]
		default:
			visit(&a[0], &b[0])
			a, b = a[1:], b[1:]
		}
	}
}

// parent is the folder that holds a path. The project itself is the empty path.
func parent(path string) string { return path[:max(strings.LastIndexByte(path, '/'), 0)] }

func join(folder, name string) string {
	if folder == "" {
		return name
	}
	return folder + "/" + name
}

// within reports whether a path is a folder or lies below it.
func within(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (folder == "" || rest == "" || rest[0] == '/')
}

// repositoryOf is the .git that holds a path, or empty if none does.
func repositoryOf(path string) string {
	if i := strings.Index("/"+path+"/", "/.git/"); i >= 0 {
		return path[:i+len(".git")]
	}
	return ""
}
