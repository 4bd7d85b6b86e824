package tools

import (
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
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

// packages lists those in which the manager acts. It is empty if there is no package.json.
func (run packageRun) packages(sh Shell) (chosen []*scripts.Package, ok bool) {
	if !knowsFolder(sh, run.manager) {
		return nil, false
	}
	if len(run.filters) == 0 && !run.every && !run.withRoot {
		nearest, err := scripts.NearestPackage(sh, sh.Dir())
		if nearest != nil {
			chosen = append(chosen, nearest)
		}
		return chosen, understood(sh, run.manager, err)
	}
	workspace, err := scripts.NearestWorkspace(sh, sh.Dir(), sh.Project())
	if run.every && len(run.filters) == 0 {
		chosen = workspace.Members
	}
	for _, filter := range run.filters {
		if filter.Certainty != Literal {
			filter.Text = "..."
		}
		chosen = slices.Concat(chosen, workspace.Select(filter.Text, sh.Dir()))
	}
	if (run.withRoot || len(chosen) == 0) && workspace.Root != nil {
		chosen = append(slices.Clip(chosen), workspace.Root)
	}
	return chosen, understood(sh, run.manager, err)
}

// inEach judges something in each chosen package's folder, or here if none is chosen.
func (run packageRun) inEach(sh Shell, do func()) {
	if len(run.filters) == 0 && !run.every && !run.withRoot {
		do()
		return
	}
	packages, ok := run.packages(sh)
	if ok && len(packages) == 0 {
		do()
	}
	for _, p := range packages {
		sh.In(literal(p.Dir), do)
	}
}

// script judges a script in each chosen package that has it, with the scripts before and after it.
func (run packageRun) script(sh Shell, word Word, args []Word) {
	own, _ := cutAtDashes(args)
	// pnpm takes its own flags after some names, and a name between slashes as a pattern.
	if run.manager == "pnpm" && slices.ContainsFunc(own, func(w Word) bool {
		return w.is("-r", "--recursive", "-F", "-w") || strings.HasPrefix(w.Text, "--filter")
	}) && len(run.filters) == 0 {
		run.every, run.withRoot = true, true
	}
	if word.Certainty != Literal || strings.HasPrefix(word.Text, "/") || strings.Contains(word.Text, "*") {
		sh.Ask(words.ScriptNotUnderstood, run.manager, word.shown())
		return
	}
	packages, ok := run.packages(sh)
	if !ok {
		return
	}
	name := word.Text
	plan, err := packagePlan(sh, packages, name)
	// Yarn finds a name with a colon in whichever package of the workspace has it.
	if err == nil && len(plan.Missing) > 0 && run.manager == "yarn" && strings.Contains(name, ":") && !run.every {
		packageRun{manager: "yarn", every: true, withRoot: true}.script(sh, word, args)
		return
	}
	if err == nil && len(plan.Missing) > 0 && among(run.manager, "pnpm yarn bun") {
		if among(path.Ext(name), ".js .mjs .cjs .jsx .ts .mts .cts .tsx .sh") || strings.Contains(name, "/") {
			sh.Unknown(run.manager + " " + name)
			return
		}
		if !isRoutineName(name) || checkerUsage(name) != "" || name == "biome" {
			run.inEach(sh, func() {
				if sh.Work(); !namedTool(sh, name, args) {
					judgePlan(sh, run.manager, plan, nil, args)
					// Whatever program has that name runs, and a script may hide one this way.
					runOutside(sh, run.manager, prepend(args, name))
				}
			})
			return
		}
	}
	judgePlan(sh, run.manager, plan, err, args)
}

// packagePlan lists a script's steps in some packages. Whether a manager runs the
// scripts before and after it depends on its version and settings, so they always count.
func packagePlan(sh Shell, packages []*scripts.Package, name string) (scripts.Plan, error) {
	plan := scripts.Plan{Goals: []string{name}, Missing: []string{name}}
	for _, p := range packages {
		if _, ok := p.Scripts[name]; !ok {
			continue
		}
		if err := scripts.CheckPackageSettings(sh, p.Dir, sh.Project()); err != nil {
			return plan, err
		}
		plan.Missing = nil
		for _, step := range []string{"pre" + name, name, "post" + name} {
			if text := p.Scripts[step]; strings.TrimSpace(text) != "" {
				plan.Steps = append(plan.Steps, scripts.Step{Name: step, Dir: p.Dir, Text: text})
			}
		}
	}
	return plan, nil
}
