package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// A packageRun says in which packages a package manager acts.
type packageRun struct {
	manager string
	// filters choose among a workspace's packages, and every means all of its members.
	filters []Word
	every   bool
	// withRoot adds the workspace's root.
	withRoot bool
}

func judgeNpm(sh Shell, args []Word) {
	// npm takes its own flags from anywhere before "--".
	own, passed := cutAtDashes(args)
	c := usage("+ws -sqy --silent,quiet,if-present,ignore-scripts,workspaces,include-workspace-root,foreground-scripts,no-color,no-progress,yes,no,no-install,offline "+
		"--color=? --loglevel= -Cw=name --prefix,workspace=name").parse("npm", own)
	if len(c.operands) == 0 || !c.operands[0].is("run", "run-script", "rum", "urn", "test", "t", "tst", "start", "stop", "restart", "exec", "x") {
		judgeTabled(sh, "npm", args)
		return
	}
	verb, rest := c.operands[0], slices.Concat(c.operands[1:], passed)
	// Any other flag is a setting, which npm hands to the script as a variable.
	c.reportFlags(sh)
	if hidden := slices.IndexFunc(own, func(w Word) bool {
		flag, _, _ := strings.Cut(w.Text, "=")
		return among(flag, "--script-shell --shell --call -c --package -p --global -g --userconfig") || w.Certainty == Unknown
	}); hidden >= 0 {
		sh.Ask(words.ScriptNotUnderstood, "npm", own[hidden].shown())
	}
	run := packageRun{"npm", c.values("-w", "--workspace"), c.has("-ws", "--workspaces"), c.has("--include-workspace-root")}
	inFolders(sh, lastOf(c.values("-C", "--prefix")), func() {
		switch {
		case verb.is("exec", "x"):
			run.inEach(sh, func() { judgeFetched(sh, "npm exec", rest, c.has("--no", "--no-install", "--offline")) })
		case verb.is("test", "t", "tst"):
			run.script(sh, literal("test"), rest)
		case verb.is("restart"):
			sh.Ask(words.ScriptNotUnderstood, "npm", verb.Text)
		case verb.is("start", "stop"):
			run.script(sh, verb, rest)
		case len(rest) > 0:
			run.script(sh, rest[0], rest[1:])
		}
	})
}

func lastOf(values []Word) []Word { return values[max(0, len(values)-1):] }

// judgePackageManager judges pnpm, Yarn and Bun. Each runs a script, or else an installed tool, by its bare name.
func judgePackageManager(sh Shell, manager string, args []Word) {
	flags := usage("-s --silent,no-color stop ")
	switch manager {
	case "pnpm":
		flags += "-rw --recursive,workspace-root,include-workspace-root,if-present,parallel,sequential,stream,aggregate-output,no-bail,no-sort,fail-if-no-match,color " +
			"--reporter,loglevel,workspace-concurrency= -CF=name --dir,prefix,filter,filter-prod=name"
	case "yarn":
		flags += "-T --top-level,non-interactive,offline --cwd=name"
	default:
		flags += "-b --bun,if-present,workspaces,no-install --elide-lines= -F=name --cwd,filter=name"
	}
	c := flags.parse(manager, args)
	// Flags may follow "run" and "exec" too.
	verb := ""
	if len(c.operands) > 0 && c.operands[0].is("run", "run-script", "exec") {
		verb = c.operands[0].Text
		c = flags.parse(manager, slices.Concat(args[:len(args)-len(c.operands)], c.operands[1:]))
	}
	if c.unknown != "" && verb == "" && refuseTool(sh, manager, args) || !runnerUnderstood(sh, c) {
		return
	}
	run := packageRun{manager, c.values("-F", "--filter", "--filter-prod"), c.has("-r", "--recursive", "--workspaces"), c.has("--include-workspace-root")}
	inFolders(sh, lastOf(c.values("-C", "--dir", "--prefix", "--cwd")), func() {
		if c.has("-w", "--workspace-root", "-T", "--top-level") {
			run.withRoot = true
		}
		run.command(sh, verb, c.operands)
	})
}

// command judges what follows a package manager's flags.
func (run packageRun) command(sh Shell, verb string, args []Word) {
	manager := run.manager
	switch {
	case len(args) == 0 && verb == "" && manager == "yarn":
		sh.Ask(words.ToolInstalls, manager)
	case len(args) == 0:
	case verb == "exec" && manager == "bun", verb == "exec" && manager == "yarn" && len(args) == 1:
		run.inEach(sh, func() { sh.Inline(args[0]) })
	case verb == "exec":
		run.inEach(sh, func() { sh.Work(); runOutside(sh, manager, args) })
	case verb != "":
		run.script(sh, args[0], withoutDashes(args[1:]))
	case manager == "bun" && args[0].is("x"):
		judgeNpx(sh, "bunx", args[1:])
	case manager == "yarn" && args[0].is("workspace") && len(args) > 2:
		run.filters = args[1:2]
		run.inEach(sh, func() { judgePackageManager(sh, manager, args[2:]) })
	case manager == "yarn" && args[0].is("workspaces") && len(args) > 2 && args[1].is("run", "foreach"):
		c := usage("-AiRWptv --all,interlaced,recursive,worktree,parallel,topological,topological-dev,verbose,no-private --since=? -j= --jobs,from,include,exclude= stop").parse("yarn workspaces", args[2:])
		if run.every, run.withRoot = true, args[1].is("foreach"); runnerUnderstood(sh, c) {
			run.inEach(sh, func() { judgePackageManager(sh, manager, c.operands) })
		}
	case manager == "bun" && args[0].is("test", "build") && len(run.filters) == 0, isRefused(manager, args[0].Text),
		args[0].is("ls", "list", "why", "root", "bin", "pack", "licenses", "workspaces", "node", "repl", "recursive", "multi", "m", "restart", "help"):
		if args[0].is("recursive", "multi", "m", "restart", "node") {
			sh.Ask(words.ScriptNotUnderstood, manager, args[0].Text)
		}
		judgeTabled(sh, manager, args)
	case manager == "pnpm" && args[0].is("t", "tst"):
		run.script(sh, literal("test"), withoutDashes(args[1:]))
	default:
		run.script(sh, args[0], withoutDashes(args[1:]))
	}
}
