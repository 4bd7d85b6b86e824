package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"kirohook/bridge/internal/words"
)

// Unsaved has the reason for each path that is not saved whole.
type Unsaved map[string]error

// First is the reason for the first of some paths that has one.
func (u Unsaved) First(paths []string) error {
	for _, path := range paths {
		if u[path] != nil {
			return u[path]
		}
	}
	return nil
}

// Save records the paths that a request is about to change, with all that is below them,
// whether or not git ignores it. The paths are absolute, with no link above them. Where
// there are too many, the first ones are saved. Saving for a request again replaces what was saved.
func (s *Store) Save(ctx context.Context, t Turn, request string, paths []string) (Unsaved, error) {
	p, done, err := s.open(ctx, t.Project)
	if err != nil {
		return nil, err
	}
	defer done()
	name := t.ID + "." + request + savedSuffix
	earlier, _ := readManifest(p.stored(name))
	entries, files, unsaved, err := p.survey(ctx, paths, overlay(p.index(), earlier))
	if err != nil {
		return nil, err
	} else if err := p.keep(ctx, files); err != nil {
		return nil, err
	}
	for _, e := range files {
		for _, path := range paths {
			if e.pack == 0 && unsaved[path] == nil && within(p.inTree(e.path), path) {
				unsaved[path] = words.CheckpointUnreadable.Err(e.path)
			}
		}
	}
	if slices.Equal(entries, earlier) {
		return unsaved, nil
	}
	return unsaved, p.write(name, entries)
}

// Fits tells what Save would leave out, with nothing copied. It does not wait for other work on the project.
func (s *Store) Fits(ctx context.Context, project string, paths []string) (Unsaved, error) {
	p := s.project(project)
	_, files, unsaved, err := p.survey(ctx, paths, p.index())
	if err != nil {
		return nil, err
	}
	return unsaved, s.hasRoom(newBytes(files))
}

// survey lists the paths to save, and returns the files among them that are yet to be copied.
func (p project) survey(ctx context.Context, paths []string, held listing) (entries listing, files []*entry, unsaved Unsaved, err error) {
	unsaved = Unsaved{}
	room := p.Limits
	looker := p.looker()
	for _, path := range paths {
		name, inside := p.relative(path)
		if !inside {
			unsaved[path] = words.CheckpointOutside.Err(path)
			continue
		}
		if name = looker.spell(name); within(name, ".git") {
			unsaved[path] = words.CheckpointRepository.Err()
			continue
		}
		found, err := p.below(ctx, looker, name, true, room.SavedFiles+len(held))
		if err != nil && !errors.Is(err, errTooMany) {
			return nil, nil, nil, err
		}
		toCopy := p.reuse(found, held.below(name))
		count := len(slices.DeleteFunc(slices.Clone(toCopy), func(e *entry) bool { return e.pack != 0 }))
		switch {
		case err != nil || count > room.SavedFiles:
			unsaved[path] = words.CheckpointSavesFiles.Err(p.Limits.SavedFiles)
		case newBytes(toCopy) > room.SavedBytes:
			unsaved[path] = words.CheckpointSavesBytes.Err(p.Limits.SavedBytes >> 20)
		default:
			room.SavedFiles, room.SavedBytes = room.SavedFiles-count, room.SavedBytes-newBytes(toCopy)
			if name == "" {
				unsaved[path] = words.CheckpointWhole.Err()
			} else if err := p.leftOut(found); err != nil {
				unsaved[path] = err
			}
			for i := range found {
				found[i].content = content{}
			}
			entries = append(entries, found...)
		}
	}
	entries = sorted(entries)
	return entries, p.reuse(entries, held), unsaved, nil
}

// relative is an absolute path as the project's manifests name it.
func (p project) relative(path string) (name string, inside bool) {
	name, err := filepath.Rel(p.tree, path)
	if name == "." {
		return "", true
	}
	return name, err == nil && filepath.IsLocal(name) && (!within(path, p.own) || within(p.tree, p.own))
}

// below lists a path, marked as a root, and all that is below it.
func (p project) below(ctx context.Context, l looker, path string, repositories bool, most int) (listing, error) {
	top := entry{kind: folder}
	if path != "" {
		top = l.look(path)
	}
	if top.kind != absent && !repositories && repositoryOf(path) != "" {
		top = entry{path: path, kind: opaque}
	}
	w := walker{project: p, repositories: repositories, most: most}
	found, err := w.walk(ctx, top)
	if err != nil {
		return nil, err
	} else if path == "" {
		found = slices.Insert(found, 0, top)
	}
	found[0].marks |= root
	return found, nil
}

// leftOut names the first thing in a listing that cannot be saved. A socket or a pipe holds nothing to lose.
func (p project) leftOut(found listing) error {
	for i := range found {
		switch e := &found[i]; {
		case e.hasContent() && e.size > p.Limits.FileBytes:
			return words.CheckpointLargeFile.Err(e.path, p.Limits.FileBytes>>20)
		case e.kind == opaque:
			if info, err := os.Lstat(p.inTree(e.path)); err != nil || info.Mode().Type()&(fs.ModeSocket|fs.ModeNamedPipe) == 0 {
				return words.CheckpointUnreadable.Err(e.path)
			}
		}
	}
	return nil
}

// below is the part of a listing at and below a path.
func (l listing) below(path string) listing {
	from, _ := slices.BinarySearchFunc(l, path, func(e entry, path string) int { return comparePaths(e.path, path) })
	to := from
	for to < len(l) && within(l[to].path, path) {
		to++
	}
	return l[from:to]
}

// sorted makes a listing of entries. Of those with the same path it keeps one, a root if there is one.
func sorted(entries []entry) listing {
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(comparePaths(a.path, b.path), int(b.marks&root)-int(a.marks&root)) })
	return slices.CompactFunc(entries, func(a, b entry) bool { return a.path == b.path })
}

// overlay is one listing with the entries of another laid over it.
func overlay(under, over listing) listing {
	if len(over) == 0 {
		return under
	}
	all := make(listing, 0, len(under)+len(over))
	pairs(under, over, func(a, b *entry) { all = append(all, *cmp.Or(b, a)) })
	return all
}
