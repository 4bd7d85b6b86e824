package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
)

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
