package risk

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// stmts rates statements that read stdin, and returns what they print.
func (s *scan) stmts(list []*syntax.Stmt, stdin string) string {
	var out strings.Builder
	for _, stmt := range list {
		out.WriteString(s.stmt(stmt, stdin))
	}
	return out.String()
}

func (s *scan) stmt(stmt *syntax.Stmt, stdin string) string { return s.stage(stmt, stmt, stdin) }

// stage rates stmt as a stage of the pipe that starts at first. A finding marks
// the pipe so far, since what flows in is part of the danger.
func (s *scan) stage(first, stmt *syntax.Stmt, stdin string) (out string) {
	if stmt == nil || !s.enter() {
		return unknown
	}
	defer s.leave()
	defer func(at [2]int, forked bool) { s.at, s.forked = at, forked }(s.at, s.forked)
	s.locate(first, stmt)

	stdin = s.redirectIn(stmt, stdin)
	if stmt.Background {
		s.forked = true
		s.maybe(func() { out = s.compound(stmt.Cmd, stdin) })
	} else {
		out = s.compound(stmt.Cmd, stdin)
	}
	out = s.redirectOut(stmt, out)
	if !s.spend(len(out)) {
		return unknown
	}
	return out
}

func (s *scan) locate(first, stmt *syntax.Stmt) {
	if s.base < 0 {
		return
	}
	var end uint
	if stmt.Cmd != nil {
		end = stmt.Cmd.End().Offset()
	}
	for _, r := range stmt.Redirs {
		end = max(end, r.End().Offset())
	}
	from, to := s.base+int(first.Pos().Offset()), min(s.base+int(end), len(s.command))
	if from < to {
		s.at = [2]int{from, to}
	}
}

func (s *scan) compound(cmd syntax.Command, stdin string) (out string) {
	branch := func(list []*syntax.Stmt) { s.maybe(func() { out += s.stmts(list, stdin) }) }
	switch c := cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		return s.simple(c, stdin)
	case *syntax.BinaryCmd:
		return s.chain(c, stdin)
	case *syntax.Block:
		return s.stmts(c.Stmts, stdin)
	case *syntax.Subshell:
		s.apart(func() { out = s.stmts(c.Stmts, stdin) })
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			branch(slices.Concat(c.Cond, c.Then))
		}
	case *syntax.CaseClause:
		s.texts(c.Word)
		for _, item := range c.Items {
			s.variants(item.Patterns)
			branch(item.Stmts)
		}
	case *syntax.WhileClause:
		return s.loop(slices.Concat(c.Cond, c.Do), stdin)
	case *syntax.ForClause:
		return s.forLoop(c, stdin)
	case *syntax.FuncDecl:
		s.declareFunction(c)
	case *syntax.DeclClause:
		return s.declare(c)
	case *syntax.TimeClause:
		return s.stmt(c.Stmt, stdin)
	case *syntax.CoprocClause:
		s.medium(mayChange)
		restoreProgram(c)
		s.texts(c.Name)
		branch([]*syntax.Stmt{c.Stmt})
	case *syntax.ArithmCmd:
		s.medium(mayChange) // to a plain sh, ((…)) is a command in two subshells
		s.expression(c)
	default:
		s.expression(c)
	}
	return out
}

func isPipe(c *syntax.BinaryCmd) bool { return c.Op == syntax.Pipe || c.Op == syntax.PipeAll }

// chain rates a pipe or an and-or list. The parser nests these to the left;
// flattening keeps a long chain from counting as a deep one.
func (s *scan) chain(c *syntax.BinaryCmd, stdin string) string {
	links := []*syntax.Stmt{c.Y, c.X}
	allAnd := c.Op == syntax.AndStmt
	for {
		left := links[len(links)-1]
		inner, ok := left.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(inner) != isPipe(c) || len(left.Redirs) > 0 {
			break
		}
		links = append(links[:len(links)-1], inner.Y, inner.X)
		allAnd = allAnd && inner.Op == syntax.AndStmt
	}
	slices.Reverse(links)

	if isPipe(c) {
		s.forked = true
		for _, link := range links {
			s.maybe(func() { stdin = s.stage(links[0], link, stdin) })
		}
		return stdin
	}
	var out strings.Builder
	out.WriteString(s.stmt(links[0], stdin))
	s.maybe(func() {
		for _, link := range links[1:] {
			if allAnd { // each link has seen all those before it run
				out.WriteString(s.stmt(link, stdin))
			} else {
				s.maybe(func() { out.WriteString(s.stmt(link, stdin)) })
			}
		}
	})
	return out.String()
}

// expression rates the substitutions in a test or in arithmetic.
func (s *scan) expression(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		word, ok := n.(*syntax.Word)
		if ok {
			s.subscripts(s.texts(word))
		}
		return !ok
	})
}

// subscripts rates text such as 'a[$(reboot)]', which arithmetic runs even
// though it was quoted.
func (s *scan) subscripts(texts []string) {
	for _, text := range texts {
		if like(text, "*[*$(*]*|*[*`*]*") {
			s.medium(unresolved)
			s.script(": "+text[strings.Index(text, "[")+1:], "")
		}
	}
}

func (s *scan) simple(c *syntax.CallExpr, stdin string) string {
	calls := s.variants(c.Args)
	var out strings.Builder
	run := func() {
		for _, a := range c.Assigns {
			s.assignment(a)
		}
		for _, words := range calls {
			out.WriteString(s.invoke(words, stdin))
		}
	}
	if len(c.Args) == 0 {
		run()
		return ""
	}
	if c.Args[0].Lit() == "" {
		s.medium(unresolved)
	}
	if len(c.Assigns) > 0 {
		s.maybe(run) // the assignments last only as long as the command
	} else {
		run()
	}
	return out.String()
}
