package stake

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"kirohook/bridge/internal/tools"
)

// clean asks git for a dry run, since no other command applies the same rules to folders.
// Its flags are put together here, so none of the command's own words can undo the dry run.
func (c gitCall) clean() {
	c.note(func(f *findings) { f.triedRemoving = true })
	args := []string{"clean", "--dry-run"}
	for _, flag := range []string{"-d", "-x", "-X"} {
		if c.Has(flag) {
			args = append(args, flag)
		}
	}
	if c.Count("-f", "--force") > 1 { // That takes nested repositories too.
		args = append(args, "-ff")
	}
	for _, exclude := range c.Values("-e", "--exclude") {
		if args = append(args, "--exclude="+exclude.Text); exclude.Certainty != tools.Literal {
			c.cannotResolve()
		}
	}
	out, err := c.git(c.folder, slices.Concat(args, []string{"--"}, c.operands)...)
	c.failed(err)
	for _, line := range records(out, "\n") {
		if name, ok := strings.CutPrefix(line, "Would remove "); ok {
			c.lose(filepath.Join(c.folder, unquote(name)), Removed)
		}
	}
}

// unquote reads a name that git has quoted as C would. The bytes of a name need not be UTF-8.
func unquote(name string) string {
	rest, quoted := strings.CutPrefix(name, `"`)
	if !quoted {
		return name
	}
	var out []byte
	for rest = strings.TrimSuffix(rest, `"`); rest != ""; {
		if value, _, tail, err := strconv.UnquoteChar(rest, '"'); rest[0] == '\\' && err == nil {
			out, rest = append(out, byte(value)), tail
		} else {
			out, rest = append(out, rest[0]), rest[1:]
		}
	}
	return string(out)
}

func (c gitCall) remove() {
	c.note(func(f *findings) { f.triedRemoving = true })
	if len(c.operands) == 0 {
		return
	}
	out, err := c.git(c.folder, append([]string{"ls-files", "-z", "--"}, c.operands...)...)
	c.failed(err)
	for _, name := range records(out, "\x00") {
		c.lose(filepath.Join(c.folder, name), Removed)
	}
}

func (c gitCall) reset() {
	target := "HEAD"
	if len(c.operands) > 0 {
		target = c.operands[0]
	}
	if !c.Has("--hard") {
		c.later(func(refs *refs) { refs.reset(c.repo, target, len(c.operands) <= 1 && c.Dashes < 0) })
		return
	}
	commit, ok := c.commit(target)
	if !ok && target != "HEAD" {
		c.cannotResolve() // An earlier step may make it, as a fetch does.
	}
	c.discard(commit, nil, true)
	if ok && target != "HEAD" && !c.pathsOnly {
		c.resetBranch("", commit)
	}
}

func (c gitCall) restore() {
	source := c.value("-s", "--source")
	switch {
	case len(c.operands) == 0:
	case source == "" && !c.Has("-S", "--staged"):
		c.discardUnstaged(c.operands)
	default:
		commit, _ := c.commit(cmp.Or(source, "HEAD"))
		c.discard(commit, c.operands, true)
	}
}

func (c gitCall) checkout() {
	switch {
	case c.Has("-b", "-B", "--orphan", "--detach"), len(c.operands) == 0 && c.Dashes < 0:
		c.switchBranch()
	case len(c.operands) == 0:
	case c.Dashes == 0:
		c.discardUnstaged(c.operands)
	default:
		commit, isCommit := c.commit(c.operands[0])
		switch {
		case isCommit && len(c.operands) > 1:
			c.discard(commit, c.operands[1:], false)
		case isCommit || len(c.operands) == 1 && c.remoteBranch(c.operands[0]) != "":
			c.switchBranch()
		case c.Dashes > 0:
			c.cannotResolve()
		default:
			c.discardUnstaged(c.operands)
		}
	}
}

// discardUnstaged is for files that are put back as the index has them.
func (c gitCall) discardUnstaged(pathspecs []string) {
	c.note(func(f *findings) { f.triedDiscarding = true })
	changes, err := c.status(c.folder, []string{"--untracked-files=no"}, pathspecs)
	c.failed(err)
	for _, change := range changes {
		if change.inTree != ' ' {
			c.lose(change.path, Discarded)
		}
	}
}

// discard is for files that are put back as a commit has them. With removes, so are those that it lacks.
func (c gitCall) discard(commit string, pathspecs []string, removes bool) {
	c.note(func(f *findings) { f.triedDiscarding = true })
	spared := map[string]bool{}
	if commit != "" {
		out, err := c.git(c.folder, append([]string{"diff-index", "--cached", "--name-status", "--no-renames", "--ignore-submodules", "-z", commit, "--"}, pathspecs...)...)
		c.failed(err)
		for pair := range slices.Chunk(records(out, "\x00"), 2) {
			switch path := filepath.Join(c.top, pair[len(pair)-1]); pair[0] {
			case "D": // The commit has a file that the index lacks, and git writes it over whatever is there.
				if isFolder(path) {
					c.lose(path, Removed)
				}
				c.lose(path, Overwritten)
			case "A":
				spared[path] = !removes
			}
		}
	}
	changes, err := c.status(c.folder, []string{"--untracked-files=no"}, pathspecs)
	c.failed(err)
	for _, change := range changes {
		if !spared[change.path] {
			c.lose(change.path, Discarded)
		}
	}
}
