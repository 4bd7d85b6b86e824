package tools

import (
	"strings"

	"kirohook/bridge/internal/words"
)

// developerWrapper judges the tools that a project wraps its commands in.
func developerWrapper(sh Shell, name string, args []Word) (known bool) {
	switch name {
	case "cross-env", "cross-env-shell":
		for ; len(args) > 0 && isAssignment(args[0]); args = args[1:] {
			variable, _, _ := strings.Cut(args[0].Text, "=")
			sh.Setenv(variable, args[0].from(len(variable)+1))
		}
		if name == "cross-env" {
			runOutside(sh, name, args)
		} else if line, ok := texts(sh, name, args); ok {
			sh.Inline(literal(strings.Join(line, " ")))
		}
	case "concurrently", "conc":
		c := usage("-gkr --group,kill-others,kill-others-on-fail,raw,no-color,timings -clmnps= --names,prefix,prefix-colors,prefix-length,success,max-processes,hide=").parse(name, args)
		lines, _ := texts(sh, name, c.operands)
		runnerUnderstood(sh, c)
		for _, line := range lines {
			if manager, script, ok := strings.Cut(line, ":"); ok && among(manager, "npm pnpm yarn bun node deno") {
				runMatching(sh, script, "\x00")
			} else {
				sh.Inline(literal(line))
			}
		}
	case "c8", "nyc":
		c := usage("--all,check-coverage,100,clean -nrx= --reporter,include,exclude,lines,functions,branches,statements= -o=work --reports-dir,report-dir,temp-directory=work stop").parse(name, args)
		if sh.Work(); runnerUnderstood(sh, c) && len(c.operands) > 0 && !c.operands[0].is("report", "check-coverage") {
			runOutside(sh, name, c.operands)
		}
	case "dotenv", "dotenvx", "env-cmd":
		// These set variables that cannot be seen, so only a script may hold them.
		sh.Unknown(name)
		if _, command := cutAtDashes(args); command != nil {
			runOutside(sh, name, command)
		} else if c := usage("-cefv= stop").parse(name, args); len(c.operands) > 0 {
			runOutside(sh, name, c.operands)
		}
	case "rimraf", "del-cli", "premove":
		sh.Run(prepend(usage("").parse(name, args).operands, "rm", "-rf"))
	case "shx":
		runOutside(sh, name, args)
	case "bundle", "mise", "asdf", "rbenv", "pyenv":
		if len(args) < 2 || !args[0].is("exec", "x") {
			return false
		}
		command := withoutDashes(args[1:])
		// Before "--", mise takes the versions of tools, and installs them.
		if name == "mise" && !args[1].is("--") || len(command) > 0 && command[0].mayBeFlag() {
			sh.Ask(words.ToolInstalls, name+" exec "+args[1].shown())
		}
		sh.Work()
		runOutside(sh, name, command)
	case "corepack":
		return len(args) > 0 && args[0].is("npm", "pnpm", "yarn") && namedTool(sh, args[0].Text, args[1:])
	default:
		return false
	}
	return true
}
