package tools

import "strings"

// A usage lists what a program may be given, as entries with spaces between them:
//
//	-abc            the short flags -a, -b and -c, which may be combined
//	--all,long      the flags --all and --long
//	+run,count      flags of Go's kind, written -run or --run
//	-#              a number as a flag, as in head -20
//	-no= --max=     flags that take any one word, attached or as the next argument
//	-f=read         a flag whose value has a role
//	--color=?       a flag whose value is optional, and so must be attached; also =?read
//	text read...    the operands' roles in order; only the last may repeat
//	stop            the first operand ends the flags
//
// The roles are text (any one word), name (a literal word), and the paths list,
// read, search, create, write, remove and work, which are reported to the Shell
// method of that name. A flag that is not listed is unknown, and so is an
// abbreviation of one that is. The first entry for a flag counts.
//
// This is not a flag library because those stop at an unknown flag, and cannot
// take a word of which only the start is known.
type usage string

// A flagRule is what a usage says of one flag.
type flagRule struct {
	// role is empty for a flag that takes no value.
	role     string
	optional bool
}

// rule looks a flag up. prefix is "-", "--" or "+", as in the usage.
func (u usage) rule(prefix, name string) (flagRule, bool) {
	for entry := range strings.FieldsSeq(string(u)) {
		rest, ok := strings.CutPrefix(entry, prefix)
		if !ok || prefix == "-" && strings.HasPrefix(rest, "-") {
			continue
		}
		names, role, valued := strings.Cut(rest, "=")
		if !listsFlag(names, prefix, name) {
			continue
		}
		role, optional := strings.CutPrefix(role, "?")
		if valued && role == "" {
			role = "text"
		}
		return flagRule{role: role, optional: optional}, true
	}
	return flagRule{}, false
}

func listsFlag(names, prefix, name string) bool {
	if prefix == "-" {
		return strings.Contains(names, name)
	}
	for listed := range strings.SplitSeq(names, ",") {
		if listed == name {
			return true
		}
	}
	return false
}

// operandRole is the role of the operand at an index. It is empty if there can be no such operand.
func (u usage) operandRole(index int) (role string, repeats bool) {
	for entry := range strings.FieldsSeq(string(u)) {
		if entry[0] == '-' || entry[0] == '+' || entry == "stop" {
			continue
		}
		if role, repeats := strings.CutSuffix(entry, "..."); repeats || index == 0 {
			return role, repeats
		}
		index--
	}
	return "", false
}

// judge parses the arguments, and reports their paths and whatever is not known.
// name is the program, with its subcommand if it has one.
func (u usage) judge(sh Shell, name string, args []Word) call {
	c := u.parse(name, args)
	c.reportFlags(sh)
	c.reportOperands(sh, u)
	return c
}

// parse sorts arguments into flags and operands, and reports nothing. It goes on
// past what it does not know, so that the paths in a project's script are still seen.
func (u usage) parse(name string, args []Word) call {
	c := call{name: name, dashes: -1}
	stops := among("stop", string(u))
	for len(args) > 0 {
		word := args[0]
		args = args[1:]
		switch {
		case word.is("--"):
			c.dashes = len(c.operands)
			c.operands = append(c.operands, args...)
			return c
		case word.mayBeFlag() && word.Certainty != Unknown && word.Text != "":
			args = c.parseFlag(u, word, args)
			continue
		case word.mayBeFlag():
			c.doubt(word)
		}
		c.operands = append(c.operands, word)
		if stops {
			c.operands = append(c.operands, args...)
			break
		}
	}
	return c
}

// parseFlag takes one word that starts with a dash, and returns the arguments that are left.
func (c *call) parseFlag(u usage, word Word, rest []Word) []Word {
	spelt, _, attached := strings.Cut(word.Text, "=")
	long := strings.HasPrefix(spelt, "--")
	bare := strings.TrimPrefix(spelt[1:], "-")
	rule, ok := u.rule("+", bare)
	if ok {
		spelt = "-" + bare
	} else if long {
		rule, ok = u.rule("--", bare)
	} else {
		return c.parseShortFlags(u, word, rest)
	}
	switch {
	case !ok, !attached && word.Certainty != Literal:
		c.doubt(word)
	case !attached:
		return c.takeValue(spelt, rule, rest)
	case rule.role == "":
		// Many programs take --flag=true and --flag=false, and the second undoes what the flag says.
		c.doubt(word)
	default:
		c.flags = append(c.flags, givenFlag{spelt, rule.role, word.from(strings.Index(word.Text, "=") + 1)})
	}
	return rest
}

func (c *call) parseShortFlags(u usage, word Word, rest []Word) []Word {
	if _, ok := u.rule("-", "#"); ok && word.Certainty == Literal && isNumber(word.Text[1:]) {
		c.flags = append(c.flags, givenFlag{name: "-#", value: word.from(1)})
		return rest
	}
	for i := 1; i < len(word.Text); i++ {
		letter := word.Text[i : i+1]
		rule, ok := u.rule("-", letter)
		switch {
		case !ok || letter == "#":
			c.doubt(word)
			return rest
		case rule.role == "":
			c.flags = append(c.flags, givenFlag{name: "-" + letter})
		case i+1 < len(word.Text) || word.Certainty == Plain:
			c.flags = append(c.flags, givenFlag{"-" + letter, rule.role, word.from(i + 1)})
			return rest
		case word.Certainty == Literal:
			return c.takeValue("-"+letter, rule, rest)
		}
	}
	if word.Certainty != Literal {
		c.doubt(word)
	}
	return rest
}

// takeValue records a flag that has no value attached, with the next argument if it needs one.
func (c *call) takeValue(name string, rule flagRule, rest []Word) []Word {
	switch {
	case rule.role == "" || rule.optional:
		c.flags = append(c.flags, givenFlag{name: name})
		return rest
	case len(rest) == 0:
		c.doubt(literal(name))
		return nil
	case !rest[0].single():
		c.doubt(rest[0])
	}
	c.flags = append(c.flags, givenFlag{name, rule.role, rest[0]})
	return rest[1:]
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
