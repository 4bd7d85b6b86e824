package risk

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// declareFunction rates the body at once, since the shell calls some
// functions by itself, and again at each call, with the arguments.
func (s *scan) declareFunction(f *syntax.FuncDecl) {
	name := ""
	if f.Name != nil {
		name = f.Name.Value
	}
	s.functions[name] = append(s.functions[name], f.Body)
	s.function(name, []*syntax.Stmt{f.Body}, []string{unknown}, "")
}

func (s *scan) function(name string, bodies []*syntax.Stmt, args []string, stdin string) (out string) {
	if s.running[name] {
		if s.forked {
			s.high(stopsMachine) // a fork bomb
		}
		return unknown
	}
	s.running[name] = true
	defer delete(s.running, name)
	defer func(forked bool) { s.forked = forked }(s.forked)
	s.forked = false
	s.withArguments(args, func() { out = s.stmts(bodies, stdin) })
	return out
}

func (s *scan) withArguments(args []string, run func()) {
	outer := s.values["@"]
	s.values["@"] = []string{strings.Join(args, cut)}
	s.maybe(run)
	s.values["@"] = outer
}

// invoke rates a command as the shell finds it. The definition of a function
// or an alias may not have run, so the program of that name counts as well.
func (s *scan) invoke(words []string, stdin string) (out string) {
	if len(words) == 0 {
		return ""
	}
	name := words[0]
	if bodies := s.functions[name]; len(bodies) > 0 {
		base := s.base
		s.base = -1 // mark the call: the body may belong to another script
		out = s.function(name, bodies, words[1:], stdin)
		s.base = base
	}
	if key := "alias " + name; len(s.aliases[name]) > 0 && !s.running[key] {
		s.running[key] = true
		for _, body := range s.aliases[name] {
			out += s.script(body+" "+quoteAll(words[1:]), stdin)
		}
		delete(s.running, key)
	}
	return out + s.run(words, stdin)
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
