package tools

import (
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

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
