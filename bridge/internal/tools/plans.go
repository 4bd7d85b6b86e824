package tools

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

// judgePlan judges what a runner would do. args go to the end of the steps of its goals.
//
// A goal whose name says that it builds, tests, lints or formats is the project's own
// check, and may hold programs that are not known. Any other goal is only a short way to
// type its steps, and they must also pass as if they stood in the command.
func judgePlan(sh Shell, runner string, plan scripts.Plan, err error, args []Word) {
	if !understood(sh, runner, err) {
		return
	}
	for _, name := range slices.Concat(plan.Goals, plan.Reached) {
		if isGraveName(name) {
			sh.Ask(words.ScriptGraveName, runner+" "+name)
		}
	}
	for _, name := range plan.Missing {
		if !isRoutineName(name) {
			sh.Unknown(runner + " " + name)
		}
	}
	if len(plan.Steps) == 0 {
		sh.Work()
	}
	routine := !slices.ContainsFunc(plan.Goals, func(goal string) bool { return !isRoutineName(goal) })
	for _, step := range plan.Steps {
		var added []Word
		if slices.Contains(plan.Goals, step.Name) {
			added = args
		}
		sh.In(literal(step.Dir), func() {
			sh.Work()
			sh.Script(scriptName(runner, step.Name), step.Text, added)
			if !routine && step.Name != "" && !isRoutineName(step.Name) {
				sh.Inline(withArguments(step.Text, added))
			}
		})
	}
	judgePassed(sh, runner, args)
}

// scriptName is a script's name as a person would type it.
func scriptName(runner, name string) string {
	if runner == "npm" && name != "test" {
		runner = "npm run"
	}
	return strings.TrimSpace(runner + " " + name)
}

// understood asks if a runner's files could not be read.
func understood(sh Shell, runner string, err error) bool {
	if err != nil {
		sh.Ask(words.ScriptNotUnderstood, runner, err.Error())
	}
	return err == nil
}

// knowsFolder asks if the working folder is not known, since no script can then be found.
func knowsFolder(sh Shell, runner string) bool {
	if sh.Dir() == "" {
		sh.Ask(words.ScriptNotUnderstood, runner, "its folder is not known")
	}
	return sh.Dir() != ""
}

// texts gives the words' texts, and asks if one is not known in full: it could name any script.
func texts(sh Shell, runner string, list []Word) (known []string, ok bool) {
	for _, word := range list {
		if word.Certainty != Literal {
			sh.Ask(words.ScriptNotUnderstood, runner, word.shown())
			return nil, false
		}
		known = append(known, word.Text)
	}
	return known, true
}

func withArguments(text string, args []Word) Word {
	for _, arg := range args {
		if text += " " + scripts.Quote(arg.Text); arg.Certainty != Literal {
			text += "${UNKNOWN}"
		}
	}
	return literal(text)
}

// judgePassed judges the arguments that a command hands to a script. The script may hold
// what is not known, but these are the agent's own words. So each flag must be one that
// some test runner or linter knows as harmless, and each path must be in the project.
func judgePassed(sh Shell, runner string, args []Word) {
	if len(args) == 0 {
		return
	}
	// Short flags differ between tools, so those that load code in any of them are left out.
	known := usage("-tgk= -m=work -bfhilnoqsuvwx work...")
	for name := range strings.SplitSeq("vitest,jest,mocha,playwright test,eslint,prettier,biome check,tsc,bun test,pytest,ruff check,cargo test,cargo test --,go test", ",") {
		for entry := range strings.FieldsSeq(string(checkerUsage(name))) {
			if strings.HasPrefix(entry, "--") || strings.HasPrefix(entry, "+") {
				known += " " + usage(entry)
			}
		}
	}
	c := known.judge(checkerShell{sh, runner}, runner, slices.DeleteFunc(slices.Clone(args), func(w Word) bool { return w.is("--") }))
	if c.has("-ldflags", "-gcflags", "--override-ini") {
		sh.Unknown(withFirst(runner, args))
	}
	// Some tools take the settings themselves here, and not only the file that has them.
	for _, file := range c.values("--config") {
		if path.Ext(file.Text) == "" || strings.Contains(file.Text, "=") {
			sh.Unknown(runner + " --config " + file.shown())
		}
	}
	for _, operand := range c.operands {
		if operand.is("deploy", "publish", "release", "push", "install", "prod", "production") {
			sh.Unknown(runner + " " + operand.Text)
		}
	}
}

// judgePasted judges values from the command that a runner pastes into its steps as shell
// text. They must be plain words, and none may end up as a program.
func judgePasted(sh Shell, runner string, plan scripts.Plan, values []string) {
	if len(values) == 0 {
		return
	}
	var args []Word
	for _, value := range values {
		if strings.ContainsAny(value, "$`;&|<>(){}\\\n#~") {
			sh.Unknown(runner + " " + value)
		}
		for field := range strings.FieldsSeq(value) {
			args = append(args, literal(strings.Trim(field, `"'`)))
		}
	}
	judgePassed(sh, runner, args)
	for _, step := range plan.Steps {
		file, err := syntax.NewParser().Parse(strings.NewReader(step.Text), "")
		if err != nil {
			continue // The shell has refused this step already.
		}
		for node := range syntax.Preorder(file) {
			if command, ok := node.(*syntax.CallExpr); ok && len(command.Args) > 0 {
				program := strings.Trim(step.Text[command.Args[0].Pos().Offset():command.Args[0].End().Offset()], `"'`)
				if slices.ContainsFunc(args, func(w Word) bool {
					return w.is(program) || strings.Contains(w.Text, "/") && strings.HasPrefix(program, w.Text)
				}) {
					sh.Unknown(runner + " " + program)
				}
			}
		}
	}
}

// judgeVariable judges NAME=value on a runner's command line, and returns the value. A
// name that only chooses which tests run, or how, is harmless. Others may reach the environment.
func judgeVariable(sh Shell, assignment string) (value string) {
	name, value, _ := strings.Cut(assignment, "=")
	const choosing = "test tests t testargs testflags args arg extra opts flags pkg pkgs package packages module mod crate file files name run filter " +
		"pattern match k only case suite spec tags features v verbose debug quiet race short count timeout jobs cover coverage profile mode build type " +
		"pytest go cargo bats unit fix check update"
	parts := nameParts(name)
	if len(parts) == 0 || strings.ContainsAny(name, ":+?!$.") || among(strings.ToLower(name), "go cargo pytest bats") ||
		slices.ContainsFunc(parts, func(part string) bool { return !among(part, choosing) }) {
		sh.Setenv(name, literal(value))
	}
	return value
}

// judgeScriptFile judges a file that is run as a program. As with a runner's scripts, only
// its name, or a test folder's, says that it is one of the project's checks.
func judgeScriptFile(sh Shell, file Word, args []Word) {
	folder, base := path.Split(file.Text)
	switch stem := strings.TrimSuffix(base, path.Ext(base)); {
	case isGraveName(stem):
		sh.Ask(words.ScriptGraveName, file.Text)
	case !isRoutineName(stem) && (!among(path.Base(folder), "test tests") || !among(stem, "run runner run-all run_all")) && !among(stem, "runtests"):
		sh.Unknown(file.shown())
	}
	sh.ScriptFile(file, args)
}
