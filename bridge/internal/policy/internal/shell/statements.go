package shell

import (
	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/tools"
)

func (w *walker) stmts(list []*syntax.Stmt, s scope) result {
	r := s.silent()
	for _, stmt := range list {
		before := r.output
		r = w.stmt(stmt, r.either())
		r.output = inSequence(before, r.output)
	}
	return r
}

func inSequence(first, second tools.Word) tools.Word {
	switch literal("") {
	case first:
		return second
	case second:
		return first
	}
	return anything
}

func (w *walker) stmt(stmt *syntax.Stmt, s scope) result {
	w.depth++
	defer func(outer frame) {
		w.depth--
		w.span, w.input, w.fed = outer.span, outer.input, outer.fed
	}(w.frame)
	if !w.spend(1) {
		return s.unchanged()
	}
	if w.parent == nil {
		w.span = [2]int{int(stmt.Pos().Offset()), int(stmt.End().Offset())}
	}
	// With no command, shells disagree on whether a redirection sees the new value.
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) == 0 && !onlyDiscards(stmt.Redirs) {
		w.unusual()
	}
	diverts := w.redirects(stmt, s)
	r := w.command(stmt.Cmd, s)
	if diverts {
		r.output = anything
	}
	if !onlyDiscards(stmt.Redirs) {
		// A redirection that fails keeps the command from running.
		r.failed = r.failed.merge(s)
	}
	if stmt.Negated {
		r.ok, r.failed = r.failed, r.ok
	}
	if stmt.Background {
		w.concurrent = true
		return s.unchanged()
	}
	return r
}

func (w *walker) command(command syntax.Command, s scope) result {
	switch c := command.(type) {
	case nil:
		return s.unchanged()
	case *syntax.CallExpr:
		return w.simple(c, s)
	case *syntax.DeclClause:
		return w.declare(c, s)
	case *syntax.BinaryCmd:
		return w.binary(c, s)
	case *syntax.Block:
		return w.stmts(c.Stmts, s)
	case *syntax.Subshell:
		return result{s, s, w.subshell(c.Stmts, s)}
	case *syntax.IfClause:
		return w.branch(c, s).unchanged()
	case *syntax.CaseClause:
		return w.cases(c, s).unchanged()
	case *syntax.WhileClause:
		return w.while(c, s).unchanged()
	case *syntax.ForClause:
		if loop, ok := c.Loop.(*syntax.WordIter); ok && !c.Select {
			return w.forEach(loop, c.Do, s).unchanged()
		}
		w.unusual()
		w.within(c.Loop, s)
		return w.repeat(s.forget(), func(s scope) scope { return w.stmts(c.Do, s).either() }).unchanged()
	case *syntax.TestClause:
		w.test(c.X, s)
		return s.silent()
	case *syntax.ArithmCmd:
		return w.calculate(c.X, s).silent()
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return w.stmt(c.Stmt, s)
		}
	case *syntax.FuncDecl:
		if w.lenient() && c.Name != nil {
			w.define(c)
			return s.silent()
		}
	}
	w.unusual()
	s = s.forget()
	w.within(command, s)
	return s.unchanged()
}

func (w *walker) subshell(list []*syntax.Stmt, s scope) (output tools.Word) {
	defer func(jumped *scope) { w.jumped = jumped }(w.jumped)
	return w.stmts(list, s).output
}

func (w *walker) binary(c *syntax.BinaryCmd, s scope) result {
	// A long list nests to the left in the tree, though not in the command.
	w.depth--
	left := w.stmt(c.X, s)
	w.depth++
	switch c.Op {
	case syntax.AndStmt:
		right := w.stmt(c.Y, left.ok)
		return result{right.ok, left.failed.merge(right.failed), inSequence(left.output, right.output)}
	case syntax.OrStmt:
		right := w.stmt(c.Y, left.failed)
		return result{left.ok.merge(right.ok), right.failed, joinOutputs(left.output, right.output)}
	}
	if w.input, w.fed = left.output, true; c.Op == syntax.PipeAll {
		w.input = anything
	}
	right := w.stmt(c.Y, s)
	// zsh runs the last command of a pipe in the shell itself, and bash in a copy of it.
	after := s.merge(right.either())
	return result{after, after, right.output}
}

func (w *walker) branch(c *syntax.IfClause, s scope) scope {
	if len(c.Cond) == 0 {
		return w.stmts(c.Then, s).either()
	}
	condition := w.stmts(c.Cond, s)
	after := w.stmts(c.Then, condition.ok).either()
	if c.Else == nil {
		return after.merge(condition.failed)
	}
	return after.merge(w.branch(c.Else, condition.failed))
}

func (w *walker) cases(c *syntax.CaseClause, s scope) scope {
	w.value(c.Word, s)
	after := s
	for _, item := range c.Items {
		for _, pattern := range item.Patterns {
			w.value(pattern, s)
		}
		if after = after.merge(w.stmts(item.Stmts, s).either()); item.Op != syntax.Break {
			s = after
		}
	}
	return after
}
