package risk

import (
	"slices"
	"strings"
)

// like reports whether text matches one of the patterns, which | separates.
// A * matches anything, slashes too.
func like(text, patterns string) bool {
	for patterns != "" {
		pattern := patterns
		patterns = ""
		if i := strings.IndexByte(pattern, '|'); i >= 0 {
			pattern, patterns = pattern[:i], pattern[i+1:]
		}
		if wildcard(text, pattern) {
			return true
		}
	}
	return false
}

func wildcard(text, pattern string) bool {
	star := strings.IndexByte(pattern, '*')
	if star < 0 {
		return text == pattern
	}
	text, ok := strings.CutPrefix(text, pattern[:star])
	for ok {
		pattern = pattern[star+1:]
		if star = strings.IndexByte(pattern, '*'); star < 0 {
			return strings.HasSuffix(text, pattern)
		}
		_, text, ok = strings.Cut(text, pattern[:star])
	}
	return false
}

func anyLike(texts []string, patterns string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return like(text, patterns) })
}

// A rule is one line of a table. Its pattern is the program, then terms:
//
//	push        the next operand, in any letter case
//	..          any number of operands
//	..!a|b      any number of operands, other than these
//	$           no further operand
//	-f|--force  one of these flags, anywhere: also in -fu, or as --forc
//	-X=delete   a flag with such a value, however it is attached
//	!term       no such flag, or no such operand anywhere
//	[-l|-t]     no flags but these, alone or as -lt
//
// Each takes alternatives with | and wildcards with *. An operand that follows
// a flag may be skipped, since it may be the flag's value: so no table needs
// to know every program's flags.
type rule struct {
	pattern string
	why     reason
}

// is reports whether the call fits a pattern, as in the tables.
func (c call) is(pattern string) bool {
	program, terms, _ := strings.Cut(pattern, " ")
	return like(c.name, program) && c.matches(strings.Fields(terms), false)
}

// without drops the flags and their values.
func (c call) without(flags string) call {
	var rest []string
	for i := 0; i < len(c.args); i++ {
		if like(c.args[i], flags) {
			i++
		} else {
			rest = append(rest, c.args[i])
		}
	}
	return c.with(rest)
}

// matches reports whether the call fits the terms. With strict, no operand is
// taken for a flag's value, as befits a rule that lowers a rating.
func (c call) matches(terms []string, strict bool) bool {
	var sequence []string
	for _, term := range terms {
		negated, isNegated := strings.CutPrefix(term, "!")
		switch {
		case isNegated && isFlag(negated):
			if c.hasFlag(negated, strict) {
				return false
			}
		case isNegated:
			if slices.ContainsFunc(c.operands(""), func(o string) bool { return like(strings.ToLower(o), negated) }) {
				return false
			}
		case strings.HasPrefix(term, "[-"):
			if !c.onlyFlags(strings.Trim(term, "[]")) {
				return false
			}
		case isFlag(term):
			if !c.hasFlag(term, !strict) {
				return false
			}
		default:
			sequence = append(sequence, term)
		}
	}
	return c.after(sequence, strict) >= 0
}

// after returns the index of the argument after the operands that match the
// sequence, or -1. It tracks every way to match at once, so it is linear.
func (c call) after(sequence []string, strict bool) int {
	done := uint64(1) << len(sequence)
	reached := uint64(1) // bit n: the first n terms have matched
	flagsEnded, afterValue := false, 0
	for i := 0; ; i++ {
		for n, term := range sequence {
			if reached&(1<<n) != 0 && (isGap(term) || term == "$" && i == len(c.args)) {
				reached |= 1 << (n + 1)
			}
		}
		if reached&done != 0 {
			return i
		}
		if reached == 0 || i == len(c.args) {
			return -1
		}
		arg := c.args[i]
		if !flagsEnded && (isFlag(arg) || c.name == "cargo" && like(arg, "+*")) {
			if flagsEnded = arg == "--"; !strict && i+1 < len(c.args) && c.surelyTakesNext(arg) {
				i++
				afterValue = i + 1
			}
			continue
		}
		var next uint64
		if !strict {
			if i > afterValue && !flagsEnded && mayTakeValue(c.args[i-1]) {
				next = reached
			}
			arg = strings.ToLower(arg)
		}
		for n, term := range sequence {
			switch {
			case reached&(1<<n) == 0 || term == "$":
			case isGap(term):
				if term == ".." || !like(arg, term[len("..!"):]) {
					next |= 1 << n
				}
			case like(arg, term) || !strict && like(certain(arg), term):
				next |= 1 << (n + 1)
			}
		}
		reached = next
	}
}

func isGap(term string) bool { return term == ".." || strings.HasPrefix(term, "..!") }

func mayTakeValue(arg string) bool {
	return isFlag(arg) && !strings.Contains(arg, "=") && !strings.HasPrefix(arg, "--no-")
}
