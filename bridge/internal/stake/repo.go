package stake

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A repo asks git about one working tree, in such a way that git runs no other
// program, opens no connection and writes nothing.
type repo struct {
	ctx context.Context
	top string
	// settings has each value of git's configuration by its key.
	settings func() (map[string][]string, error)
	// refs has the branches, and follows what the command's earlier steps do to them.
	refs func() (*refs, error)
	// pending are changes of the refs that are applied only if a later step needs them. moved says that some have been.
	pending []func(*refs)
	moved   bool
	// dropped has the present numbers of the stashes that earlier steps drop, and stashed says that one adds or pops a stash.
	dropped []int
	stashed bool
}

// topOf is the working tree that holds a folder, or empty if none does.
func topOf(folder string) string {
	for ; ; folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		} else if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

func (s *survey) repo(top string) *repo {
	if s.repos[top] == nil {
		r := &repo{ctx: s.ctx, top: top}
		r.settings, r.refs = sync.OnceValues(r.readSettings), sync.OnceValues(r.readRefs)
		s.repos[top] = r
	}
	return s.repos[top]
}

// git runs a subcommand in a folder of the working tree. One that may read a file there must go through status.
func (r *repo) git(folder string, args ...string) (string, error) {
	return r.gitWith("", folder, args...)
}

func (r *repo) gitWith(input, folder string, args ...string) (string, error) {
	cmd := exec.CommandContext(r.ctx, "git", slices.Concat([]string{
		"--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.quotePath=false",
	}, args)...)
	cmd.Dir, cmd.Stdin = folder, strings.NewReader(input)
	// The bridge's own variables could name another repository. Those that say where the person's settings are stay.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return strings.HasPrefix(name, "GIT_") && !slices.Contains([]string{"GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"}, name)
	})
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_CEILING_DIRECTORIES="+filepath.Dir(r.top),
		// Otherwise git status refreshes the index.
		"GIT_OPTIONAL_LOCKS=0",
		// A partial clone fetches an object that it lacks. A git that is too old for the first of these obeys the second.
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	out, err := cmd.Output()
	return string(out), err
}

// refused reports whether git ran and said no, as it does to a name that does not exist.
func refused(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

// records splits output in which each record ends with the separator.
func records(out, separator string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, separator), separator)
}

func (r *repo) readSettings() (map[string][]string, error) {
	out, err := r.git(r.top, "config", "--list", "-z")
	settings := map[string][]string{}
	for _, record := range records(out, "\x00") {
		key, value, _ := strings.Cut(record, "\n")
		settings[key] = append(settings[key], value)
	}
	return settings, err
}

// A change is a line of git status. Its path is absolute, and is a folder for all that is untracked or ignored in one.
type change struct {
	path          string
	index, inTree byte
}

// status lists what differs from HEAD. Git passes a file whose time has changed through its clean filter
// to compare it, so each filter is turned off. Such a file may then seem changed, which errs on the safe side.
func (r *repo) status(folder string, flags, pathspecs []string) (changes []change, err error) {
	settings, err := r.settings()
	if err != nil {
		return nil, err
	}
	var args []string
	for key := range settings {
		switch {
		case !strings.HasPrefix(key, "filter."):
		case strings.Contains(key, "="):
			return nil, fmt.Errorf("%s cannot be turned off", key)
		default:
			args = append(args, "-c", key+"=")
		}
	}
	// A submodule has filters of its own.
	args = append(args, "status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all")
	out, err := r.git(folder, slices.Concat(args, flags, []string{"--"}, pathspecs)...)
	for _, record := range records(out, "\x00") {
		if len(record) > 3 {
			changes = append(changes, change{filepath.Join(r.top, record[3:]), record[0], record[1]})
		}
	}
	return changes, err
}
