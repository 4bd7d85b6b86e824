package tools

import (
	"maps"
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

// judgeMonorepo judges turbo and lerna. Their filters also take in the packages that
// the chosen ones depend on, so every package that has the script counts.
func judgeMonorepo(sh Shell, name string, args []Word) {
	own, passed := cutAtDashes(args)
	c := usage("--parallel,stream,no-bail,no-cache,no-daemon,no-prefix,affected,only,include-dependencies --force,continue,summarize,dry,dry-run,since=? "+
		"-F= --filter,scope,ignore,concurrency,output-logs,log-order,log-prefix,ui,env-mode,cache= --cache-dir=work").parse(name, own)
	tasks := c.operands
	switch {
	case len(tasks) > 1 && tasks[0].is("run"):
		tasks = tasks[1:]
	case name == "lerna" || len(tasks) == 0 || isRefused(name, tasks[0].Text) || tasks[0].is("prune", "gen", "generate", "daemon", "watch", "logout", "unlink"):
		if !refuseTool(sh, name, args) {
			sh.Ask(words.ScriptNotUnderstood, name, withFirst(name, args))
		}
		return
	}
	goals, ok := texts(sh, name, tasks)
	if !runnerUnderstood(sh, c) || !ok || !knowsFolder(sh, name) {
		return
	}
	workspace, err := scripts.NearestWorkspace(sh, sh.Dir(), sh.Project())
	if !understood(sh, name, err) {
		return
	}
	all, err := workspace.TurboTasks(sh, goals)
	plan := scripts.Plan{Reached: all}
	for _, goal := range goals {
		plan.Goals = append(plan.Goals, goal[strings.LastIndex(goal, "#")+1:])
	}
	for _, task := range all {
		packages := workspace.Members
		task, ofRoot := strings.CutPrefix(task, "//#")
		if workspace.Root != nil && (ofRoot || len(packages) == 0) {
			packages = []*scripts.Package{workspace.Root}
		}
		part, failure := packagePlan(sh, packages, task)
		if plan.Steps = append(plan.Steps, part.Steps...); failure != nil {
			err = failure
		}
	}
	if len(plan.Steps) == 0 {
		plan.Missing = plan.Goals
	}
	judgePlan(sh, name, plan, err, passed)
}

func judgeNx(sh Shell, args []Word) {
	own, passed := cutAtDashes(args)
	c := usage("--all,verbose,skip-nx-cache,skipNxCache,nx-bail,no-cloud,uncommitted,fix,coverage --parallel,watch=? -cp= "+
		"--projects,exclude,base,head,configuration,output-style,testPathPattern,testNamePattern,testFile= -t=name --target,targets=name").parse("nx", own)
	if len(c.operands) > 0 && isRefused("nx", c.operands[0].Text) && refuseTool(sh, "nx", args) {
		return
	}
	operands, ok := texts(sh, "nx", slices.Concat(c.operands, c.values("-t", "--target", "--targets")))
	if !runnerUnderstood(sh, c) || !ok || !knowsFolder(sh, "nx") || len(operands) == 0 {
		sh.Unknown("nx")
		return
	}
	targets := operands[:1]
	switch operands[0] {
	case "run-many", "affected":
		targets = strings.Split(strings.Join(operands[1:], ","), ",")
	case "run":
		// This is project:target, and then a configuration or the rest of the target's name.
		_, target, _ := strings.Cut(strings.Join(operands[1:], " "), ":")
		short, _, _ := strings.Cut(target, ":")
		targets = slices.Compact([]string{target, short})
	case "exec":
		sh.Ask(words.ToolRunsProgram, "nx exec")
	}
	plan, err := scripts.Nx(sh, sh.Dir(), sh.Project(), targets)
	judgePlan(sh, "nx", plan, err, passed)
}

// judgeRunAll judges npm-run-all. Each operand is a pattern of scripts, perhaps with arguments.
func judgeRunAll(sh Shell, name string, args []Word) {
	own, passed := cutAtDashes(args)
	c := usage("-clnprs --parallel,serial,sequential,continue-on-error,print-label,print-name,race,silent,aggregate-output --max-parallel=").parse(name, own)
	patterns, ok := texts(sh, name, c.operands)
	if !runnerUnderstood(sh, c) || !ok {
		return
	}
	judgePassed(sh, name, passed)
	for _, pattern := range patterns {
		runMatching(sh, strings.ReplaceAll(pattern, "{@}", withArguments("", passed).Text), ":")
	}
}

// runMatching judges "npm run" for each script that the first word of a line matches. A
// single star does not match the separator.
func runMatching(sh Shell, line, separator string) {
	pattern, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	names := []string{pattern}
	if strings.ContainsAny(pattern, "*?[{(!") {
		packages, _ := packageRun{manager: "npm"}.packages(sh)
		if len(packages) == 0 || strings.ContainsAny(pattern, "{") || strings.HasPrefix(pattern, "!") {
			sh.Ask(words.ScriptNotUnderstood, "npm", pattern)
			return
		}
		// What a pattern leaves out is judged all the same.
		pattern, _, _ = strings.Cut(pattern, "(")
		if strings.Contains(pattern, "**") {
			separator = "\x00"
		}
		slashed := strings.NewReplacer("/", "\x01", separator, "/").Replace
		names = slices.DeleteFunc(slices.Sorted(maps.Keys(packages[0].Scripts)), func(name string) bool {
			matched, _ := path.Match(slashed(pattern), slashed(name))
			return !matched
		})
	}
	for _, name := range names {
		sh.Inline(literal("npm run " + scripts.Quote(name) + " " + rest))
	}
}
