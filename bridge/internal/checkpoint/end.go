package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"time"

	"kirohook/bridge/internal/ohmy"
	"kirohook/bridge/state"
)

// Ending is what End needs to know of a turn.
type Ending struct {
	Start Start
	// Requests are those that were saved for and may have run, oldest first.
	Requests []string
	// Active has the times at which the agent may have been changing files. A file that was last
	// changed at another time is someone else's work.
	Active []state.Span
}

// idle reports whether a file was last changed during the turn, while the agent ran nothing.
// One that came along with a moved folder still has a time from before the turn.
func (ending Ending) idle(e entry) bool {
	at := time.Unix(0, e.changed)
	return e.hasContent() && at.After(ending.Start.At) && !slices.ContainsFunc(ending.Active, func(s state.Span) bool { return s.Holds(at) })
}

// A change is one path before and after a turn. The change's own marks are on before.
type change struct{ before, after entry }

// A view is all that is known of the project at one time: a snapshot, and some roots with all below them.
type view struct {
	snapshot listing
	saved    map[string]entry
}

// at is what stood at a path. It is opaque if that is not known.
func (v view) at(path string) entry {
	if e, found := v.saved[path]; found {
		return e
	} else if e := v.snapshot.find(path); e != nil {
		return *e
	}
	for above := path; above != ""; {
		above = parent(above)
		e, found := v.saved[above]
		if listed := v.snapshot.find(above); !found && listed != nil {
			e, found = *listed, true
		}
		if found && e.kind == opaque {
			return entry{path: path, kind: opaque}
		} else if found {
			break
		}
	}
	return entry{path: path}
}

// learn adds the entries that the view knows nothing of.
func (v view) learn(entries listing) {
	var news []entry
	for _, e := range entries {
		if v.at(e.path).kind == opaque {
			news = append(news, e)
		}
	}
	for _, e := range news {
		v.saved[e.path] = e
	}
}

// End records what a turn has changed. It does nothing if that is recorded already.
func (s *Store) End(ctx context.Context, t Turn, ending Ending) error {
	p, done, err := s.open(ctx, t.Project)
	if err != nil {
		return err
	}
	defer done()
	if _, err := os.Stat(p.stored(t.ID + turnSuffix)); err == nil {
		return nil
	}
	h, err := p.history(t.ID, ending)
	if err != nil {
		return err
	}
	after, err := p.present(ctx, h)
	if err != nil {
		return err
	}
	changes := append(h.compare(after), p.replacedRepositories(h, after, ending.Start.At)...)
	slices.SortFunc(changes, func(a, b change) int { return comparePaths(a.before.path, b.before.path) })
	// The plugin keeps its own books, unless a request has named them.
	changes = slices.DeleteFunc(changes, func(c change) bool { return ohmy.IsState(c.before.path) && !c.before.has(named) })
	p.markForeign(changes, ending.Start.At)
	for i := range changes {
		if c := &changes[i]; ending.idle(c.after) {
			c.before.marks |= idle
		}
	}
	if err := p.writeChanges(t.ID, changes); err != nil {
		return err
	}
	_ = os.Remove(p.stored(t.ID + startSuffix)) // Prune removes it otherwise.
	return nil
}

// history is what was recorded at a turn's start and for its requests.
type history struct {
	before view
	// roots are the paths that requests named. One is true if nothing was there, so that the turn made what came later.
	roots map[string]bool
	// arrived are the files that came during the turn, not by any request of its, and were then saved.
	arrived map[string]entry
	// copied has the last saved entry of each path.
	copied map[string]entry
}

func (p project) history(turn string, ending Ending) (history, error) {
	start, err := p.read(turn + startSuffix)
	h := history{view{start, map[string]entry{}}, map[string]bool{}, map[string]entry{}, map[string]entry{}}
	for _, request := range ending.Requests {
		// What cannot be read here was not saved, and undo says so of each path.
		saved, _ := readManifest(p.stored(turn + "." + request + savedSuffix))
		h.before.learn(saved)
		for _, e := range saved {
			if ending.idle(e) && repositoryOf(e.path) == "" {
				// This is the person's work, and newer than the checkpoint, so undo goes back no further.
				h.before.saved[e.path] = e
				delete(h.arrived, e.path)
			} else if _, made := h.rootOf(e.path); !made && e.kind != absent && e.kind != opaque && h.before.at(e.path).kind == absent {
				h.arrived[e.path] = e
			}
			if h.copied[e.path] = e; e.has(root) {
				h.roots[e.path] = h.roots[e.path] || e.kind == absent
			}
		}
	}
	return h, err
}

// rootOf reports whether a request named a path or a folder above it, and whether one that it named was yet to be made.
func (h history) rootOf(path string) (isNamed, made bool) {
	for ; path != ""; path = parent(path) {
		wasAbsent, found := h.roots[path]
		isNamed, made = isNamed || found, made || wasAbsent
	}
	return isNamed, made
}

