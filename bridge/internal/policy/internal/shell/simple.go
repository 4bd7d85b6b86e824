package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
)

// simple follows a call with its assignments, in each folder and with each value that its words may have.
func (w *walker) simple(c *syntax.CallExpr, s scope) result {
	if len(c.Args) == 0 {
		for _, assign := range c.Assigns {
			s, _ = w.assign(assign, s, false, nil)
		}
		return s.silent()
	}
	var all *result
	for _, folder := range s.folders {
		here, globs := s.in(folder), len(w.globs)
		for _, command := range w.fields(c.Args, here) {
			r := w.run(c.Assigns, command, here, len(w.globs) > globs)
			if all != nil {
				r = result{all.ok.merge(r.ok), all.failed.merge(r.failed), joinOutputs(all.output, r.output)}
			}
			all = &r
		}
	}
	return *all
}

func (w *walker) run(assigns []*syntax.Assign, command []tools.Word, s scope, globbed bool) result {
	var env []tools.Word
	inner, first := s, len(w.Parts)
	for _, assign := range assigns {
		// An empty IFS before read only keeps the spaces of the line.
		if w.written(assign) != "IFS=" || len(command) == 0 || command[0] != literal("read") {
			var word tools.Word
			inner, word = w.assign(assign, inner, true, nil)
			env = append(env, word)
		}
	}
	// A rule covers these assignments only if it names them together with the command.
	for _, p := range w.Parts[first:] {
		if len(p.Words) == 1 && slices.Contains(env, p.Words[0]) {
			p.Words = slices.Concat(env, command)
		}
	}
	if len(command) == 0 {
		return inner.silent()
	}
	if w.functions[command[0].Text] != nil && command[0].Certainty == tools.Literal {
		return w.callFunction(command, inner)
	}
	c := w.newCall(inner, command)
	if !w.lenient() {
		c.part.Env, c.part.Globbed = env, globbed
	}
	if r, ok := c.builtin(command, s); ok {
		w.Calls = append(w.Calls, Call{Words: command, Understood: !c.doubted})
		if len(env) > 0 {
			// A plain sh keeps an assignment that stands before some builtins.
			r.ok, r.failed = r.ok.merge(inner), r.failed.merge(inner)
		}
		return r
	}
	c.judge(command)
	if w.upsets(command) {
		s = s.lost()
	}
	return result{s, s, c.output}
}

// upsets reports whether a call that the tables judge changes the shell itself.
func (w *walker) upsets(command []tools.Word) bool {
	name := command[0].Text
	if listed(name, "command builtin noglob nocorrect") && len(command) > 1 {
		return listed(command[1].Text, builtins) || w.upsets(command[1:])
	}
	return listed(name, "alias chdir emulate enable setopt unsetopt") || !w.lenient() && listed(name, "shopt hash mapfile readarray getopts let") ||
		name == "printf" && slices.Contains(command, literal("-v"))
}

// assign follows one assignment. It returns it as a word too, for rules to match.
func (w *walker) assign(a *syntax.Assign, s scope, exported bool, keyword []tools.Word) (scope, tools.Word) {
	if a.Name == nil || a.Index != nil || a.Array != nil {
		w.unusual()
		if w.within(a, s); a.Name == nil {
			return s, anyWord
		}
		return s.with(a.Name.Value, anyWord), anyWord
	}
	name := a.Name.Value
	var values []tools.Word
	switch {
	case a.Naked && slices.Contains(s.values(name), inherited):
		values = []tools.Word{anyWord}
	case a.Naked:
		values = s.values(name)
	case a.Append:
		w.value(a.Value, s)
		values = []tools.Word{anyWord}
	default:
		values = w.value(a.Value, s)
	}
	word := concat(literal(name+"="), values[0])
	if len(values) > 1 {
		word = concat(literal(name+"="), anyWord)
	}
	for _, value := range values {
		c := w.newCall(s, append(slices.Clip(keyword), word))
		c.free()
		if exported {
			c.Setenv(name, value)
		} else if !w.lenient() && !mayAssign(name, value, false) {
			c.block(Strays, words.PolicySetsVariable, Shorten(name))
		}
	}
	if w.lenient() && listed(name, "CDPATH GLOBIGNORE") {
		w.giveUp(words.PolicySetsVariable, name)
	}
	return s.with(name, values...), word
}

// declare follows export and its kin.
func (w *walker) declare(c *syntax.DeclClause, s scope) result {
	keyword := c.Variant.Value
	// With no names, these print the environment.
	if keyword != "export" || len(c.Args) == 0 {
		w.unusual()
	}
	command := []tools.Word{literal(keyword)}
	for _, assign := range c.Args {
		if assign.Name == nil && strings.Contains(w.written(assign), "n") {
			s = s.forget() // The name may become a reference to another.
		}
		var word tools.Word
		s, word = w.assign(assign, s, true, command[:1])
		command = append(command, word)
	}
	w.Calls = append(w.Calls, Call{Words: command, Understood: true})
	return s.silent()
}
