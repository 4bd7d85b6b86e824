package shell

import (
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/risk"
)

// A change is what a call does to a file that it names.
type change int

const (
	adds change = iota
	replaces
	// renames takes the name away, and keeps the file in the project.
	renames
	removes
)

func (c *call) Create(path tools.Word) { c.changePath(path, adds) }

func (c *call) Write(path tools.Word) {
	if !isStream(path) {
		c.record(Step{Writes: &path})
	}
	c.changePath(path, replaces)
}

func (c *call) Remove(path tools.Word) { c.changePath(path, removes) }

func (c *call) Copy(from, to tools.Word) {
	c.Read(from)
	c.transfer(from, to)
}

func (c *call) Move(from, to tools.Word) {
	if isStream(to) {
		c.block(Strays, words.PolicyNotOneFile, to.Text)
	}
	how := removes
	if p, ok := c.resolve(to); ok && c.w.places.Inside(p) {
		how = renames
	}
	before := len(c.w.Changed)
	c.transfer(from, to)
	if source, _ := c.resolve(from); source.IsFile() && c.w.places.Inside(source) {
		for _, p := range c.w.Changed[before:] {
			c.w.arrived = append(c.w.arrived, places.Fold(p.Real))
		}
	}
	c.changePath(from, how)
}

// transfer judges where a copy or a move puts its file.
func (c *call) transfer(from, to tools.Word) {
	// A folder can hold anything, and a link that is moved leads somewhere else.
	source, known := c.resolve(from)
	if known && (source.IsDir() && !c.w.lenient() || source.Entry != source.Real) {
		c.block(Strays, words.PolicyNotOneFile, Shorten(from.Text))
	}
	target, ok := c.resolve(to)
	// A folder that is missing now may be made by an earlier part.
	isFolder, mayBeMade := target.IsDir() || strings.HasSuffix(to.Text, "/"), ok && c.w.makes(target)
	if !ok || !target.IsDir() {
		c.changePath(to, replaces)
	}
	if ok && !target.IsFile() && !isStream(to) && (isFolder || mayBeMade) {
		name := literal(filepath.Base(from.Text))
		if from.Certainty != tools.Literal {
			name.Certainty = max(from.Certainty, tools.Plain)
		}
		effects := c.w.Effects
		if c.changePath(concat(literal(to.Text+"/"), name), replaces); !isFolder {
			c.w.Effects = effects // A guess is judged, but not told as a fact.
		}
	}
}

func (c *call) changePath(path tools.Word, how change) {
	if isStream(path) && how <= replaces {
		return
	}
	c.needWork()
	if c.part.Changes = true; c.w.trace != nil {
		return
	}
	// A level removes single files, and a glob takes whatever is there when it runs.
	if how == removes && c.part.Globbed && !c.w.lenient() {
		c.block(Strays, words.PolicyRemovesMany)
	}
	all, ok := c.candidates(path)
	if !ok {
		c.unresolved()
	}
	for _, p := range all {
		c.changePlace(p, how)
	}
}

func (c *call) changePlace(p places.Place, how change) {
	w, m := c.w, c.w.places
	c.mayChange(p)
	switch {
	case p.Info != nil && !p.IsFile() && !p.IsDir(), how <= replaces && p.IsFile() && hardLinked(p):
		c.block(Strays, words.PolicyNotOneFile, c.show(p))
	case how != adds && (places.Within(m.Project, p.Real) || places.Within(m.Home, p.Real)):
		c.block(Strays, words.PolicyNotOneFile, c.show(p))
	}
	if how >= renames {
		w.effect(words.EffectRemoves, c.show(p))
	} else {
		w.effect(words.EffectWrites, c.show(p))
	}
	lost := how == replaces || how == removes && p.Entry == p.Real
	if lost && p.IsFile() && places.Within(p.Real, m.Project) && !slices.Contains(w.Loses, p.Real) {
		w.Loses = append(w.Loses, p.Real)
	}
	w.Changed = append(w.Changed, p)
	w.changes(c, p, how)
}

// mayChange judges where a change falls.
func (c *call) mayChange(p places.Place) {
	m := c.w.places
	if !c.w.spend(ratingCost) {
		return
	}
	if m.KiroHook(p) {
		c.block(Final, words.PolicyKiroHook)
	}
	for _, path := range slices.Compact([]string{p.Real, p.Entry}) {
		c.rated(risk.Edit([]string{path}, m.Project, c.w.rules))
		// The ratings know a home folder only in its usual places.
		if !places.Within(path, m.Project) && m.Tilde(path) != path {
			c.rated(risk.Edit([]string{m.Tilde(path)}, m.Project, c.w.rules))
		}
	}
	switch {
	case !m.Workable(p):
		c.block(Strays, words.PolicyOutside, c.show(p))
	case m.Governs(p):
		c.block(Strays, words.PolicyGoverns, c.show(p))
	}
}

func (c *call) Work(paths ...tools.Word) {
	if c.workIn(literal(".")); c.w.trace != nil {
		return
	}
	for _, path := range paths {
		c.workIn(path)
		if p, ok := c.resolve(path); ok {
			c.w.Named = append(c.w.Named, p)
		}
	}
}

func (c *call) workIn(path tools.Word) {
	if isStream(path) {
		return
	}
	c.needWork()
	c.w.worked = true
	if path.Certainty == tools.Below {
		path = literal(path.Text)
	}
	all, ok := c.candidates(path)
	if !ok && (!c.w.lenient() || c.folder.Path == "") {
		c.unresolved()
	}
	for _, p := range all {
		if p.Real != c.Project() {
			c.mayChange(p)
			// A temporary folder may hold the project or a home, and work on it would reach them.
			if p.IsDir() && !c.w.places.Inside(p) && c.w.places.Private(p, true) {
				c.block(Strays, words.PolicyOutside, c.show(p))
			}
		}
		if !c.w.lenient() {
			c.w.effect(words.EffectWorks, c.show(p))
		}
	}
}

// hardLinked reports whether a file has other names, which may lie anywhere on the disk.
func hardLinked(p places.Place) bool {
	stat, ok := p.Info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink > 1
}