// present records the project now, and all that is below the roots.
func (p project) present(ctx context.Context, h history) (view, error) {
	snapshot, err := p.snapshot(ctx, h.before.snapshot)
	if err != nil {
		return view{}, err
	}
	held := overlay(snapshot, sorted(slices.Collect(maps.Values(h.copied))))
	after, looker, room := view{snapshot, map[string]entry{}}, p.looker(), p.Limits.SavedBytes
	var all listing
	var last string
	for _, path := range slices.SortedFunc(maps.Keys(h.roots), comparePaths) {
		if len(all) > 0 && within(path, last) {
			continue
		}
		found, err := p.below(ctx, looker, path, false, p.Limits.SavedFiles+len(held))
		if err != nil && !errors.Is(err, errTooMany) {
			return view{}, err
		}
		// What has grown too large stays unknown, and undo leaves it alone.
		if size := newBytes(p.reuse(slices.Clone(found), held.below(path))); err == nil && size <= room && p.hasRoom(size) == nil {
			all, last, room = append(all, found...), path, room-size
		}
	}
	all = slices.DeleteFunc(all, func(e entry) bool { listed := snapshot.find(e.path); return listed != nil && listed.kind != opaque })
	if err := p.keep(ctx, p.reuse(all, held)); err != nil {
		return view{}, err
	}
	after.learn(all)
	return after, nil
}

// compare lists the changes between the start of the turn and a later view.
func (h history) compare(after view) (changes []change) {
	var paths []string
	pairs(h.before.snapshot, after.snapshot, func(a, b *entry) {
		if a == nil || b == nil || !a.same(b) {
			paths = append(paths, cmp.Or(a, b).path)
		}
	})
	for _, more := range []map[string]entry{h.before.saved, h.arrived, after.saved} {
		paths = slices.AppendSeq(paths, maps.Keys(more))
	}
	slices.SortFunc(paths, comparePaths)
	returns := map[string]bool{"": true}
	for _, path := range slices.Compact(paths) {
		c := change{h.before.at(path), after.at(path)}
		// What came during the turn and was then removed may have been the person's, so it comes back too.
		if e, arrived := h.arrived[path]; arrived && c.after.kind == absent && (returns[parent(path)] || h.before.at(parent(path)).kind != absent) {
			c.before, returns[path] = e, true
		}
		if path == "" || !c.isNews(h.before, after) {
			continue
		}
		c.before.marks, c.after.marks = 0, c.after.marks&recent
		if isNamed, _ := h.rootOf(path); isNamed {
			c.before.marks = named
		}
		changes = append(changes, c)
	}
	return changes
}

// isNews reports whether a change is one to take back, or one to tell of because it cannot be.
func (c change) isNews(before, after view) bool {
	path := c.before.path
	switch {
	case c.before.kind != opaque && c.after.kind != opaque:
		return !c.before.same(&c.after)
	case c.before.kind == absent || repositoryOf(path) != "" && c.after.kind != absent:
		return false // What the turn has added among the ignored files stays, and so does a repository's history.
	case c.before.kind == opaque:
		return before.at(parent(path)).kind != opaque && (c.after.kind == absent || c.before.stamp != c.after.stamp)
	}
	return after.at(parent(path)).kind != opaque || c.before.has(root)
}

// replacedRepositories finds each nested repository that was saved, and in whose place the turn
// has made another. Undo takes no history away, so it can only say that the old one stays gone.
func (p project) replacedRepositories(h history, after view, start time.Time) (changes []change) {
	for path, was := range h.before.saved {
		if was.kind != folder || path == "" || path != repositoryOf(path) || after.at(path).kind != opaque {
			continue
		}
		if at, known := born(p.inTree(path)); known && at >= start.UnixNano() {
			was.marks = 0
			changes = append(changes, change{was, after.at(path)})
		}
	}
	return changes
}

// markForeign finds the files that are older than the turn, and have come from somewhere that undo will not put them back in.
func (p project) markForeign(changes []change, start time.Time) {
	moved := map[uint64]bool{}
	for i := range changes {
		if before := &changes[i].before; before.hasContent() && before.restorable() {
			moved[before.inode] = true
		}
	}
	for i := range changes {
		if c := &changes[i]; c.after.hasContent() && !moved[c.after.inode] {
			if at, known := born(p.inTree(c.after.path)); known && at < start.UnixNano() {
				c.before.marks |= foreign
			}
		}
	}
}

func (p project) writeChanges(turn string, changes []change) error {
	entries := make([]entry, 0, 2*len(changes))
	for _, c := range changes {
		entries = append(entries, c.before, c.after)
	}
	return p.write(turn+turnSuffix, entries)
}

func (p project) readChanges(turn string) ([]change, error) {
	entries, err := p.read(turn + turnSuffix)
	changes := make([]change, len(entries)/2)
	for i := range changes {
		changes[i] = change{entries[2*i], entries[2*i+1]}
	}
	return changes, err
}
