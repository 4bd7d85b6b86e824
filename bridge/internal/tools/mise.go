package tools

import "kirohook/bridge/internal/tools/scripts"

// judgeMiseRun judges mise run. Its own flags come before the task's name, and the task's arguments after it.
func judgeMiseRun(sh Shell, args []Word) {
	c := usage("-fqsS --force,quiet,silent,raw,continue-on-error,no-cache -jo= --jobs,output= stop").parse("mise run", args)
	if !runnerUnderstood(sh, c) || !knowsFolder(sh, "mise") {
		return
	}
	given, ok := texts(sh, "mise", c.operands)
	if !ok {
		return
	}
	if len(given) == 0 {
		given, c.operands = []string{"default"}, []Word{{}}
	}
	// Several tasks are set apart by ":::".
	for start, end := 0, 1; start < len(given); end++ {
		if end == len(given) || given[end] == ":::" {
			plan, err := scripts.Mise(sh, sh.Dir(), given[start])
			judgePlan(sh, "mise run", plan, err, withoutDashes(c.operands[start+1:end]))
			judgePasted(sh, "mise run", plan, given[start+1:end])
			start, end = end+1, end+1
		}
	}
}
