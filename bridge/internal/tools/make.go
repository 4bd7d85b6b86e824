package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

func judgeMake(sh Shell, args []Word) {
	// The number after -j is optional, and may be a word of its own.
	args = slices.Clone(args)
	for i := 1; i < len(args); i++ {
		if args[i-1].is("-j", "--jobs", "-l") && (isNumber(args[i].Text) || args[i].Certainty == Plain && args[i].Text == "") {
			args = slices.Delete(args, i, i+1)
		}
	}
	c := usage("-BiknqrRsSw -jlO=? -Cf=name --always-make,ignore-errors,keep-going,dry-run,just-print,recon,question,silent,quiet,trace,"+
		"no-print-directory,print-directory,no-builtin-rules,no-builtin-variables,warn-undefined-variables --jobs,output-sync,load-average=? --directory,file,makefile=name").parse("make", args)
	if !runnerUnderstood(sh, c) {
		return
	}
	operands, ok := texts(sh, "make", c.operands)
	files, named := texts(sh, "make", c.values("-f", "--file", "--makefile"))
	if !ok || !named {
		return
	}
	call := scripts.MakeCall{Files: files, DryRun: c.has("-n", "--dry-run", "--just-print", "--recon", "-q", "--question")}
	var values []string
	for _, operand := range operands {
		if strings.Contains(operand, "=") {
			call.Variables, values = append(call.Variables, operand), append(values, judgeVariable(sh, operand))
		} else {
			call.Goals = append(call.Goals, operand)
		}
	}
	inFolders(sh, c.values("-C", "--directory"), func() {
		if call.Dir = sh.Dir(); !knowsFolder(sh, "make") {
			return
		}
		judgeRunnerFiles(sh, "make", files)
		plan, err := scripts.Make(sh, call)
		if call.DryRun {
			plan.Goals, plan.Missing = nil, nil
		}
		// With no goal, the first target is the project's build, unless it says otherwise.
		if len(call.Goals) == 0 && len(plan.Goals) == 1 && !isGraveName(plan.Goals[0]) && strings.ContainsAny(plan.Goals[0], "./") {
			plan.Goals = nil
		}
		judgePlan(sh, "make", plan, err, nil)
		judgePasted(sh, "make", plan, values)
	})
}

// runnerUnderstood asks about a runner's flag that is not known. That holds in a script
// too, since the flag may change which steps run, and those steps would go unread.
func runnerUnderstood(sh Shell, c call) bool {
	if c.unknown != "" {
		sh.Ask(words.ScriptNotUnderstood, c.name, c.unknown)
		return false
	}
	c.reportFlags(sh)
	return true
}

// judgeRunnerFiles requires that the files which a call names are the project's, and not its standard input.
func judgeRunnerFiles(sh Shell, runner string, files []string) {
	for _, file := range files {
		if file == "-" || strings.HasPrefix(file, "/dev/") {
			sh.Ask(words.ToolInlineCode, runner)
		}
		if strings.HasPrefix(file, "/") && !within(sh.Project(), file) || climbs(file) {
			sh.Unknown(runner + " " + file)
		}
		sh.Work(literal(file))
	}
}

func judgeJust(sh Shell, args []Word) {
	c := usage("-lnqv --list,summary,dry-run,quiet,verbose,unsorted,no-dotenv,unstable,fmt,check,groups --color,list-heading= -fs=name --justfile,show=name stop").parse("just", args)
	if !runnerUnderstood(sh, c) || !knowsFolder(sh, "just") {
		return
	}
	given, ok := texts(sh, "just", c.operands)
	if !ok {
		return
	}
	call := scripts.JustCall{Dir: sh.Dir(), Words: given}
	if file, ok := c.value("-f", "--justfile"); ok {
		call.File = file.Text
		judgeRunnerFiles(sh, "just", []string{file.Text})
	}
	if c.has("-l", "--list", "--summary", "-s", "--show", "--fmt", "--groups") {
		sh.Work()
		return
	}
	plan, err := scripts.Just(sh, call)
	var values []string
	for i, word := range given {
		switch {
		case strings.Contains(word, "=") && (i == 0 || len(values) == i):
			values = append(values, judgeVariable(sh, word))
		case !slices.Contains(plan.Goals, word):
			values = append(values, word)
		}
	}
	// Without a justfile, the words after the first can only be its arguments or more names.
	if len(plan.Reached) == 0 && len(plan.Missing) > 1 {
		values, plan.Missing = append(values, plan.Missing[1:]...), plan.Missing[:1]
	}
	judgePlan(sh, "just", plan, err, nil)
	judgePasted(sh, "just", plan, values)
}

func judgeTask(sh Shell, args []Word) {
	own, passed := cutAtDashes(args)
	c := usage("-aflpsvx --list,list-all,force,parallel,silent,verbose,exit-code,json --color=? -oC= --output,concurrency= -dt=name --dir,taskfile=name").parse("task", own)
	operands, ok := texts(sh, "task", c.operands)
	values, known := texts(sh, "task", passed)
	if !runnerUnderstood(sh, c) || !ok || !known {
		return
	}
	call := scripts.TaskCall{Variables: map[string]string{"CLI_ARGS": strings.TrimSpace(withArguments("", passed).Text)}}
	for _, operand := range operands {
		if name, _, ok := strings.Cut(operand, "="); ok {
			call.Variables[name] = judgeVariable(sh, operand)
			values = append(values, call.Variables[name])
		} else {
			call.Goals = append(call.Goals, operand)
		}
	}
	inFolders(sh, c.values("-d", "--dir"), func() {
		if call.Dir = sh.Dir(); !knowsFolder(sh, "task") {
			return
		}
		if file, ok := c.value("-t", "--taskfile"); ok {
			call.File = file.Text
			judgeRunnerFiles(sh, "task", []string{file.Text})
		}
		plan, err := scripts.Task(sh, call)
		// A listing runs no task, but it does run the commands that give variables their values.
		if c.has("-l", "-a", "--list", "--list-all") {
			plan = scripts.Plan{Steps: slices.DeleteFunc(plan.Steps, func(step scripts.Step) bool { return step.Name != "" })}
		} else if len(plan.Goals) == 0 {
			// With no Taskfile this may be Taskwarrior, which has the same name.
			sh.Unknown("task")
		}
		judgePlan(sh, "task", plan, err, nil)
		judgePasted(sh, "task", plan, values)
	})
}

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
