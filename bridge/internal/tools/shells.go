package tools

import (
	"strings"

	"kirohook/bridge/internal/words"
)

// judgeShell judges sh and its kin: a script's file, the text after -c, or a check of syntax.
func judgeShell(sh Shell, name string, args []Word) {
	c := usage("-celnuvx -o=name --noprofile,norc stop").parse(name, args)
	c.reportFlags(sh)
	for _, option := range c.values("-o") {
		if !option.is("pipefail", "errexit", "nounset", "xtrace") {
			sh.Unknown(name + " -o " + option.shown())
		}
	}
	switch {
	case len(c.operands) == 0 || c.operands[0].is("-") || strings.HasPrefix(c.operands[0].Text, "+") || c.unknown != "":
		sh.Ask(words.ToolInlineCode, name)
	case c.has("-c"):
		if len(c.operands) > 1 {
			sh.Unknown(name + " -c … " + c.operands[1].shown())
		}
		sh.Inline(c.operands[0])
	case c.has("-n"):
		c.reportOperands(sh, "read...")
	default:
		sh.ScriptFile(c.operands[0], c.operands[1:])
	}
}

// judgeSource allows entering the project's Python environment. Any other file may
// change the folder and the variables for the rest of the command, so it is not known.
func judgeSource(sh Shell, name string, args []Word) {
	switch {
	case len(args) == 0:
		sh.Unknown(name)
	case len(args) == 1 && args[0].Certainty == Literal && strings.HasSuffix(args[0].Text, "env/bin/activate"):
		sh.Work(args[0])
	default:
		sh.Unknown(name + " " + args[0].shown())
		sh.ScriptFile(args[0], args[1:])
	}
}
