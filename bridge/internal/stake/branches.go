package stake

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kirohook/bridge/internal/tools"
	"kirohook/bridge/state"
)

// mostCommits is how far commits are counted.
const mostCommits = 10_000

// commits are those of one name that share a fate.
type commits struct {
	fate state.Fate
	kind refKind
	// ref is the name that is changed, and from the local one that is pushed to it.
	ref, from     string
	ids, subjects []string
	// files are those that a stash holds.
	files []string
	// more says that the command makes further commits, and atLeast that there may be more for another reason.
	more, atLeast bool
}

type refKind int

const (
	oldBranch refKind = iota
	newBranch
	deletedBranch
	tagRef
	stashRef
)

// between lists the commits that one object reaches and some others do not.
func (c gitCall) between(tip string, others []string) (list commits, ok bool) {
	// The names go through the input, since a repository may have more tags than a command line holds.
	input := tip + "\n"
	if len(others) > 0 {
		input += "^" + strings.Join(others, "\n^") + "\n"
	}
	out, err := c.gitWith(input, c.top, "rev-list", "--stdin", "--pretty=oneline", "--encoding=UTF-8", "--max-count="+strconv.Itoa(mostCommits))
	for _, line := range records(out, "\n") {
		id, subject, _ := strings.Cut(line, " ")
		list.ids, list.subjects = append(list.ids, id), append(list.subjects, subject)
	}
	list.atLeast = len(list.ids) == mostCommits
	return list, !c.failed(err)
}

func (c gitCall) tell(list commits) {
	c.note(func(f *findings) { f.history = append(f.history, list) })
}

// orphan notes the commits that no name holds once a name has moved from them. With an empty commit, it is deleted.
func (c gitCall) orphan(all *refs, name, commit string, kind refKind) {
	tip, unmade := all.at[name], all.grown[name]
	if all.at[name], c.moved = commit, true; commit == "" {
		delete(all.at, name)
	}
	if delete(all.grown, name); tip == "" || tip == commit {
		return
	}
	if list, ok := c.between(tip, all.objects("")); ok && (len(list.ids) > 0 || name != "HEAD") {
		list.fate, list.kind, list.ref, list.atLeast = state.Lost, kind, short(name), list.atLeast || unmade || all.lost
		c.tell(list)
	}
}

// resetBranch moves a branch to a commit. An empty name is the current branch.
func (c gitCall) resetBranch(name, commit string) {
	if all, err := c.current(); !c.failed(err) {
		c.orphan(all, cmp.Or(name, all.head), commit, oldBranch)
	}
}

func deletesBranches(a tools.Arguments) bool {
	return (a.Has("-D") || a.Has("-d", "--delete") && a.Has("-f", "--force")) && !a.Has("-r", "--remotes")
}

func (c gitCall) branch() {
	all, err := c.current()
	if c.failed(err) {
		return
	}
	for _, name := range c.operands {
		if name == "-" || strings.Contains(name, "@{") {
			c.cannotResolve()
		} else if heads+name != all.head {
			c.orphan(all, heads+name, "", deletedBranch)
		}
	}
}

// remoteBranch is the commit of the remote's branch from which git would make a local one of that name, or empty.
func (c gitCall) remoteBranch(name string) string {
	all, err := c.current()
	if c.failed(err) {
		return ""
	}
	return all.guess(name)
}

func (all *refs) guess(branch string) string {
	for _, name := range all.named(remotes) {
		if _, rest, _ := strings.Cut(short(name), "/"); rest == branch {
			return all.at[name]
		}
	}
	return ""
}

