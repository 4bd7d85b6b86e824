package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// judgeTar allows listing an archive.
func judgeTar(sh Shell, name string, args []Word) {
	// The first word may be flags with no dash. That reads the same with one if only its last letter takes a value.
	if len(args) > 0 && args[0].Certainty == Literal && strings.Trim(strings.TrimSuffix(args[0].Text, "f"), "ctxvzjJ") == "" {
		args = slices.Concat([]Word{literal("-" + args[0].Text)}, args[1:])
	}
	c := usage("-tvzjJ -f=read --list,verbose,gzip,bzip2,xz --file=read --exclude=").parse(name, args)
	if slices.ContainsFunc(c.values("-f", "--file"), func(w Word) bool { return strings.Contains(w.Text, ":") }) {
		// GNU's tar opens host:file over rsh.
		sh.Ask(words.ToolUsesNetwork, name)
	}
	if !c.has("-t", "--list") || c.unknown != "" {
		unknownChange(sh, name, args)
		return
	}
	c.reportFlags(sh)
}

// judgeUnzip allows listing and testing an archive. A flag after the archive is a member's name to unzip.
func judgeUnzip(sh Shell, args []Word) {
	const u usage = "-1lqtvZ stop read text..."
	if c := u.parse("unzip", args); !c.has("-l", "-t", "-v", "-Z") || c.unknown != "" {
		unknownChange(sh, "unzip", args)
		return
	}
	u.judge(sh, "unzip", args).refuseLateFlags(sh)
}
