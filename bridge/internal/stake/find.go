package stake

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/tools"
)

// A search is a call of find.
type search struct {
	folder             string
	roots              []tools.Word
	expression         test
	minDepth, maxDepth int
	// understood is false if the expression could not be read, and acts says that it names what to do with a path.
	understood, acts bool
	deletes          bool
	// filtered says that another program stands between find and the step that takes its paths,
	// and stale that this program prints paths of its own.
	filtered, stale bool
}

// An action is what find does with a path.
type action int

const (
	// prints also stands for handing the path to the command after -exec.
	prints action = iota
	deletes
	prunes
)

func readFind(folder string, args []tools.Word) (look func(*survey), risks bool) {
	f := parseFind(folder, args)
	return func(s *survey) {
		if s.lastFind = f; !f.deletes {
			return
		}
		s.note(func(f *findings) { f.triedRemoving = true })
		for _, path := range s.found(f, deletes) {
			if !isFolder(path) { // Only an empty folder is deleted.
				s.lose(path, Removed)
			}
		}
	}, f.deletes
}

func parseFind(folder string, args []tools.Word) *search {
	f := &search{folder: folder, maxDepth: -1, understood: true, deletes: slices.Contains(args, tools.Word{Text: "-delete"})}
	for len(args) > 0 && slices.Contains([]string{"-P", "-E", "-s", "-x"}, args[0].Text) {
		args = args[1:]
	}
	for len(args) > 0 && !strings.HasPrefix(args[0].Text, "-") && args[0].Text != "(" && args[0].Text != "!" {
		f.roots, args = append(f.roots, args[0]), args[1:]
	}
	if len(f.roots) == 0 {
		f.roots = []tools.Word{{Text: "."}}
	}
	p := &findParser{search: f, args: args}
	if f.expression = p.alternatives(); len(p.args) > 0 {
		f.understood = false
	}
	if !f.acts {
		f.expression = both(f.expression, does(prints))
	}
	return f
}

// passes notes a step that comes after the find.
func (f *search) passes(step policy.Step) {
	if len(step.Words) == 0 {
		return
	}
	switch path.Base(step.Words[0].Text) {
	case "xargs", "rm", "sort", "sudo", "echo":
	case "ls", "git", "rg", "fd", "fdfind":
		f.stale = true
	default:
		f.filtered = true
	}
}

func (f *search) feeds(folder string) bool { return !f.stale && f.folder == folder }

// found lists the paths with which a search may do something.
func (s *survey) found(f *search, wanted action) (paths []string) {
	if !f.understood {
		s.cannotResolve()
		return nil
	}
	var visit func(c candidate, depth int)
	visit = func(c candidate, depth int) {
		if s.failed(s.ctx.Err()) {
			return
		}
		if depth >= f.minDepth {
			f.expression(&c, yes)
		}
		if c.done[wanted] != no {
			paths = append(paths, c.path)
			if c.done[wanted] == maybe || f.filtered && wanted == prints {
				s.note(func(f *findings) { f.generous = true })
			}
		}
		// -delete works from the leaves up, so -prune does nothing beside it.
		if !c.kind.IsDir() || depth == f.maxDepth || c.done[prunes] == yes && !f.deletes {
			return
		}
		entries, err := os.ReadDir(c.path)
		s.failed(err)
		for _, entry := range entries {
			spelt := strings.TrimSuffix(c.spelt, "/") + "/" + entry.Name()
			visit(candidate{path: filepath.Join(c.path, entry.Name()), spelt: spelt, kind: entry.Type()}, depth+1)
		}
	}
	for _, root := range f.roots {
		if path, ok := s.entry(f.folder, root); ok {
			if info, err := os.Lstat(path); err == nil {
				visit(candidate{path: path, spelt: root.Text, kind: info.Mode().Type()}, 0)
			}
		}
	}
	return paths
}

// A candidate is a path that find comes to, with what has been done to it.
type candidate struct {
	path, spelt string
	kind        fs.FileMode
	done        [prunes + 1]truth
}

// A findParser reads find's expression by recursive descent.
type findParser struct {
	*search
	args []tools.Word
}

func (p *findParser) take(texts ...string) bool {
	if len(p.args) == 0 || !slices.Contains(texts, p.args[0].Text) {
		return false
	}
	p.args = p.args[1:]
	return true
}

func (p *findParser) next() tools.Word {
	if len(p.args) == 0 {
		p.understood = false
		return tools.Word{}
	}
	word := p.args[0]
	p.args = p.args[1:]
	return word
}

func (p *findParser) alternatives() test {
	t := p.sequence()
	for p.take("-o", "-or") {
		t = either(t, p.sequence())
	}
	return t
}

func (p *findParser) sequence() test {
	t := always(yes)
	for len(p.args) > 0 && !slices.Contains([]string{"-o", "-or", ")"}, p.args[0].Text) {
		p.take("-a", "-and")
		t = both(t, p.primary())
	}
	return t
}

func (p *findParser) primary() test {
	word := p.next()
	p.understood = p.understood && word.Certainty == tools.Literal
	switch name := word.Text; name {
	case "!", "-not":
		return not(p.primary())
	case "(":
		t := p.alternatives()
		p.understood = p.take(")") && p.understood
		return t
	case "-true", "-depth", "-xdev", "-mount":
		return always(yes)
	case "-false":
		return always(no)
	case "-maxdepth", "-mindepth":
		depth, err := strconv.Atoi(p.next().Text)
		if p.understood = p.understood && err == nil; name == "-maxdepth" {
			p.maxDepth = depth
		} else {
			p.minDepth = depth
		}
		return always(yes)
	case "-name", "-iname", "-path", "-ipath", "-wholename":
		return named(name, p.next())
	case "-type":
		return ofType(p.next())
	case "-empty":
		return isEmpty
	case "-prune":
		return does(prunes)
	case "-delete":
		p.acts = true
		return does(deletes)
	case "-print", "-print0":
		p.acts = true
		return does(prints)
	case "-exec", "-ok":
		for len(p.args) > 0 && !p.take(";", "+") {
			p.next()
		}
		p.acts = true
		return both(does(prints), always(maybe))
	case "-mtime", "-mmin", "-atime", "-amin", "-ctime", "-cmin", "-newer", "-newermt", "-size", "-perm", "-user", "-group", "-regex", "-iregex", "-links":
		p.next()
		return always(maybe)
	}
	p.understood = false
	return always(maybe)
}
