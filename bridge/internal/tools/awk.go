package tools

import (
	"strings"

	"kirohook/bridge/internal/words"
)

// judgeAwk allows a program that only reads its operands and prints.
func judgeAwk(sh Shell, name string, args []Word) {
	c := usage("-Fv= stop").parse(name, args)
	c.reportFlags(sh)
	for i, operand := range c.operands {
		switch {
		case i == 0 && c.unknown == "":
			if operand.Certainty != Literal || !awkOnlyPrints(operand.Text) {
				sh.Ask(words.ToolInlineCode, name)
			}
		case strings.HasPrefix(operand.Text, "/inet"):
			// These are gawk's names for sockets.
			sh.Ask(words.ToolUsesNetwork, name)
		default:
			c.report(sh, "read", operand)
		}
	}
}

// awkOnlyPrints looks at strings and patterns as if they were code too, since
// only a full parser can tell a pattern from a division.
func awkOnlyPrints(program string) bool {
	for _, refused := range []string{"system", "getline", "ENVIRON", "ARGV", "SYMTAB", "extension", "@", "\\\n", "\r"} {
		if strings.Contains(program, refused) {
			return false
		}
	}
	for found := true; found; {
		if _, program, found = strings.Cut(program, "print"); found && awkRedirects(program) {
			return false
		}
	}
	return true
}

// awkRedirects reports whether the statement that goes on with rest may send its output to a file or a command.
func awkRedirects(rest string) bool {
	depth, quoted := 0, false
	for i := 0; i < len(rest); i++ {
		switch char := rest[i]; {
		case quoted && char == '\\':
			i++
		case char == '"':
			quoted = !quoted
		case quoted:
		case char == '/' || char == '#':
			// A pattern or a comment may hide the statement's end.
			return strings.ContainsAny(rest[i:], ">|")
		case char == '(':
			depth++
		case char == ')':
			depth--
		case (char == '>' || char == '|') && depth <= 0:
			return true
		case char == ';' || char == '}':
			return false
		}
	}
	return false
}
