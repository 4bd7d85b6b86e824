package scripts

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Nx lists what nx may run for some targets and those that they depend on, in any
// project. It covers package.json, project.json and nx.json. A target that one of
// nx's own executors runs has no steps, and is only reached.
func Nx(disk Disk, dir, project string, targets []string) (plan Plan, err error) {
	defer catch(&err)
	root, settings := dir, object{}
	if file, text := nearest(disk, dir, "nx.json"); file != "" {
		root, settings = filepath.Dir(file), decodeJSON(file, text)
	}
	w, err := NearestWorkspace(disk, root, project)
	if err != nil {
		return plan, err
	}
	// projects has each folder's targets, from each file that defines some.
	type definition struct {
		dir     string
		targets object
	}
	var projects []definition
	files := append(memberFiles(disk, root, []string{"**"}, "project.json"), resolve(root, "project.json"))
	for _, p := range w.All() {
		files = append(files, resolve(p.Dir, "package.json"))
	}
	for _, file := range files {
		if text, found := load(disk, file); found {
			decoded, folder := decodeJSON(file, text), filepath.Dir(file)
			projects = append(projects, definition{folder, objectAt(decoded, "targets")},
				definition{folder, objectAt(decoded, "nx", "targets")}, definition{folder, objectAt(settings, "targetDefaults")})
		}
	}
	projects = append(projects, definition{root, objectAt(settings, "targetDefaults")})

	plan.Goals, plan.Reached = targets, slices.Clone(targets)
	for i := 0; i < len(plan.Reached); i++ {
		name := plan.Reached[i]
		for _, p := range w.Members {
			if _, ok := p.Scripts[name]; ok {
				plan.add(Step{Name: "nx " + name, Dir: p.Dir, Text: "npm run " + Quote(name)})
			}
		}
		for _, p := range projects {
			target := p.targets[name]
			for _, needed := range slices.Concat(listAt(target, "dependsOn"), listAt(settings, "targetDefaults", textAt(target, "executor"), "dependsOn")) {
				text, ok := needed.(string)
				if !ok {
					text = textAt(needed, "target")
				}
				if strings.Contains(text, "*") {
					refuse("the target %s is a pattern", text)
				}
				// The text is a target's name, or a project's and a target's.
				_, after, _ := strings.Cut(text, ":")
				addOnce(&plan.Reached, strings.TrimPrefix(text, "^"))
				addOnce(&plan.Reached, after)
			}
			nxSteps(&plan, name, target, root, p.dir)
		}
	}
	// A plugin may supply any target, so each is judged by its name too.
	plan.Missing = targets
	return plan, nil
}

func nxSteps(plan *Plan, name string, target any, root, dir string) {
	fill := strings.NewReplacer("{workspaceRoot}", root, "{projectRoot}", dir, "{projectName}", filepath.Base(dir), "{args", "${UNKNOWN-").Replace
	variants := []any{at(target, "options")}
	for _, configuration := range slices.Sorted(maps.Keys(objectAt(target, "configurations"))) {
		variants = append(variants, at(target, "configurations", configuration))
	}
	for _, options := range variants {
		cwd := textAt(options, "cwd")
		if cwd == "" {
			cwd = textAt(target, "options", "cwd")
		}
		for _, command := range slices.Concat(listAt(target, "command"), listAt(options, "command"), listAt(options, "commands")) {
			text, ok := command.(string)
			if !ok {
				text = textAt(command, "command")
			}
			plan.add(Step{Name: "nx " + name, Dir: resolve(root, fill(cwd)), Text: fill(text)})
		}
		if script := textAt(options, "script"); script != "" {
			plan.add(Step{Name: "nx " + name, Dir: dir, Text: "npm run " + Quote(script)})
		}
	}
}