// switchBranch looks at a switch, and at a checkout that names no path.
func (c gitCall) switchBranch() {
	target, made, remade := "HEAD", c.value("-b", "-c", "--create", "--orphan"), c.value("-B", "-C", "--force-create")
	if len(c.operands) > 0 {
		target = c.operands[0]
	}
	forced := c.Has("-f", "--force", "--discard-changes")
	if forced || remade != "" {
		commit, ok := c.commit(target)
		if !ok {
			commit = c.remoteBranch(target)
		}
		if forced {
			c.discard(commit, nil, true)
		}
		if remade != "" && commit != "" && !c.pathsOnly {
			c.resetBranch(heads+remade, commit)
			target, remade = remade, ""
		}
	}
	detach := c.Has("-d", "--detach")
	if c.top == c.project {
		if all, err := c.current(); !c.failed(err) {
			stays := made == "" && !detach && (heads+cmp.Or(remade, target) == all.head || remade == "" && target == "HEAD")
			c.note(func(f *findings) { f.switches = f.switches || !stays })
		}
	}
	c.later(func(all *refs) { all.switchTo(c.repo, target, cmp.Or(made, remade), detach) })
}

// switchTo follows a switch to a revision, or to a new branch that starts there.
func (all *refs) switchTo(r *repo, target, made string, detach bool) {
	if target == "-" {
		previous, _ := r.git(r.top, "rev-parse", "--symbolic-full-name", "@{-1}")
		target = cmp.Or(short(strings.TrimSpace(previous)), target)
	}
	if all.at[heads+target] != "" && made == "" && !detach {
		all.head = heads + target
		return
	}
	if target == "HEAD" && made == "" && !detach {
		return
	}
	commit, _ := r.resolve(all.translate(target))
	name := "HEAD"
	if made != "" {
		name = heads + made
	} else if commit == "" {
		name, commit = heads+target, all.guess(target)
	}
	if target == "HEAD" {
		all.grown[name], all.rewritten[name] = all.grown[all.head], all.rewritten[all.head]
	}
	if all.head, all.lost = name, all.lost || commit == ""; commit != "" {
		all.at[name] = commit
	}
}

func (c gitCall) stash() {
	if len(c.operands) == 0 || c.operands[0] != "drop" && c.operands[0] != "clear" {
		c.stashed = c.stashed || len(c.operands) == 0 || !slices.Contains([]string{"list", "show", "apply"}, c.operands[0])
		return
	}
	number := "0"
	if len(c.operands) > 1 {
		number = strings.TrimSuffix(strings.TrimPrefix(c.operands[1], "stash@{"), "}")
	}
	at, err := strconv.Atoi(number)
	if c.stashed || err != nil {
		c.cannotResolve()
		return
	}
	out, err := c.git(c.top, "log", "--walk-reflogs", "--no-show-signature", "--ignore-missing", "--encoding=UTF-8", "--format=%H %P%x09%gs", "refs/stash", "--")
	if c.failed(err) {
		return
	}
	left := 0
	for i, line := range records(out, "\n") {
		ids, subject, _ := strings.Cut(line, "\t")
		if slices.Contains(c.dropped, i) {
			continue
		}
		if left++; left-1 == at || c.operands[0] == "clear" {
			c.dropped = append(c.dropped, i)
			c.dropStash("stash@{"+strconv.Itoa(i)+"}", subject, strings.Fields(ids))
		}
	}
}

// dropStash notes the files of a stash. ids are its commit and that one's parents: HEAD, the index, and any untracked files.
func (c gitCall) dropStash(name, subject string, ids []string) {
	if len(ids) < 3 {
		c.cannotResolve()
		return
	}
	pairs := ids[0] + " " + ids[1] + "\n" + ids[2] + " " + ids[1] + "\n" + strings.Join(append(ids[3:], ""), "\n")
	out, err := c.gitWith(pairs, c.top, "diff-tree", "--stdin", "-r", "--root", "--no-commit-id", "--no-renames", "--name-only", "-z")
	files := records(out, "\x00")
	slices.Sort(files)
	c.tell(commits{fate: state.Lost, kind: stashRef, ref: name, ids: ids[:1], subjects: []string{subject}, files: slices.Compact(files), atLeast: c.failed(err)})
}
