package shell

import (
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
)

// parameter gives the values of $name and of the forms of ${name…} that only compute text.
func (w *walker) parameter(p *syntax.ParamExp, s scope) []tools.Word {
	if p.Param == nil || p.Excl || p.Names != 0 || p.Index != nil && !w.isFirst(p) {
		w.unusual()
		w.within(p, s)
		return []tools.Word{anything}
	}
	name := p.Param.Value
	switch {
	case p.Length:
		return []tools.Word{anyNumber}
	case name == "@" || name == "*":
		w.unusual()
		w.within(p, s)
		return []tools.Word{anything}
	case p.Exp != nil:
		return w.operate(name, p.Exp, s)
	case p.Repl != nil:
		w.value(p.Repl.Orig, s)
		w.value(p.Repl.With, s)
	case p.Slice != nil:
		for _, bound := range []syntax.ArithmExpr{p.Slice.Offset, p.Slice.Length} {
			if bound != nil && len(w.arithmetic(bound, s)) > 0 {
				w.unusual()
			}
		}
	default:
		return w.lookup(name, s)
	}
	w.lookup(name, s)
	return []tools.Word{anyWord}
}

// isFirst knows the two arrays of the shell's own that everyday commands look into.
func (w *walker) isFirst(p *syntax.ParamExp) bool {
	index, ok := p.Index.(*syntax.Word)
	return ok && listed(p.Param.Value, "PIPESTATUS BASH_SOURCE") && listed(index.Lit(), "0 1")
}

func (w *walker) operate(name string, e *syntax.Expansion, s scope) (values []tools.Word) {
	operands := w.value(e.Word, s)
	// Whether quotes, a tilde or a glob count in the operand depends on the shell and on the quotes around it all.
	unsure := e.Word != nil && strings.ContainsAny(w.written(e.Word), `'\~`)
	if unsure {
		operands = []tools.Word{anyWord}
		if strings.Contains(w.written(e.Word), "'") && strings.ContainsAny(w.written(e.Word), "$`") {
			w.unusual()
		}
	}
	switch e.Op {
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return append(operands, literal(""))
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		// The default of a setting is what a project's script means to happen.
		if slices.Equal(s.values(name), []tools.Word{inherited}) && !s.forgot && syntax.ValidName(name) &&
			(name == "TMPDIR" && os.Getenv(name) == "" || w.lenient() && !listed(name, "HOME PWD TMPDIR")) {
			return operands
		}
		for _, value := range w.lookup(name, s) {
			if value.Text == "" {
				values = append(values, operands...)
			}
			if value != literal("") || e.Op == syntax.DefaultUnset {
				values = append(values, value)
			}
		}
		return values
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return w.lookup(name, s)
	case syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		for _, value := range w.lookup(name, s) {
			if e.Word == nil || e.Word.Lit() == "" || unsure || value.Certainty != tools.Literal {
				return []tools.Word{anyWord}
			}
			values = append(values, trim(value.Text, e.Word.Lit(), e.Op))
		}
		return values
	}
	w.unusual()
	return []tools.Word{anyWord}
}

// trim takes a pattern off one end of a text, as ${name%pattern} and its kin do.
func trim(text, pattern string, op syntax.ParExpOperator) tools.Word {
	if len(text) > 512 || len(pattern) > 64 || strings.ContainsAny(pattern, "[(|<") {
		return anyWord
	}
	// Here a star matches a slash too.
	flat, pattern := strings.ReplaceAll(text, "/", "\x00"), strings.ReplaceAll(pattern, "/", "\x00")
	for i := range len(text) + 1 {
		at := i
		if op == syntax.RemLargePrefix || op == syntax.RemSmallSuffix {
			at = len(text) - i
		}
		taken, kept := flat[at:], text[:at]
		if op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix {
			taken, kept = flat[:at], text[at:]
		}
		if matched, _ := places.Match(pattern, taken); matched {
			return literal(kept)
		}
	}
	return literal(text)
}
