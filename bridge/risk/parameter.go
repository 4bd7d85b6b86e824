package risk

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parameter expands $x and ${…}. A value that is cut up or rewritten counts as
// decoded: harmless as an argument, hidden code as a command.
func (s *scan) parameter(p *syntax.ParamExp) string {
	var operands []string
	for _, word := range parameterWords(p) {
		operands = append(operands, s.text(word))
	}
	for _, expr := range parameterSums(p) {
		s.expression(expr)
	}
	if p.NestedParam != nil {
		return s.part(p.NestedParam) + decoded
	}
	if p.Param == nil || p.Length {
		return unknown
	}
	value := s.value(p.Param.Value)
	if index, ok := p.Index.(*syntax.Word); ok {
		if n, err := strconv.Atoi(index.Lit()); err == nil {
			value = element(value, n)
		}
	}
	if p.Excl {
		s.medium(unresolved)
		return s.value(value)
	}
	if p.Exp != nil {
		operand := strings.Join(operands, "")
		switch p.Exp.Op {
		case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
			return operand
		case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
			return value
		case syntax.AssignUnset, syntax.AssignUnsetOrNull:
			s.assign(p.Param.Value, []string{value, operand})
			fallthrough
		case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
			if certain(value) == "" {
				return operand + origins(value)
			}
			return value
		case syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix:
			if rest, ok := trimmed(p, value); ok {
				return rest
			}
		case syntax.OtherParamOps:
			s.medium(unresolved)
			s.script(": "+value, "") // ${x@P} runs the substitutions in x
		}
	}
	if p.Exp == nil && p.Slice == nil && p.Repl == nil && p.Flags == nil || certain(value) == "" {
		return value
	}
	return value + decoded
}

// trimmed works out ${x%pattern} and its like, where the value and the pattern are plain.
func trimmed(p *syntax.ParamExp, value string) (string, bool) {
	if p.Exp.Word == nil || p.Flags != nil {
		return "", false
	}
	pattern := p.Exp.Word.Lit()
	_, assumed := usualValues[p.Param.Value]
	if assumed || pattern == "" || strings.ContainsAny(pattern, `\?[(~`) ||
		len(value)+len(pattern) > 256 || !known(value) || value == "." || strings.ContainsAny(value, "*?[~"+cut) {
		return "", false
	}
	for n := range len(value) + 1 {
		if p.Exp.Op == syntax.RemLargePrefix || p.Exp.Op == syntax.RemLargeSuffix {
			n = len(value) - n
		}
		part, rest := value[:n], value[n:]
		if p.Exp.Op == syntax.RemSmallSuffix || p.Exp.Op == syntax.RemLargeSuffix {
			part, rest = value[len(value)-n:], value[:len(value)-n]
		}
		if wildcard(part, pattern) {
			return rest, true
		}
	}
	return value, true
}

func parameterWords(p *syntax.ParamExp) []*syntax.Word {
	switch {
	case p.Exp != nil:
		return []*syntax.Word{p.Exp.Word}
	case p.Repl != nil:
		return []*syntax.Word{p.Repl.Orig, p.Repl.With}
	}
	return nil
}

func parameterSums(p *syntax.ParamExp) []syntax.ArithmExpr {
	sums := []syntax.ArithmExpr{p.Index}
	if p.Slice != nil {
		sums = append(sums, p.Slice.Offset, p.Slice.Length)
	}
	return slices.DeleteFunc(sums, func(e syntax.ArithmExpr) bool { return e == nil })
}
