package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/risk"
)

// judgeFd has no -x and no -X, which run a command.
func judgeFd(sh Shell, name string, args []Word) {
	const u usage = "-01aFgHiIpsu -cdeEjSt= --type,extension,exclude,max-depth,min-depth,max-results,size,color,changed-within,changed-before= " +
		"--hidden,no-ignore,unrestricted,glob,full-path,fixed-strings,ignore-case,case-sensitive,absolute-path,print0 text list..."
	c := u.judge(sh, name, args)
	if len(c.operands) < 2 {
		sh.List(literal("."))
	}
	if below, ok := filesBelow(c.operands[min(1, len(c.operands)):]); ok && c.unknown == "" && !fdSeeksCredentials(sh, c) {
		sh.Prints(below)
	}
	for i, arg := range args {
		if arg.is("-x", "-X", "--exec", "--exec-batch") {
			sh.Run(append(slices.Clone(args[i+1:]), Word{Certainty: Unknown}))
		}
	}
}

// fdSeeksCredentials reports whether the paths that fd prints may be those of
// credentials. Listing them is harmless, but the command that gets them may read them.
func fdSeeksCredentials(sh Shell, c call) bool {
	var names []string
	for _, extension := range c.values("-e", "--extension") {
		names = append(names, "file."+extension.Text)
	}
	if len(c.operands) > 0 {
		names = append(names, strings.Trim(strings.ReplaceAll(c.operands[0].Text, `\`, ""), "^$*"))
	}
	return c.has("-H", "-u", "--hidden", "--unrestricted") || risk.Access("read", names, sh.Project(), nil).Level == risk.High
}
