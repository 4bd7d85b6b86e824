package places

import (
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/risk"
)

// Inside reports whether a place is in the project, both as a name and where that leads.
func (m *Map) Inside(p Place) bool { return Within(p.Real, m.Project) && Within(p.Entry, m.Project) }

// Workable reports whether a place is in the project or in a temporary folder.
func (m *Map) Workable(p Place) bool {
	workable := func(path string) bool { return Within(path, m.Project) || !p.Left && m.isTemporary(path) }
	return workable(p.Real) && workable(p.Entry)
}

// isTemporary leaves out a home folder or a Git worktree that happens to lie in a temporary folder.
func (m *Map) isTemporary(path string) bool {
	for _, root := range m.temporary {
		if !Within(path, root) || Within(path, m.Home) && !Within(root, m.Home) {
			continue
		}
		above := path
		for above != root && m.lstat(above+"/.git") == nil {
			above = filepath.Dir(above)
		}
		if above == root {
			return true
		}
	}
	return false
}

// KiroHook reports whether a place is one of KiroHook's own files or folders.
func (m *Map) KiroHook(p Place) bool {
	return p.any(func(path string) bool {
		return !Within(path, m.attached) && slices.ContainsFunc(m.kiroHook, func(own string) bool { return Within(Fold(path), Fold(own)) })
	})
}

// Governs reports whether a place is among the files that steer an agent, git or CI.
func (m *Map) Governs(p Place) bool {
	return p.any(func(path string) bool {
		if Within(Fold(path), Fold(m.opencode)) {
			return true
		}
		// Some agents keep their worktrees below their own hidden folder, so the names above the project do not count.
		if relative, ok := Below(path, m.Project); ok {
			path = relative
		}
		return governing(Fold(path))
	}) || m.linkedToGovern(p.Real) || m.holdsHooks(p.Real)
}

// linkedToGovern catches the file behind a link such as AGENTS.md -> docs/guide.md.
func (m *Map) linkedToGovern(path string) bool {
	if !Within(path, m.Project) {
		return false
	}
	for name := range strings.FieldsSeq(oftenLinked) {
		if link := m.Project + "/" + name; m.lstat(link) != nil && Within(Fold(path), Fold(m.Real(link))) {
			return true
		}
	}
	return false
}

// Secret reports whether a place is known to hold credentials.
func (m *Map) Secret(p Place) bool {
	return p.any(func(path string) bool { return risk.Secret(Fold(m.Tilde(path))) })
}

// Private reports whether a place outside the project is likely to hold
// credentials. With deep, all that lies below it counts too.
func (m *Map) Private(p Place, deep bool) bool {
	if Within(p.Real, m.Project) {
		return false
	}
	path := Fold(p.Real)
	if deep && (m.holdsHome(p.Real) || slices.ContainsFunc(m.kiroHook, func(own string) bool { return Within(Fold(own), path) })) {
		return true
	}
	if m.isTemporary(p.Real) {
		return false
	}
	if relative, ok := Below(path, Fold(m.Home)); ok {
		// A folder such as ~/code holds other projects with their credentials.
		return privateAtHome(relative) || deep && !strings.Contains(relative, "/")
	}
	path = strings.TrimPrefix(path, "/private")
	if names := strings.SplitN(path, "/", 4); len(names) > 1 && (names[1] == "home" || names[1] == "users") {
		return len(names) < 4 || privateAtHome(names[3])
	}
	return path == "" || !withinAny(path, publicSystem) && (withinAny(path, privateSystem) || hidden(path) ||
		deep && strings.Count(path, "/") < 2 || strings.Contains(path+"/", "/etc/"))
}

func privateAtHome(relative string) bool {
	return !withinAny(relative, publicAtHome) && (relative[0] == '.' || withinAny(relative, "library snap") || hidden(relative))
}

// hidden reports whether a path has a hidden name, other than those in which projects keep their packages.
func hidden(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		if strings.HasPrefix(name, ".") && !among(name, publicHidden) {
			return true
		}
	}
	return false
}

func (p Place) any(is func(path string) bool) bool {
	return is(p.Real) || p.Entry != p.Real && is(p.Entry) || p.Written != p.Real && p.Written != p.Entry && is(p.Written)
}

func withinAny(path, folders string) bool {
	for folder := range strings.FieldsSeq(folders) {
		if Within(path, folder) {
			return true
		}
	}
	return false
}
