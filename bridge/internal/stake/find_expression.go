package stake

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"mvdan.cc/sh/v3/pattern"

	"kirohook/bridge/internal/tools"
)

// A truth is the result of one of find's tests. It is maybe for a test that is not worked out here.
type truth int

const (
	no truth = iota
	maybe
	yes
)

// A test is a part of find's expression. reached says whether find comes to it for this path.
type test func(c *candidate, reached truth) truth

func always(t truth) test { return func(*candidate, truth) truth { return t } }

func holds(condition bool) truth {
	if condition {
		return yes
	}
	return no
}

func not(t test) test { return func(c *candidate, reached truth) truth { return yes - t(c, reached) } }

func both(a, b test) test {
	return func(c *candidate, reached truth) truth {
		first := a(c, reached)
		if first == no {
			return no
		}
		return min(first, b(c, min(reached, first)))
	}
}

func either(a, b test) test { return not(both(not(a), not(b))) }

func does(what action) test {
	return func(c *candidate, reached truth) truth {
		c.done[what] = max(c.done[what], reached)
		return yes
	}
}

// named is -name, -path and their kin, in whose patterns a star matches a slash and a leading dot too.
func named(flag string, glob tools.Word) test {
	mode := pattern.EntireString
	if flag == "-iname" || flag == "-ipath" {
		mode |= pattern.NoGlobCase
	}
	source, err := pattern.Regexp(glob.Text, mode)
	if err != nil || glob.Certainty != tools.Literal {
		return always(maybe)
	}
	matcher, err := regexp.Compile(source)
	if err != nil {
		return always(maybe)
	}
	return func(c *candidate, _ truth) truth {
		if flag == "-name" || flag == "-iname" {
			return holds(matcher.MatchString(filepath.Base(c.spelt)))
		}
		return holds(matcher.MatchString(c.spelt))
	}
}

func ofType(letter tools.Word) test {
	kind, known := map[string]fs.FileMode{"f": 0, "d": fs.ModeDir, "l": fs.ModeSymlink}[letter.Text]
	if !known || letter.Certainty != tools.Literal {
		return always(maybe)
	}
	return func(c *candidate, _ truth) truth { return holds(c.kind == kind) }
}

func isEmpty(c *candidate, _ truth) truth {
	if c.kind.IsDir() {
		entries, err := os.ReadDir(c.path)
		return holds(err == nil && len(entries) == 0)
	}
	info, err := os.Lstat(c.path)
	return holds(err == nil && info.Mode().IsRegular() && info.Size() == 0)
}
