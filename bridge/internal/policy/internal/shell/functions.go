package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/tools"
)

// A function is one definition in a script, with the text of the file that holds it.
type function struct {
	body   *syntax.Stmt
	source string
}

// define keeps every definition of a name, since each may lie in a branch that is not taken.
func (w *walker) define(declared *syntax.FuncDecl) {
	name, f := declared.Name.Value, function{declared.Body, w.source}
	if !slices.Contains(w.functions[name], f) {
		w.functions[name] = append(w.functions[name], f)
	}
}

func (w *walker) callFunction(command []tools.Word, s scope) result {
	// If no definition was reached, a program of that name runs.
	w.newCall(s, command).judge(command)
	// A function that calls itself ends at the limit on depth, and so asks.
	defer func(outer frame) { w.frame = outer }(w.frame)
	inner, after := s, s
	inner.args, inner.hasArgs = command[1:], true
	for _, f := range w.functions[command[0].Text] {
		w.source = f.source
		after = after.merge(w.landed(w.stmt(f.body, inner).either()))
	}
	after.args, after.hasArgs = s.args, s.hasArgs
	return after.unchanged()
}
