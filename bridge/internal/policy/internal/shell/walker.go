package shell

import (
	"slices"
	"unicode"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// Past a limit, a request asks.
const (
	maxLength = 128 << 10
	maxDepth  = 100
	// maxWork bounds loops and expansions that multiply. A unit is a statement, a word or a path.
	maxWork = 20_000
	// ratingCost is the work of rating a path or a short script.
	ratingCost = 10
	maxValues  = 32
	maxEffects = 24
	maxShown   = 48
)

// A walker holds what has been learnt of one request.
type walker struct {
	Report
	frame
	history

	places      *places.Map
	rules       []risk.Rule
	depth, work int
	// ratings are those of the scripts read so far, by their text.
	ratings map[string]risk.Rating
	// trace is nil unless the walk is for a Trace, which needs no judgement of paths.
	trace *Trace
}

// A frame says where in the request the walker is. It is saved and put back around whatever nests.
type frame struct {
	// source is the shell text being read, and span the range of the request's own text that led to it.
	source string
	span   [2]int
	// parent is the call that runs the text, and is nil for the request's own.
	parent *Part
	inline bool
	// scripts are the project's scripts that are being read, outermost first. All
	// that is found in them counts for parent.
	scripts   []script
	functions map[string][]function

	input tools.Word
	fed   bool
	// jumped merges the scopes at each break, continue and return so far.
	jumped *scope
}

// Walk follows a command that starts in a folder.
func Walk(m *places.Map, rules []risk.Rule, folder, command string) Report {
	w := &walker{places: m, rules: rules, ratings: map[string]risk.Rating{}}
	w.input = anything
	w.span = [2]int{0, len(command)}
	w.text(command, scope{folders: []places.Folder{{Path: folder}}})
	w.checkHistory()
	return w.Report
}

// Access is what one of OpenCode's own tools does with a path.
type Access func(tools.Shell, tools.Word)

// Files judges the paths of a request that is no command. Each is a part.
func Files(m *places.Map, rules []risk.Rule, folder string, paths []string, access Access) Report {
	w := &walker{places: m, rules: rules}
	for _, path := range paths {
		w.file(places.Folder{Path: folder}, literal(path), access)
	}
	return w.Report
}

// file judges a path as a part of its own.
func (w *walker) file(folder places.Folder, path tools.Word, access Access) {
	c := w.newCall(scope{folders: []places.Folder{folder}}, nil)
	before := len(w.Changed)
	access(c, path)
	if !w.lenient() && path.Certainty == tools.Literal && len(w.Changed) > before {
		c.part.Target = w.Changed[before]
	}
}

// lenient reports whether the walker is in a project's script, where unknown programs pass.
func (w *walker) lenient() bool { return len(w.scripts) > 0 }

// newPart adds a part, except in a script, whose caller stands for all of it.
func (w *walker) newPart(command []tools.Word) *Part {
	if w.lenient() {
		return w.parent
	}
	p := &Part{Words: command, Span: w.span, Parent: w.parent, Inline: w.inline, Need: state.LevelRead}
	w.Parts = append(w.Parts, p)
	return p
}

// block gives a part an obstacle, and names the script in which it was found.
func (w *walker) block(p *Part, obstacle Obstacle, why words.Phrase, args ...any) {
	if obstacle <= p.Obstacle {
		return
	}
	text := why.Text(args...)
	if w.lenient() {
		text = words.PolicyInScript.Text(Shorten(w.scripts[len(w.scripts)-1].name), text)
	}
	p.Block(obstacle, text)
}

// giveUp reports what cannot be followed. A rule can still allow a script that holds it, by the script's name.
func (w *walker) giveUp(why words.Phrase, args ...any) {
	if w.lenient() {
		w.block(w.parent, Unusual, why, args...)
	} else {
		w.block(w.newPart(nil), Final, why, args...)
	}
}

// unusual reports syntax that the walker does not know. A script may hold it, if the caller assumes the worst of its result.
func (w *walker) unusual() {
	if !w.lenient() {
		w.giveUp(words.PolicySyntax)
	}
}

// spend reports whether the walker may go on after that much work.
func (w *walker) spend(work int) bool {
	if w.work <= maxWork && (w.work+work > maxWork || w.depth > maxDepth) {
		w.work = maxWork + 1
		w.Parts = append(w.Parts, &Part{Obstacle: Final, Why: words.PolicyTooLarge.Text()})
	}
	w.work += work
	return w.work <= maxWork
}

func (w *walker) effect(what words.Phrase, args ...any) {
	if len(w.Effects) < maxEffects {
		if line := what.Text(args...); !slices.Contains(w.Effects, line) {
			w.Effects = append(w.Effects, line)
		}
	}
}

// Shorten makes a model's text fit in a reason: one short line, with no hidden characters.
func Shorten(text string) string {
	var out []rune
	for _, r := range text {
		if len(out) == maxShown {
			return string(out[:maxShown-1]) + "…"
		}
		if !unicode.IsPrint(r) {
			r = '?'
		}
		out = append(out, r)
	}
	return string(out)
}
