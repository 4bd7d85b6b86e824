package tools

import "slices"

// A call is a program's arguments, sorted by its usage.
type call struct {
	name     string
	flags    []givenFlag
	operands []Word
	// dashes counts the operands before "--". It is -1 if there is no "--".
	dashes int
	// unknown is the first argument that the usage does not cover, with the program's name.
	unknown string
}

// A givenFlag is named with its dashes. One of Go's kind has one dash, however it was written.
type givenFlag struct {
	name, role string
	value      Word
}

// doubt records an argument that is not understood.
func (c *call) doubt(word Word) {
	if c.unknown == "" {
		c.unknown = c.name + " " + word.shown()
	}
}

// has reports whether any of the flags was given.
func (c call) has(names ...string) bool {
	return slices.ContainsFunc(c.flags, func(f givenFlag) bool { return slices.Contains(names, f.name) })
}

// hasOnly reports whether every flag that was given is in a space-separated list.
func (c call) hasOnly(list string) bool {
	return !slices.ContainsFunc(c.flags, func(f givenFlag) bool { return !among(f.name, list) })
}

// values lists the values given to any of the flags, in order.
func (c call) values(names ...string) (values []Word) {
	for _, f := range c.flags {
		if f.role != "" && slices.Contains(names, f.name) {
			values = append(values, f.value)
		}
	}
	return values
}

// value is the last value given to any of the flags.
func (c call) value(names ...string) (Word, bool) {
	if values := c.values(names...); len(values) > 0 {
		return values[len(values)-1], true
	}
	return Word{}, false
}

// reportFlags reports what was not understood, and the flags' values by their roles.
func (c call) reportFlags(sh Shell) {
	if c.unknown != "" {
		sh.Unknown(c.unknown)
	}
	for _, f := range c.flags {
		if f.role != "" {
			c.report(sh, f.role, f.value)
		}
	}
}

// reportOperands reports the operands by the roles that a usage gives them.
func (c call) reportOperands(sh Shell, u usage) {
	for i, operand := range c.operands {
		role, repeats := u.operandRole(i)
		if !repeats && !operand.single() {
			sh.Unknown(c.name + " " + operand.shown())
		}
		c.report(sh, role, operand)
	}
}

func (c call) report(sh Shell, role string, word Word) {
	switch {
	case role == "text", role == "name" && word.Certainty == Literal:
	case word.is("-") && (role == "read" || role == "search"):
		// A dash stands for the standard input.
	case role == "list":
		sh.List(word)
	case role == "read":
		sh.Read(word)
	case role == "search":
		sh.Search(word)
	case role == "create":
		sh.Create(word)
	case role == "write":
		sh.Write(word)
	case role == "remove":
		sh.Remove(word)
	case role == "work":
		sh.Work(word)
	default:
		sh.Unknown(c.name + " " + word.shown())
	}
}
