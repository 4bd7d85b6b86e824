package shell

import (
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// A call is the tools.Shell to which the tables report what one command does.
type call struct {
	w      *walker
	part   *Part
	scope  scope
	folder places.Folder
	output tools.Word
	// doubted says that the tables have found something unknown or not routine.
	doubted bool
	// acted says that the call does something itself, and wraps that it runs another command.
	acted, wraps bool
}

func (w *walker) newCall(s scope, command []tools.Word) *call {
	c := &call{w: w, part: w.newPart(command), scope: s, folder: s.folders[0], output: anything}
	if len(s.folders) > 1 {
		c.folder = places.Folder{}
	}
	if !w.lenient() {
		c.part.Folder, c.part.Fed = c.Dir(), w.fed
		c.part.Unresolved = slices.ContainsFunc(command, func(word tools.Word) bool { return strings.Contains(word.Text, standIn) })
	}
	return c
}

func (c *call) judge(command []tools.Word) {
	w := c.w
	w.depth++
	defer func() { w.depth-- }()
	if len(command) == 0 || !w.spend(1) {
		return
	}
	name := path.Base(command[0].Text)
	if command[0].Certainty != tools.Literal {
		c.unresolved()
	} else if !w.lenient() {
		w.effect(words.EffectRuns, Shorten(name))
	}
	if len(command) == 1 && command[0] == literal("cat") {
		c.output = w.input
	}
	c.record(Step{Words: command})
	tools.Judge(c, command)
	w.Calls = append(w.Calls, Call{Words: command, Input: w.input, Understood: !c.doubted})
	if c.doubted {
		c.notUnderstood(name, command)
	} else if _, passes := tools.Unwrap(command); passes && c.wraps && !c.acted {
		c.free()
	}
}

func (c *call) block(obstacle Obstacle, why words.Phrase, args ...any) {
	c.w.block(c.part, obstacle, why, args...)
}

// unresolved reports a word that could change what is done or where. A script's words are the project's own affair.
func (c *call) unresolved() {
	c.part.Unresolved = c.part.Unresolved || !c.w.lenient()
	c.block(Strays, words.PolicyUnresolved)
}

// free marks a part that does nothing by itself.
func (c *call) free() {
	if !c.w.lenient() && c.part.Need == state.LevelRead {
		c.part.Need = state.LevelOff
	}
}

func (c *call) needWork() { c.part.Need, c.acted = state.LevelWork, true }

func (c *call) Fetch() {
	c.needWork()
	c.w.effect(words.EffectFetches)
}

func (c *call) Ask(why words.Phrase, args ...any) {
	c.doubted = true
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = Shorten(text)
		}
	}
	c.block(Unusual, why, args...)
}

func (c *call) Unknown(what string) {
	if c.doubted = true; !c.w.lenient() {
		c.block(Unusual, words.PolicyUnknown, Shorten(what))
	}
}

func (c *call) Run(command []tools.Word) tools.Word {
	if len(command) == 0 {
		return anything
	}
	defer func(outer frame) { c.w.frame = outer }(c.w.frame)
	c.w.parent, c.w.inline, c.wraps = c.part, false, true
	inner := c.w.newCall(c.scope.in(c.folder), command)
	inner.part.Globbed = c.part.Globbed
	inner.judge(command)
	return inner.output
}

func (c *call) In(folder tools.Word, do func()) {
	defer func(outer places.Folder) { c.folder = outer }(c.folder)
	for _, c.folder = range c.enter(folder) {
		do()
	}
}

func (c *call) Setenv(name string, value tools.Word) {
	c.scope = c.scope.with(name, oneOf(value))
	switch {
	case listed(name, folders) && value.Certainty == tools.Literal:
		for _, folder := range strings.Split(value.Text, ":") {
			// Python would take the code in a temporary folder for the project's own.
			if p := c.w.places.Resolve(c.folder, folder); !c.w.places.Inside(p) && (strings.HasSuffix(name, "PATH") || !c.w.places.Workable(p)) || c.w.places.Governs(p) {
				c.block(Strays, words.PolicySetsVariable, name)
			}
		}
	case !c.w.lenient() && !mayAssign(name, value, true):
		c.block(Strays, words.PolicySetsVariable, Shorten(name))
	}
}

func (c *call) Dir() string { return c.w.places.Real(c.folder.Path) }

func (c *call) Project() string { return c.w.places.Project }

func (c *call) Input() tools.Word { return c.w.input }

func (c *call) Prints(output tools.Word) { c.output = output }
