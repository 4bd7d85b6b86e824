package places

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	// maxLinks is Linux's limit. A Mac's is lower.
	maxLinks = 40
	maxPath  = 4096
)

// A Folder is a working folder.
type Folder struct {
	// Path is absolute, and may hold symlinks. It is empty if the folder is not known.
	Path string
	// Left says that the folder was reached by a way out of the project.
	Left bool
}

// A Place is where a path leads.
type Place struct {
	// Real has every symlink followed, dangling ones too. It is empty if the path leads nowhere that is known.
	Real string
	// Entry is like Real, except that the last name is not followed. It is what rm removes.
	Entry string
	// Written is the path made absolute and clean, with no symlink followed.
	Written string
	// Links are the symlinks on the way.
	Links []string
	// Left says that the way leads through the project and out of it.
	Left bool
	// Info is nil if nothing is there.
	Info fs.FileInfo
}

// IsDir reports whether a folder is there.
func (p Place) IsDir() bool { return p.Info != nil && p.Info.IsDir() }

// IsFile reports whether a regular file is there.
func (p Place) IsFile() bool { return p.Info != nil && p.Info.Mode().IsRegular() }

// Resolve follows a path name by name, as the kernel does, so that link/.. is
// the folder above the link's target.
func (m *Map) Resolve(from Folder, path string) Place {
	if filepath.IsAbs(path) {
		from.Left = false
	} else if path = from.Path + "/" + path; !filepath.IsAbs(from.Path) {
		return Place{}
	}
	if len(path) > maxPath || strings.ContainsRune(path, 0) {
		return Place{}
	}
	p := Place{Written: filepath.Clean(path)}
	at, entered := "/", from.Left
	for rest := path; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(strings.TrimLeft(rest, "/"), "/")
		next := m.spelling(filepath.Join(at, name))
		if next == "/proc" || next == "/dev" {
			// The links in these lead elsewhere for each process, so ours say nothing of the agent's.
			if p.Real = filepath.Join(next, rest); !Within(p.Real, next) || strings.Contains(rest, "..") {
				return Place{}
			}
			p.Entry = p.Real
			return p
		}
		if p.Entry == "" && strings.Trim(rest, "/") == "" {
			p.Entry = next
		}
		entered = entered || next == m.Project
		if info := m.lstat(next); info == nil || info.Mode()&fs.ModeSymlink == 0 {
			at = next
			continue
		}
		target, err := os.Readlink(next)
		if p.Links = append(p.Links, next); err != nil || len(p.Links) > maxLinks {
			return Place{}
		}
		if rest = target + "/" + rest; filepath.IsAbs(target) {
			at = "/"
		}
	}
	p.Real, p.Info, p.Left = at, m.lstat(at), entered && !Within(at, m.Project)
	return p
}

// spelling gives the project and the home folder their usual spelling on a disk that ignores letter case.
func (m *Map) spelling(path string) string {
	for _, known := range [...]string{m.Project, m.Home} {
		if path != known && strings.EqualFold(path, known) && os.SameFile(m.lstat(path), m.lstat(known)) {
			return known
		}
	}
	return path
}

func (m *Map) lstat(path string) fs.FileInfo {
	info, ok := m.seen[path]
	if !ok && !m.blind {
		info, _ = os.Lstat(path)
		m.seen[path] = info
	}
	return info
}
