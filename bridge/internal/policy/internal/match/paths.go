package match

import (
	"path"
	"strings"

	"kirohook/bridge/internal/policy/internal/places"
)

// CoversPath reports whether an allow rule's pattern matches a file, both as a
// name and where that leads. A relative pattern starts at the top of the project.
func CoversPath(m *places.Map, pattern string, exact bool, p places.Place) bool {
	pattern = absolute(m, pattern)
	covers := func(file string) bool {
		if !path.IsAbs(pattern) {
			var inside bool
			if file, inside = places.Below(file, m.Project); !inside {
				return false
			}
		}
		return file == pattern || !exact && likePath(pattern, file)
	}
	return p.Real != "" && covers(p.Real) && covers(p.Entry)
}

// CatchesPath reports whether a deny or ask rule's pattern matches a file by any
// of its names, in any letter case. A relative pattern matches at any depth.
func CatchesPath(m *places.Map, pattern string, p places.Place) bool {
	pattern = absolute(m, pattern)
	patterns := []string{places.Fold(pattern)}
	if !path.IsAbs(pattern) {
		// The folder that the rule names may itself be a link.
		patterns = append(patterns, "*/"+patterns[0], places.Fold(absolute(m, m.Project+"/"+pattern)))
	}
	for _, file := range []string{p.Real, p.Entry, p.Written} {
		relative, inside := places.Below(file, m.Project)
		for _, pattern := range patterns {
			name := file
			if inside && !path.IsAbs(pattern) {
				name = relative
			}
			// Removing or moving a folder changes all that is in it.
			if name = places.Fold(name); likePath(pattern, name) || p.IsDir() && name+"/*" == pattern {
				return true
			}
		}
	}
	return false
}

// likePath takes a pattern for a folder to cover what is in it, and **/ for any number of folders.
func likePath(pattern, file string) bool {
	return Wildcard(pattern, file) || Wildcard(pattern+"/*", file) ||
		strings.Contains(pattern, "**/") && likePath(strings.ReplaceAll(pattern, "**/", ""), file)
}

// absolute cleans a pattern. If it starts at ~ or at the root, the symlinks before its first * are followed.
func absolute(m *places.Map, pattern string) string {
	if pattern == "~" || strings.HasPrefix(pattern, "~/") {
		pattern = m.Home + pattern[1:]
	}
	if pattern = path.Clean(pattern); !path.IsAbs(pattern) {
		return pattern
	}
	fixed, _, _ := strings.Cut(pattern, "*")
	folder, _ := path.Split(fixed)
	if real := m.Real(folder); real != "" {
		return path.Join(real, pattern[len(folder):])
	}
	return pattern
}
