package stake

import (
	"maps"
	"slices"
	"strings"

	"kirohook/bridge/internal/tools"
)

// movesBranches are the subcommands that put nothing at stake themselves, but change what a later one does.
const movesBranches = "commit merge pull rebase cherry-pick revert am"

const heads, remotes, tags = "refs/heads/", "refs/remotes/", "refs/tags/"

// refs are a repository's names, as they will stand when a step runs.
type refs struct {
	// at has the object of each full name, and of HEAD while that is detached.
	at map[string]string
	// head is the full name of the current branch, or "HEAD".
	head string
	// grown has the names that get commits which do not exist yet, and rewritten those that may lose some.
	grown, rewritten map[string]bool
	// lost says that a step has switched to a branch that is not known.
	lost bool
}

func (r *repo) readRefs() (*refs, error) {
	out, err := r.git(r.top, "for-each-ref", "--format=%(HEAD)%(objectname) %(refname) %(symref)", "refs/heads", "refs/remotes", "refs/tags")
	all := &refs{at: map[string]string{}, head: "HEAD", grown: map[string]bool{}, rewritten: map[string]bool{}}
	for _, line := range records(out, "\n") {
		if fields := strings.Fields(line[1:]); len(fields) == 2 {
			if all.at[fields[1]] = fields[0]; line[0] == '*' {
				all.head = fields[1]
			}
		}
	}
	if all.head == "HEAD" && err == nil {
		var commit string
		if commit, err = r.resolve("HEAD"); commit != "" {
			all.at["HEAD"] = commit
		}
	}
	return all, err
}

// resolve is the commit that a revision names now, or empty if it names none.
func (r *repo) resolve(revision string) (string, error) {
	if revision == "-" {
		revision = "@{-1}"
	} else if revision == "" || revision[0] == '-' || revision[0] == '^' {
		return "", nil
	}
	out, err := r.git(r.top, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	if refused(err) {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// later puts off a change of the refs, so that a command with nothing else at stake starts no git.
func (r *repo) later(change func(*refs)) { r.pending = append(r.pending, change) }

// current gives the refs after all earlier steps.
func (r *repo) current() (*refs, error) {
	all, err := r.refs()
	for len(r.pending) > 0 && err == nil {
		change := r.pending[0]
		r.pending, r.moved = r.pending[1:], true
		change(all)
	}
	return all, err
}

// commit is the commit that a revision will name when the step runs.
func (c gitCall) commit(revision string) (commit string, ok bool) {
	if len(c.pending) > 0 || c.moved {
		all, err := c.current()
		if c.failed(err) {
			return "", false
		}
		revision = all.translate(revision)
	}
	commit, err := c.resolve(revision)
	return commit, !c.failed(err) && commit != ""
}

// translate spells a revision such as HEAD~2 from the commit at which earlier steps have left its name.
func (all *refs) translate(revision string) string {
	end := strings.IndexAny(revision+"~", "~^")
	name := heads + revision[:end]
	if revision[:end] == "HEAD" || revision[:end] == "@" {
		name = all.head
	}
	if all.at[name] == "" {
		return revision
	}
	return all.at[name] + revision[end:]
}

// advance follows one of movesBranches.
func (r *repo) advance(subcommand string, args []tools.Word) {
	has := func(flags ...string) bool {
		return slices.ContainsFunc(args, func(arg tools.Word) bool { return slices.Contains(flags, arg.Text) })
	}
	r.later(func(all *refs) {
		switch {
		case subcommand == "commit" && has("--amend") && !all.grown[all.head]:
			all.reset(r, "HEAD^", true)
		case subcommand == "rebase", subcommand == "pull":
			all.rewritten[all.head] = true
		}
		all.grown[all.head] = true
	})
}

// reset follows a reset of the current branch. sure is false if the revision may be a path.
func (all *refs) reset(r *repo, revision string, sure bool) {
	if !sure || revision == "HEAD" {
		return
	}
	commit, err := r.resolve(all.translate(revision))
	if commit != "" {
		all.at[all.head] = commit
	}
	// What is counted back from a commit that does not exist yet cannot be known.
	if err != nil || all.grown[all.head] {
		all.rewritten[all.head] = true
	}
}

// named lists the full names that start with a prefix, in order.
func (all *refs) named(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all.at)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// objects lists what the names with a prefix point at.
func (all *refs) objects(prefix string) (objects []string) {
	for _, name := range all.named(prefix) {
		objects = append(objects, all.at[name])
	}
	return objects
}

func short(name string) string {
	for _, prefix := range []string{heads, remotes, tags} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return rest
		}
	}
	return name
}
