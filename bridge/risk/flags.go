package risk

import (
	"slices"
	"strings"
)

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func isCluster(arg string) bool { return isFlag(arg) && arg[1] != '-' }

// flag reports whether one of the flags is given, in any spelling.
func (c call) flag(flags string) bool { return c.hasFlag(flags, true) }

// hasFlag is generous where finding the flag raises the rating, and otherwise
// takes neither an abbreviation nor --flag=false for it.
func (c call) hasFlag(flags string, generous bool) bool {
	for flag := range strings.SplitSeq(flags, "|") {
		if name, want, valued := strings.Cut(flag, "="); valued {
			if slices.ContainsFunc(c.values(name), func(v string) bool { return like(strings.ToLower(v), want) }) {
				return true
			}
			continue
		}
		for _, arg := range c.args {
			if arg == "--" {
				break
			}
			if isFlag(arg) && spells(c.withoutValue(certain(arg)), flag, generous) {
				return true
			}
		}
	}
	return false
}

// onlyFlags reports whether every flag given is one of these.
func (c call) onlyFlags(flags string) bool {
	return !slices.ContainsFunc(c.args, func(arg string) bool {
		if name, _, _ := strings.Cut(arg, "="); !isFlag(arg) || like(name, flags) {
			return false
		}
		return !isCluster(arg) || strings.ContainsFunc(arg[1:], func(r rune) bool { return !like("-"+string(r), flags) })
	})
}

func spells(arg, flag string, generous bool) bool {
	name, value, _ := strings.Cut(arg, "=")
	switch {
	case !generous && like(value, "false|0|none|no"):
		return false
	case len(flag) == 2 && flag[1] != '*':
		return isCluster(name) && strings.Contains(name[1:], flag[1:])
	case wildcard(name, flag):
		return true
	}
	return generous && len(name) > 2 && name[1] == '-' && strings.HasPrefix(flag, name)
}

// values returns what the flags are set to: -o x, -ox, -so x, --out x, --out=x.
func (c call) values(flags string) (values []string) {
	for i, arg := range c.args {
		if !isFlag(arg) {
			continue
		}
		value, attached, found := valueOf(arg, flags)
		switch _, _, own := valueOf(c.withoutValue(arg), flags); {
		case !own && isCluster(arg) && !like(arg, flags): // The letter is part of another flag's value.
		case attached:
			values = append(values, value)
		case found && i+1 < len(c.args):
			values = append(values, c.args[i+1])
		}
	}
	return values
}

// valueOf reports whether arg is one of the flags, and holds its value too.
func valueOf(arg, flags string) (value string, attached, found bool) {
	if name, value, attached := strings.Cut(arg, "="); like(name, flags) {
		return value, attached, true
	}
	for i := 1; isCluster(arg) && i < len(arg) && i < 12 && isAlphanumeric(arg[i]); i++ {
		if like("-"+arg[i:i+1], flags) {
			return arg[i+1:], i+1 < len(arg), true
		}
	}
	return "", false, false
}

func isAlphanumeric(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' }

func takesNext(arg, valued string) bool {
	_, attached, found := valueOf(arg, valued)
	return found && !attached
}

// operands returns the arguments that are neither flags nor the values of the
// valued flags.
func (c call) operands(valued string) (operands []string) {
	for i := 0; i < len(c.args); i++ {
		switch arg := c.args[i]; {
		case arg == "--":
			return append(operands, c.args[i+1:]...)
		case !isFlag(arg):
			operands = append(operands, arg)
		case valued != "" && takesNext(arg, valued):
			i++
		}
	}
	return operands
}

// split parts a call at its first operand, for programs whose own flags end
// there.
func (c call) split(valued string) (own call, rest []string) {
	i := 0
	for i < len(c.args) && (isFlag(c.args[i]) || c.args[i] == "-") {
		i++
		if c.args[i-1] == "--" {
			break
		}
		if takesNext(c.args[i-1], valued) {
			i++
		}
	}
	i = min(i, len(c.args))
	return c.with(c.args[:i]), c.args[i:]
}

func (c call) with(args []string) call {
	c.args = args
	return c
}
