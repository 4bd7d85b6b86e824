package places

import (
	"os"
	"path"
	"slices"
	"strings"
)

// maxListed bounds the names that all the globs of one decision look at.
const maxListed = 50_000

// Names lists a folder. It reports false once the decision has listed too much.
func (m *Map) Names(from Folder, folder string) (names []string, ok bool) {
	p := m.Resolve(from, folder)
	if p.Real == "" || Within(p.Real, "/proc") || Within(p.Real, "/dev") {
		return nil, false
	}
	if !p.IsDir() {
		return nil, true
	}
	file, err := os.Open(p.Real)
	if err != nil {
		return nil, true
	}
	defer file.Close()
	names, _ = file.Readdirnames(max(1, maxListed-m.listed))
	m.listed += len(names) + 1
	slices.Sort(names)
	return names, m.listed <= maxListed
}

// Glob lists what a pattern matches in bash or in zsh, whichever matches more.
// A backslash quotes the character after it. It reports false if it cannot tell.
func (m *Map) Glob(from Folder, pattern string) (matches []string, ok bool) {
	matches = []string{""}
	segments := strings.Split(pattern, "/")
	for i, segment := range segments {
		last := i+1 == len(segments)
		var next []string
		for _, prefix := range matches {
			found, ok := m.step(from, prefix, segment, last)
			if !ok {
				return nil, false
			}
			next = append(next, found...)
		}
		matches = next
	}
	return slices.DeleteFunc(matches, func(match string) bool { return m.lstat(m.Resolve(from, match).Entry) == nil }), true
}

// step extends a prefix, which is empty or ends with a slash, by one segment of a pattern.
func (m *Map) step(from Folder, prefix, segment string, last bool) (found []string, ok bool) {
	end := "/"
	if last {
		end = ""
	}
	if !IsPattern(segment) {
		return []string{prefix + Unescape(segment) + end}, true
	}
	if strings.Contains(segment, "[:") || strings.HasPrefix(segment, "***") {
		return nil, false
	}
	names, ok := m.Names(from, prefix+".")
	if segment[0] == '.' {
		// A Mac's bash is old enough to match these two.
		names = append(names, ".", "..")
	}
	recursive := segment == "**" && !last
	if recursive {
		found = append(found, prefix)
	}
	for _, name := range names {
		matched, err := Match(segment, name)
		if err != nil || !ok {
			return nil, false
		}
		if !matched || name[0] == '.' && !strings.HasPrefix(Unescape(segment), ".") {
			continue
		}
		if last {
			found = append(found, prefix+name)
		} else if p := m.Resolve(from, prefix+name); p.IsDir() && recursive && p.Entry == p.Real {
			var below []string
			below, ok = m.step(from, prefix+name+"/", segment, last)
			found = append(found, below...)
		} else if p.IsDir() {
			found = append(found, prefix+name+"/")
		}
	}
	return found, ok
}

// Match reports whether a shell's pattern matches one name.
func Match(pattern, name string) (bool, error) {
	if !strings.Contains(pattern, "[") {
		return path.Match(pattern, name)
	}
	pattern = strings.ReplaceAll(pattern, "[!", "[^")
	matched, err := path.Match(pattern, name)
	if !matched && strings.Contains(pattern, "-") {
		// In many locales a range such as [a-z] holds capitals too.
		matched, _ = path.Match(strings.ToLower(pattern), strings.ToLower(name))
	}
	return matched, err
}

// IsPattern reports whether a shell would expand the text as a glob.
func IsPattern(text string) bool {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '*', '?':
			return true
		case '[':
			if strings.Contains(text[i:], "]") {
				return true
			}
		}
	}
	return false
}

// Escape makes a pattern that matches only the text.
func Escape(text string) string {
	if !strings.ContainsAny(text, `\*?[]`) {
		return text
	}
	var out strings.Builder
	for i := range len(text) {
		if strings.IndexByte(`\*?[]`, text[i]) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// Unescape takes away the backslashes that quote a character.
func Unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
