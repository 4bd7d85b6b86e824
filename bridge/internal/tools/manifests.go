package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

// judgeManifestRunner judges poe, tox, composer and deno, which each run names from one file.
func judgeManifestRunner(sh Shell, runner string, args []Word) {
	if !knowsFolder(sh, runner) {
		return
	}
	if runner == "tox" {
		judgeTox(sh, args)
		return
	}
	own := args
	switch {
	case len(args) == 0, runner == "deno" && !args[0].is("task"),
		runner == "composer" && (isRefused(runner, args[0].Text) || checkerUsage("composer "+args[0].Text) != ""):
		judgeTabled(sh, runner, args)
		return
	case runner == "deno", runner == "composer" && args[0].is("run", "run-script"):
		own = args[1:]
	}
	c := usage("-nqv --quiet,verbose,no-interaction,no-ansi stop").parse(runner, own)
	names, ok := texts(sh, runner, c.operands[:min(1, len(c.operands))])
	if !runnerUnderstood(sh, c) || !ok || len(names) == 0 {
		sh.Unknown(runner)
		return
	}
	var plan scripts.Plan
	var err error
	switch runner {
	case "deno":
		// Deno also runs the scripts of package.json.
		if plan, err = scripts.DenoTask(sh, sh.Dir(), names[0]); err == nil && len(plan.Missing) > 0 {
			packageRun{manager: runner}.script(sh, c.operands[0], c.operands[1:])
			return
		}
	case "composer":
		plan, err = scripts.ComposerScript(sh, sh.Dir(), names[0])
		if len(plan.Missing) > 0 && refuseTool(sh, runner, args) {
			return
		}
	default:
		plan, err = scripts.PythonScript(sh, sh.Dir(), runner, names[0])
	}
	judgePlan(sh, runner, plan, err, withoutDashes(c.operands[1:]))
}

func judgeTox(sh Shell, args []Word) {
	if len(args) > 0 && args[0].is("run", "r", "run-parallel", "p") {
		args = args[1:]
	}
	own, passed := cutAtDashes(args)
	c := usage("-qv -p=? -e=name --quiet,verbose --parallel,skip-missing-interpreters=?").parse("tox", own)
	lists, ok := texts(sh, "tox", c.values("-e"))
	if len(c.operands) > 0 {
		c.doubt(c.operands[0])
	}
	if !runnerUnderstood(sh, c) || !ok {
		return
	}
	environments := strings.FieldsFunc(strings.Join(lists, ","), func(r rune) bool { return r == ',' })
	plan, err := scripts.Tox(sh, sh.Dir(), environments)
	// An environment such as py312 is the tests, under one version of Python.
	isTests := func(name string) bool {
		return strings.Trim(strings.TrimPrefix(strings.Split(name, "-")[0], "py"), "0123456789.") == ""
	}
	plan.Goals, plan.Missing = slices.DeleteFunc(slices.Clone(plan.Goals), isTests), slices.DeleteFunc(slices.Clone(plan.Missing), isTests)
	if slices.Contains(environments, "ALL") {
		sh.Ask(words.ScriptNotUnderstood, "tox", "ALL")
	}
	judgePlan(sh, "tox", plan, err, passed)
}

// withoutDashes drops the "--" that sets a script's arguments apart.
func withoutDashes(args []Word) []Word {
	if len(args) > 0 && args[0].is("--") {
		return args[1:]
	}
	return args
}
