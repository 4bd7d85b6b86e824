package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/tools"
)

// maxRounds is how often a loop is followed before what it changes is taken for unknown.
const maxRounds = 3

func (w *walker) while(c *syntax.WhileClause, s scope) scope {
	return w.repeat(s, func(s scope) scope {
		condition := w.stmts(c.Cond, s)
		if c.Until {
			condition.ok, condition.failed = condition.failed, condition.ok
		}
		return w.stmts(c.Do, condition.ok).either().merge(condition.failed)
	})
}

// repeat follows a loop's body until another round would start from no new state.
func (w *walker) repeat(s scope, body func(scope) scope) scope {
	for round := 1; w.spend(1); round++ {
		after := s.merge(w.landed(body(s)))
		if after.equal(s) && round > 1 {
			break
		}
		if round > 2*maxRounds {
			body(s.lost())
			return s.lost()
		}
		if round >= maxRounds {
			after = widened(s, after)
		}
		s = after
	}
	return s
}

// widened takes whatever a round has changed for unknown.
func widened(before, after scope) scope {
	for name, values := range after.variables {
		if !slices.Equal(values, before.values(name)) {
			after = after.with(name, anyWord)
		}
	}
	if !slices.Equal(before.folders, after.folders) {
		after.folders = after.lost().folders
	}
	return after
}

// landed adds the states in which a break, a continue or a return has left the code before this point.
func (w *walker) landed(s scope) scope {
	if w.jumped != nil {
		return s.merge(*w.jumped)
	}
	return s
}

// forEach follows the body once for each word, so that the variable has one value at a time.
func (w *walker) forEach(loop *syntax.WordIter, body []*syntax.Stmt, s scope) scope {
	name := loop.Name.Value
	w.checkVariable(name, anyWord, false)
	var lists [][]tools.Word
	for _, folder := range s.folders {
		lists = append(lists, w.fields(loop.Items, s.in(folder))...)
	}
	if !loop.InPos.IsValid() {
		lists = [][]tools.Word{s.arguments()}
	}
	after := s
	for _, items := range lists {
		current := s
		if len(items) == 0 {
			w.stmts(body, s.with(name, anyWord))
		}
		for _, item := range items {
			round := func(s scope) scope { return w.landed(w.stmts(body, s.with(name, oneOf(item))).either()) }
			if item.Certainty == tools.Below || item.Certainty == tools.Unknown {
				current = w.repeat(current, round)
			} else {
				current = round(current)
			}
			after = after.merge(current)
		}
	}
	return after
}

// oneOf is one of the words that a word may stand for.
func oneOf(word tools.Word) tools.Word {
	if word.Certainty == tools.Unknown {
		return anyWord
	}
	return word
}

func (s scope) arguments() []tools.Word {
	if s.hasArgs {
		return s.args
	}
	return []tools.Word{anything}
}
