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
