package shell

import (
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/words"
)

// history records what a command changes and what its judgement has read from
// the disk. Where the two meet, the judgement is of a disk that will be gone.
type history struct {
	// relied are the scripts, settings and links that were read, and loaded the first of them in the working tree.
	relied []string
	loaded string
	edits  []edit
	globs  []glob
	// worked and rewritten say that an earlier part may have made any files, or replaced any.
	worked, rewritten bool
	rewriter          *Part
	// arrived are the new names of the project's files that were moved.
	arrived []string
	// concurrent says that some part runs in the background, so that the order of the parts says nothing.
	concurrent bool
}

type edit struct {
	places.Place
	how change
}

// A glob is the last name of a pattern, and the folder in which that is looked for. The folder is empty if it could be any.
type glob struct{ folder, name string }

func (c *call) Rewrites() {
	c.needWork()
	c.w.rewriter = c.part
	c.w.rewritten = true
}

// rewrittenFor reports whether a part other than the call's own may have replaced the working tree.
func (w *walker) rewrittenFor(c *call) bool { return w.rewritten && w.rewriter != c.part }

func (c *call) rely(path string) {
	if !slices.Contains(c.w.relied, path) {
		c.w.relied = append(c.w.relied, path)
	}
}

// loads notes that a file was read for the judgement.
func (w *walker) loads(c *call, p places.Place) {
	if !w.places.Inside(p) || strings.Contains(p.Real+"/", "/.git/") {
		return
	}
	if w.loaded = c.show(p); w.rewrittenFor(c) {
		c.block(Strays, words.PolicyStale, c.show(p))
	}
}

// changes notes that a file is changed by name.
func (w *walker) changes(c *call, p places.Place, how change) {
	// What the name will mean, and so what would be lost, cannot be seen yet.
	if w.rewrittenFor(c) && w.places.Inside(p) && how != adds || c.part.Globbed && w.worked && !w.lenient() {
		c.block(Strays, words.PolicyStale, c.show(p))
	}
	// A file that is moved and then removed or overwritten would be lost under a name that does not exist yet.
	if how != adds && !w.lenient() && slices.Contains(w.arrived, places.Fold(p.Real)) {
		c.block(Strays, words.PolicyStale, c.show(p))
	}
	w.edits = append(w.edits, edit{p, how})
}

// makes reports whether an earlier part makes the place, or something below it.
func (w *walker) makes(p places.Place) bool {
	return w.worked || slices.ContainsFunc(w.edits, func(e edit) bool { return places.Within(places.Fold(e.Real), places.Fold(p.Real)) })
}

// mayBeGone reports whether an earlier part may have taken a folder away.
func (w *walker) mayBeGone(p places.Place) bool {
	return w.rewritten && p.Real != w.places.Project ||
		slices.ContainsFunc(w.edits, func(e edit) bool { return e.how >= renames && places.Within(p.Real, e.Real) })
}

// glob expands a pattern against the disk. It reports false if the matches may be others by the time that it runs.
func (w *walker) glob(folder places.Folder, pattern string) (matches []string, ok bool) {
	w.ReadDisk = true
	if matches, ok = w.places.Glob(folder, pattern); w.trace != nil {
		return w.trace.limit(matches), ok
	}
	above, name := filepath.Split(strings.TrimRight(pattern, "/"))
	g := glob{name: name}
	if !places.IsPattern(above) {
		g.folder = w.places.Resolve(folder, places.Unescape(above)+".").Real
	}
	w.globs = append(w.globs, g)
	ok = ok && len(matches) <= maxMatches && w.spend(len(matches)) && !w.rewritten
	return matches, ok && !slices.ContainsFunc(w.edits, func(e edit) bool { return e.couldMatch(g) })
}

// couldMatch reports whether the edit makes a new name that the glob would find. mkdir -p makes the names above its path too.
func (e edit) couldMatch(g glob) bool {
	path, below := places.Below(places.Fold(e.Entry), places.Fold(g.folder))
	if !below {
		path = e.Entry
	}
	if e.Info != nil || e.how > replaces || !below && g.folder != "" {
		return false
	}
	return slices.ContainsFunc(strings.Split(places.Fold(path), "/"), func(name string) bool {
		matched, err := places.Match(places.Fold(g.name), name)
		return matched || err != nil
	})
}

// checkHistory ignores the order of the parts, which pipes and loops do not keep.
func (w *walker) checkHistory() {
	for _, e := range w.edits {
		for _, path := range w.relied {
			if e.touches(places.Fold(path)) {
				w.giveUp(words.PolicyStale, Shorten(w.places.Show(path)))
				return
			}
		}
		if w.concurrent && slices.ContainsFunc(w.globs, e.couldMatch) {
			w.giveUp(words.PolicyStale, Shorten(w.places.Show(e.Real)))
			return
		}
	}
	if w.concurrent && w.rewritten && w.loaded != "" {
		w.giveUp(words.PolicyStale, w.loaded)
	}
}

func (e edit) touches(folded string) bool {
	if e.how == adds {
		return folded == places.Fold(e.Real)
	}
	return places.Within(folded, places.Fold(e.Real)) || e.how >= renames && places.Within(folded, places.Fold(e.Entry))
}
