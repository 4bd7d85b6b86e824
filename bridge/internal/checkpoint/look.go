package checkpoint

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// A looker tells what stands at single paths now. It follows no link, and takes a
// name only as it is spelt, even on a disk that ignores letter case.
type looker struct {
	project
	// names has the sorted names in each folder that was looked at. It is nil for what is no folder.
	names map[string][]string
}

func (p project) looker() looker { return looker{p, map[string][]string{}} }

func (l looker) list(path string) []string {
	names, known := l.names[path]
	if !known && (path == "" || l.look(path).kind == folder) {
		if dir, err := os.Open(l.inTree(path)); err == nil {
			names, _ = dir.Readdirnames(-1)
			dir.Close()
			slices.Sort(names)
		}
	}
	l.names[path] = names
	return names
}

func (l looker) look(path string) entry {
	if _, found := slices.BinarySearch(l.list(parent(path)), path[strings.LastIndexByte(path, '/')+1:]); !found {
		return entry{path: path}
	}
	return l.lstat(path)
}

// lstat is the entry at a path whose parents are known to be folders.
func (p project) lstat(path string) entry {
	var stat unix.Stat_t
	switch err := unix.Lstat(p.inTree(path), &stat); err {
	case nil:
		return entryOf(path, &stat)
	case unix.ENOENT, unix.ENOTDIR:
		return entry{path: path}
	}
	return entry{path: path, kind: opaque}
}

// spell gives a path as the disk spells it, where a Mac also finds it in another case or another form of its accents.
func (l looker) spell(path string) string {
	if path == "" {
		return path
	}
	above := l.spell(parent(path))
	path = join(above, path[strings.LastIndexByte(path, '/')+1:])
	if l.look(path).kind != absent {
		return path
	}
	if wanted, err := os.Lstat(l.inTree(path)); err == nil {
		for _, name := range l.list(above) {
			if other, err := os.Lstat(l.inTree(join(above, name))); err == nil && os.SameFile(wanted, other) {
				return join(above, name)
			}
		}
	}
	return path
}
