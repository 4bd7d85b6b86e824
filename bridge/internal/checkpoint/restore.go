package checkpoint

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// temporaryName is where a file is written before it takes its place. It is always
// the same, so that a restore removes what one that was cut short has left.
const temporaryName = ".kirohook-restore"

// Restore takes a turn back, or puts it back, and reports what it did. With the seal of a plan,
// it does nothing unless that is still the plan, and returns the new one.
//
// The store holds both states of each path, and a file is replaced in one step, so a restore
// that is cut short loses nothing. It can be run again, or be reversed.
func (s *Store) Restore(ctx context.Context, w Wish, seal int) (files state.UndoFiles, done bool, err error) {
	p, closeProject, err := s.open(ctx, w.Project)
	if err != nil {
		return files, false, err
	}
	defer closeProject()
	pl, err := p.plan(ctx, w)
	if files = pl.files(); err != nil || files.Count() == 0 || seal != 0 && seal != files.Seal {
		return files, false, err
	}
	for i := range pl.steps {
		if s := &pl.steps[i]; s.goes() {
			s.before.marks |= undone
		}
	}
	// Writing the changes also starts their time in the store anew.
	if err := p.writeChanges(w.ID, pl.changes); err != nil {
		return files, false, err
	}
	if err := pl.carryOut(ctx); err != nil {
		return files, false, err
	}
	if w.Redo {
		for i := range pl.steps {
			if s := &pl.steps[i]; s.left.English == "" {
				s.before.marks &^= undone
			}
		}
		// If this fails, a further redo finds the files as they should be.
		_ = p.writeChanges(w.ID, pl.changes)
	}
	return pl.files(), true, nil
}

// carryOut first removes what is in the way, from the deepest path up, then makes things from the
// top down, and last gives folders their modes, since those may forbid the rest.
func (pl plan) carryOut(ctx context.Context) error {
	for _, pass := range []struct {
		deepestFirst bool
		do           func(*step) error
	}{{true, pl.clear}, {false, pl.place}, {true, pl.setMode}} {
		steps := slices.All(pl.steps)
		if pass.deepestFirst {
			steps = slices.Backward(pl.steps)
		}
		for i := range steps {
			if s := &pl.steps[i]; ctx.Err() != nil {
				return context.Cause(ctx)
			} else if !s.goes() {
				continue
			} else if err := pass.do(s); err != nil {
				s.left = reason(err)
			}
		}
	}
	return nil
}

// reason is an error without the path, which stands beside it.
func reason(err error) state.Text {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	} else if failure, ok := errors.AsType[*os.LinkError](err); ok {
		err = failure.Err
	}
	return words.TextOf(err)
}

// mayReplace checks, at the last moment, that a path is as it was planned and that the store holds what is there.
func (pl plan) mayReplace(s *step) error {
	if s.now.hasContent() {
		if err := pl.unpack(s.from, io.Discard); err != nil {
			return err
		}
	}
	// The time of the last change is left out, since removing another name of the same file moves it.
	if now := pl.lstat(s.now.path); now.kind != s.now.kind || now.inode != s.now.inode || now.modified != s.now.modified || now.size != s.now.size {
		return words.UndoLeftChanged.Err()
	}
	return nil
}

func (pl plan) clear(s *step) error {
	if s.now.kind == absent || s.to.kind != absent && (s.now.kind == folder) == (s.to.kind == folder) {
		return nil
	}
	name := pl.inTree(s.now.path)
	if err := pl.mayReplace(s); err != nil {
		return err
	} else if s.now.kind == folder {
		_ = os.Remove(filepath.Join(name, temporaryName)) // It is seldom there.
	}
	if err := os.Remove(name); err != nil {
		return err
	}
	s.now = entry{path: s.now.path}
	return nil
}

func (pl plan) place(s *step) error {
	if s.to.kind == absent || s.now.kind == folder {
		return nil
	}
	name := pl.inTree(s.to.path)
	if err := pl.makeParents(s.to.path); err != nil {
		return err
	} else if s.to.kind == folder {
		if err := os.Mkdir(name, 0o700); err != nil {
			return err
		}
		return os.Chmod(name, s.to.fileMode()|0o700)
	}
	temporary := filepath.Join(filepath.Dir(name), temporaryName)
	_ = os.Remove(temporary) // It is seldom there.
	err := pl.create(s.to, temporary)
	if err == nil {
		err = pl.mayReplace(s)
	}
	if err == nil {
		return os.Rename(temporary, name)
	}
	_ = os.Remove(temporary) // It may never have been made.
	return err
}

// makeParents sees to it that all above a path are folders, and no links.
func (pl plan) makeParents(path string) error {
	above := parent(path)
	if above == "" {
		return nil
	} else if err := pl.makeParents(above); err != nil {
		return err
	}
	switch pl.lstat(above).kind {
	case folder:
		return nil
	case absent:
		return os.Mkdir(pl.inTree(above), 0o777)
	}
	return words.UndoLeftInTheWay.Err()
}

func (pl plan) setMode(s *step) error {
	if now := pl.lstat(s.to.path); s.to.kind != folder || now.kind != folder || now.mode == s.to.mode {
		return nil
	}
	return os.Chmod(pl.inTree(s.to.path), s.to.fileMode())
}

// create makes a new file or link from the store.
func (p project) create(e *entry, name string) error {
	if e.kind == link {
		var target strings.Builder
		if err := p.unpack(e, &target); err != nil {
			return err
		}
		return os.Symlink(target.String(), name)
	}
	made, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = p.unpack(e, made); err == nil {
		err = made.Chmod(e.fileMode())
	}
	return errors.Join(err, made.Close())
}
