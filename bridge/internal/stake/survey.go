// Package stake finds out what a command would destroy, publish or run. It looks
// at the disk and asks git, and runs nothing that the command or the project names.
package stake

import (
	"context"
	"path"
	"sync"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/state"
)

// A survey is one look at one command. One goroutine takes the steps in order,
// and another may read what has been found so far, when time runs out.
type survey struct {
	ctx context.Context
	// pathsOnly skips what concerns no file in a working tree.
	pathsOnly bool
	// These belong to the goroutine that takes the steps.
	moves    []move
	lastFind *search
	repos    map[string]*repo
	// project is the working tree whose branch undo depends on, if undo is spoken of.
	project string

	mu sync.Mutex
	findings
}

type findings struct {
	losses  []Loss
	history []commits
	scripts []policy.Script
	// tried says that some step removes files, or has git discard changes, whether or not there are any.
	triedRemoving, triedDiscarding bool
	// unresolved says that a step's paths or commits cannot be known before it runs, and
	// unanswered that git or the disk failed. generous says that some losses may not happen.
	unresolved, unanswered, generous bool
	// switches says that a step takes the project off its branch.
	switches bool
	// counted has the files below the losses, by the way in which they are lost.
	counted [Moved]counted
	// base is the folder from which paths are shown.
	base string
}

func newSurvey(ctx context.Context) *survey { return &survey{ctx: ctx, repos: map[string]*repo{}} }

// note changes the findings.
func (s *survey) note(change func(*findings)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.findings)
}

func (s *survey) cannotResolve() { s.note(func(f *findings) { f.unresolved = true }) }

// failed notes an error, and reports whether there was one.
func (s *survey) failed(err error) bool {
	if err != nil {
		s.note(func(f *findings) { f.unanswered = true })
	}
	return err != nil
}

func (s *survey) follow(trace policy.Trace) {
	s.note(func(f *findings) {
		f.scripts, f.unresolved = append(f.scripts, trace.Scripts...), f.unresolved || trace.Partial
	})
	for _, step := range trace.Steps {
		if s.failed(s.ctx.Err()) {
			return
		}
		if s.lastFind != nil {
			s.lastFind.passes(step)
		}
		if look, _ := read(step); look != nil {
			look(s)
		}
	}
}

// read says how to look at a step, or nil if there is no need. risks is false for
// a step that puts nothing at stake itself, and only bears on later ones. It reads no disk.
func read(step policy.Step) (look func(*survey), risks bool) {
	if step.Writes != nil {
		return func(s *survey) { s.overwrite(step.Folder, *step.Writes) }, true
	}
	if step.Words[0].Certainty != tools.Literal {
		return nil, false
	}
	switch name, args := path.Base(step.Words[0].Text), step.Words[1:]; name {
	case "rm", "grm", "unlink":
		return func(s *survey) { s.rm(step.Folder, args) }, true
	case "cp", "mv", "gcp", "gmv":
		return func(s *survey) { s.transfer(step.Folder, name[len(name)-2:], args) }, true
	case "find", "gfind":
		return readFind(step.Folder, args)
	case "tmux":
		return readTmux(step.Folder, args)
	case "git":
		return readGit(step, args)
	case "rsync", "shred", "truncate", "dd":
		// These destroy files in ways that are not worked out here, so no list is whole beside them.
		return (*survey).cannotResolve, false
	}
	return nil, false
}

// Worth reports whether a request has anything to look at. It reads no disk. folder is the root session's.
func Worth(r state.Request, folder string) bool {
	trace := policy.Follow(r, folder, nil, true)
	for _, step := range trace.Steps {
		if _, risks := read(step); risks {
			return true
		}
	}
	return trace.SeeksScript
}
