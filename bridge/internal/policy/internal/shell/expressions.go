package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/tools"
)

// test follows the inside of [[ ]].
func (w *walker) test(expression syntax.TestExpr, s scope) {
	switch x := expression.(type) {
	case *syntax.Word:
		w.value(x, s)
	case *syntax.ParenTest:
		w.test(x.X, s)
	case *syntax.UnaryTest:
		if x.Op == syntax.TsVarSet || x.Op == syntax.TsRefVar {
			w.unusual() // These evaluate a subscript in the name.
		}
		w.test(x.X, s)
	case *syntax.BinaryTest:
		for _, side := range []syntax.TestExpr{x.X, x.Y} {
			word, isWord := side.(*syntax.Word)
			if isWord && listed(x.Op.String(), "-eq -ne -lt -le -gt -ge") {
				w.number(word, s)
			} else {
				w.test(side, s)
			}
		}
	}
}

// calculate follows arithmetic that stands alone, and may assign.
func (w *walker) calculate(expression syntax.ArithmExpr, s scope) scope {
	for _, name := range w.arithmetic(expression, s) {
		w.checkVariable(name, anyNumber, false)
		s = s.with(name, anyNumber)
	}
	return s
}

// arithmetic checks that an expression holds only numbers, and returns the variables that it assigns.
func (w *walker) arithmetic(expression syntax.ArithmExpr, s scope) (assigned []string) {
	var target syntax.ArithmExpr
	switch x := expression.(type) {
	case *syntax.Word:
		w.number(x, s)
	case *syntax.ParenArithm:
		assigned = w.arithmetic(x.X, s)
	case *syntax.UnaryArithm:
		if assigned = w.arithmetic(x.X, s); x.Op == syntax.Inc || x.Op == syntax.Dec {
			target = x.X
		}
	case *syntax.BinaryArithm:
		assigned = append(w.arithmetic(x.X, s), w.arithmetic(x.Y, s)...)
		if op := x.Op.String(); strings.HasSuffix(op, "=") && !listed(op, "== != <= >=") {
			target = x.X
		}
	default:
		w.unusual()
	}
	if word, ok := target.(*syntax.Word); ok && syntax.ValidName(word.Lit()) {
		return append(assigned, word.Lit())
	} else if target != nil {
		w.unusual()
	}
	return assigned
}

// number checks a word that the shell evaluates as arithmetic. Any other text
// there could hold a subscript, whose substitutions the shell would run.
func (w *walker) number(word *syntax.Word, s scope) {
	var values []tools.Word
	if name := word.Lit(); syntax.ValidName(name) {
		values = w.lookup(name, s)
	} else {
		values = w.value(word, s)
	}
	if slices.ContainsFunc(values, func(value tools.Word) bool { return !isNumber(value) }) {
		w.unusual()
	}
}

func isNumber(word tools.Word) bool {
	return word.Certainty <= tools.Plain && strings.Trim(strings.TrimSpace(word.Text), "0123456789") == ""
}

// listed reports whether a name is in a list with spaces between its items. An item may start or end with *.
func listed(name, list string) bool {
	for item := range strings.FieldsSeq(list) {
		prefix, open := strings.CutSuffix(item, "*")
		suffix, ends := strings.CutPrefix(item, "*")
		if item == name || open && strings.HasPrefix(name, prefix) || ends && strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}
