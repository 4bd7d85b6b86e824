package risk

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxUnrolled bounds the items of a loop that are followed one by one.
const maxUnrolled = 64

// loop goes round a second time if the first round changed a variable.
func (s *scan) loop(body []*syntax.Stmt, stdin string) (out string) {
	if s.maybe(func() { out = s.stmts(body, stdin) }) {
		s.maybe(func() { out = s.stmts(body, stdin) })
	}
	return out
}

func (s *scan) forLoop(c *syntax.ForClause, stdin string) string {
	iter, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		s.expression(c.Loop)
		return s.loop(c.Do, stdin)
	}
	items := slices.Concat(s.variants(iter.Items)...)
	if !iter.InPos.IsValid() {
		items = strings.Split(s.value("@"), cut)
	}
	name := iter.Name.Value
	s.assign(name, items)
	if items = s.values[name]; len(items) < 2 || len(items) > maxUnrolled || !s.derivesValues(c.Do) {
		return s.loop(c.Do, stdin)
	}
	out, changed := s.round(name, items, c.Do, stdin)
	if changed {
		out, _ = s.round(name, items, c.Do, stdin)
	}
	return out
}

// derivesValues reports whether a loop's body has an assignment or a substitution. With all
// items at once, each of those has as many values as there are items, and their combinations multiply.
func (s *scan) derivesValues(body []*syntax.Stmt) (found bool) {
	for _, stmt := range body {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			switch node.(type) {
			case *syntax.Assign, *syntax.CmdSubst:
				found = true
			}
			return !found && s.spend(1)
		})
	}
	return found
}

// round follows a loop's body once for each item, each time from the same
// state. Afterwards every variable has all the values that any item gave it.
func (s *scan) round(name string, items []string, body []*syntax.Stmt, stdin string) (out string, changed bool) {
	reached := map[string][]string{}
	for _, item := range items {
		s.apart(func() {
			s.set(name, item)
			start := len(s.earlier)
			changed = s.maybe(func() { out += s.stmts(body, stdin) }) || changed
			for _, old := range s.earlier[start:] {
				reached[old.name] = s.distinct(slices.Concat(reached[old.name], s.values[old.name]))
			}
		})
	}
	for _, variable := range slices.Sorted(maps.Keys(reached)) {
		s.set(variable, slices.Concat(s.possible(variable), reached[variable])...)
	}
	return out, changed
}
