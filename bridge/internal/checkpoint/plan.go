package checkpoint

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Wish asks for a turn to be taken back or put back.
type Wish struct {
	Turn
	Redo bool
	// Branch is the one that the turn began on.
	Branch string
	// Beside are the turns of other sessions that ran in the project at the same time.
	Beside []string
}

// A step is what is to be done at one path.
type step struct {
	*change
	from, to *entry
	// now is what stood there when the step was planned.
	now entry
	// needless says that the path is as it should be, or is a folder that must stay for what it holds.
	needless bool
	// left is why the path is left alone, if it is.
	left state.Text
}

func (s *step) goes() bool { return !s.needless && s.left.English == "" }

// A plan has a step for each change that is to be taken back or put back, in the order of their paths.
type plan struct {
	project
	Wish
	changes []change
	steps   []step
}

// Plan tells what Restore would do now.
func (s *Store) Plan(ctx context.Context, w Wish) (state.UndoFiles, error) {
	p, done, err := s.open(ctx, w.Project)
	if err != nil {
		return state.UndoFiles{}, err
	}
	defer done()
	pl, err := p.plan(ctx, w)
	return pl.files(), err
}

// StillOn refuses a project that has left the branch on which a turn began.
func (s *Store) StillOn(ctx context.Context, project, began string) error {
	branch, err := s.project(project).head(ctx)
	if err == nil && branch != began && began != "" && branch != "" {
		return words.UndoOtherBranch.Err(began, branch)
	}
	return err
}

func (p project) plan(ctx context.Context, w Wish) (pl plan, err error) {
	pl = plan{project: p, Wish: w}
	if pl.changes, err = p.readChanges(w.ID); err != nil {
		return pl, err
	}
	if err := p.StillOn(ctx, p.tree, w.Branch); err != nil {
		return pl, err
	}
	looker, shared, buffer := p.looker(), p.shared(w.Beside), make([]byte, 64<<10)
	for i := range pl.changes {
		c := &pl.changes[i]
		if ctx.Err() != nil {
			return plan{}, context.Cause(ctx)
		} else if w.Redo && !c.before.has(undone) {
			continue
		}
		s := step{change: c, from: &c.after, to: &c.before, now: looker.look(c.before.path)}
		if w.Redo {
			s.from, s.to = s.to, s.from
		}
		p.judge(&s, shared, buffer)
		pl.steps = append(pl.steps, s)
	}
	pl.keepFolders(looker)
	pl.keepRepositories()
	pl.checkParents(looker)
	return pl, nil
}

// shared returns a function that reports whether another session may have made a change.
// A change is the turn's own if one of its requests named the path, and none of the other's did.
func (p project) shared(beside []string) func(*change) bool {
	theirs, unknown := map[string]mark{}, false
	for _, turn := range beside {
		changes, err := p.readChanges(turn)
		unknown = unknown || err != nil
		for _, c := range changes {
			if c.before.has(named) || !c.before.has(idle) {
				theirs[c.before.path] |= c.before.marks
			}
		}
	}
	return func(c *change) bool {
		marks, found := theirs[c.before.path]
		return unknown || found && (marks&named != 0 || !c.before.has(named))
	}
}

// judge decides a step by its own path alone.
func (p project) judge(s *step, shared func(*change) bool, buffer []byte) {
	now := &s.now
	if now.hasContent() && (now.size == s.from.size || now.size == s.to.size) && now.size <= p.Limits.FileBytes {
		if sum, err := p.sumOf(now, buffer); err == nil {
			now.sum, now.pack = sum, 1
		}
	}
	// A folder and a file cannot take each other's place in one move, so a crash may have come in between.
	halfway := s.before.has(undone) && now.kind == absent && (s.from.kind == folder) != (s.to.kind == folder)
	switch {
	case s.to.hasContent() && now.same(s.to), s.to.kind == absent && now.kind == absent:
		s.needless = true
	case s.after.kind == opaque && s.before.kind == folder && s.before.path == repositoryOf(s.before.path):
		s.left = words.UndoLeftInTheWay.Text()
	case !s.from.restorable() || !s.to.restorable():
		s.left = words.UndoLeftUnsaved.Text()
	case s.to.kind == folder && now.kind == folder && (s.from.kind != folder || now.mode == s.to.mode):
		s.needless = true
	case !now.same(s.from) && !halfway:
		s.left = words.UndoLeftChanged.Text()
	case s.before.has(idle):
		s.left = words.UndoLeftIdle.Text()
	case s.before.has(foreign):
		s.left = words.UndoLeftForeign.Text()
	case shared(s.change):
		s.left = words.UndoLeftShared.Text()
	}
}

func (pl plan) stepAt(path string) *step {
	if i, found := slices.BinarySearchFunc(pl.steps, path, func(s step, path string) int { return comparePaths(s.before.path, path) }); found {
		return &pl.steps[i]
	}
	return nil
}

// keepFolders keeps each folder that would still hold something.
func (pl plan) keepFolders(l looker) {
	for i := range slices.Backward(pl.steps) {
		s := &pl.steps[i]
		if !s.goes() || s.now.kind != folder || s.to.kind == folder {
			continue
		}
		if slices.ContainsFunc(l.list(s.now.path), func(name string) bool {
			inside := pl.stepAt(join(s.now.path, name))
			return name != temporaryName && (inside == nil || !inside.goes() || inside.to.kind != absent)
		}) {
			if s.needless = s.to.kind == absent; !s.needless {
				s.left = words.UndoLeftInTheWay.Text()
			}
		}
	}
}

// keepRepositories lets a nested repository's .git be made or removed only as a whole, since a mix of two would be neither.
func (pl plan) keepRepositories() {
	for i := range pl.steps {
		s := &pl.steps[i]
		repository := repositoryOf(s.before.path)
		if repository == "" || repository == s.before.path || !s.goes() {
			continue
		}
		// One that is there already may be from a restore that was cut short.
		whole := pl.stepAt(repository)
		if whole == nil || !whole.goes() && (pl.Redo || !s.before.has(undone)) {
			s.left = words.UndoLeftChanged.Text()
		}
	}
}

// checkParents leaves alone what would have to be written through a link or a file.
func (pl plan) checkParents(l looker) {
	for i := range pl.steps {
		s := &pl.steps[i]
		for above := parent(s.before.path); above != "" && s.goes() && s.now.kind == absent; above = parent(above) {
			kind := l.look(above).kind
			if other := pl.stepAt(above); other != nil && other.goes() {
				kind = other.to.kind
			}
			if kind == folder {
				break
			} else if kind != absent {
				s.left = words.UndoLeftInTheWay.Text()
			}
		}
	}
}

// files is the plan as a person is shown it. A folder is listed only if nothing in it is.
func (pl plan) files() (files state.UndoFiles) {
	seal := fnv.New32a()
	for i := range pl.steps {
		s := &pl.steps[i]
		files.Undone = files.Undone || s.before.has(undone)
		if s.needless {
			continue
		}
		if s.goes() {
			fmt.Fprint(seal, s.before.path, "\x00")
		}
		listed := state.UndoFile{Path: s.before.path, Left: s.left, Removed: s.to.kind == absent}
		if !s.from.hasContent() && !s.to.hasContent() && s.from.size == 0 && s.to.size == 0 {
			if next := i + 1; next < len(pl.steps) && within(pl.steps[next].before.path, listed.Path) && !pl.steps[next].needless {
				continue
			}
			listed.Path += "/"
		}
		files.Add(listed)
	}
	files.Seal = int(seal.Sum32()>>1 | 1)
	return files
}
