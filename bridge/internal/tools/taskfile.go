package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
)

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
