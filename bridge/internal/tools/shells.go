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
		judgeScriptFile(sh, c.operands[0], c.operands[1:])
	}
}
