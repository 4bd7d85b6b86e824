package scripts

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// JustCall is a command line of just.
type JustCall struct {
	Dir string
	// File is the justfile, if the call names one.
	File string
	// Words are assignments, then recipes, each with its arguments.
	Words []string
}

type recipe struct {
	name       string
	parameters []parameter
	needs      []dependency
	lines      []string
	attributes []string
}

type parameter struct {
	name     string
	variadic bool
	fallback expression
}

type dependency struct {
	name string
	args []expression
	// after says that it runs after the recipe.
	after bool
}

// A justfile is one module, with the files that it imports.
type justfile struct {
	disk      Disk
	plan      *Plan
	world     *world
	dir, from string
	// folder is where recipes run.
	folder string

	recipes      map[string][]*recipe
	first        string
	aliases      map[string]string
	modules      map[string]string
	assignments  map[string]expression
	values       map[string]string
	settings     map[string][]string
	imported     []string
	depth, spent int
}

// Just lists what just would run.
func Just(disk Disk, call JustCall) (plan Plan, err error) {
	defer catch(&err)
	file := resolve(call.Dir, call.File)
	if call.File == "" {
		file, _ = nearest(disk, call.Dir, "justfile", "Justfile", "JUSTFILE", ".justfile", ".Justfile")
	}
	everyWorld(func(w *world) {
		j := readJustfile(disk, &plan, w, file, call.Dir)
		words := call.Words
		for ; len(words) > 0 && strings.Contains(words[0], "="); words = words[1:] {
			name, value, _ := strings.Cut(words[0], "=")
			j.values[name] = value
		}
		j.call(words)
	})
	return plan, nil
}

func readJustfile(disk Disk, plan *Plan, w *world, file, from string) *justfile {
	j := &justfile{disk: disk, plan: plan, world: w, dir: filepath.Dir(file), from: from,
		recipes: map[string][]*recipe{}, aliases: map[string]string{}, modules: map[string]string{},
		assignments: map[string]expression{}, values: map[string]string{}, settings: map[string][]string{}}
	if file != "" {
		j.read(file, true)
	}
	j.folder = resolve(j.dir, strings.Join(j.settings["working-directory"], ""))
	if shell, ok := j.settings["shell"]; ok && !isShell(shell) {
		refuse("its shell is not a known one")
	}
	return j
}

// call runs the recipes of a command line. Each takes as many of the next words as it can.
func (j *justfile) call(words []string) {
	// Every assignment is evaluated, whichever recipe is called.
	for _, name := range slices.Sorted(maps.Keys(j.assignments)) {
		j.variable(name)
	}
	if len(words) == 0 && j.first != "" {
		words = []string{j.first}
	}
	for len(words) > 0 {
		name, inner, _ := strings.Cut(words[0], "::")
		if file, ok := j.modules[name]; ok {
			readJustfile(j.disk, j.plan, j.world, j.moduleFile(name, file), j.from).call(append(strings.Fields(inner), words[1:]...))
			return
		}
		name, words = cmp.Or(j.aliases[words[0]], words[0]), words[1:]
		addOnce(&j.plan.Goals, name)
		if j.recipes[name] == nil {
			if _, ok := j.settings["fallback"]; ok || strings.ContainsAny(name, "/:") && j.first != "" {
				refuse("%s is in another justfile", name)
			}
			addOnce(&j.plan.Missing, name)
			continue
		}
		parameters := j.recipes[name][0].parameters
		count := min(len(parameters), len(words))
		if len(parameters) > 0 && parameters[len(parameters)-1].variadic {
			count = len(words)
		}
		j.run(name, words[:count])
		words = words[count:]
	}
}

func (j *justfile) moduleFile(name, given string) string {
	base := cmp.Or(given, resolve(j.dir, name))
	if strings.HasSuffix(strings.ToLower(base), "just") || strings.HasSuffix(strings.ToLower(base), "justfile") {
		return base
	}
	file, _ := first(j.disk, "/", base+".just", base+"/mod.just", base+"/justfile", base+"/Justfile", base+"/.justfile")
	if file == "" {
		refuse("the module %s has no file", name)
	}
	return file
}

// run lists a recipe's steps. A name may have a recipe for each operating system.
func (j *justfile) run(name string, args []string) {
	defer j.descend()()
	if j.recipes[name] == nil {
		refuse("the recipe %s is not in this justfile", name)
	}
	addOnce(&j.plan.Reached, name)
	for _, r := range j.recipes[name] {
		if slices.Contains(r.attributes, "windows") && !slices.ContainsFunc(r.attributes, func(a string) bool { return a == "unix" || a == "linux" || a == "macos" }) {
			continue
		}
		scope := map[string]string{}
		for i, p := range r.parameters {
			switch {
			case i < len(args) && p.variadic:
				scope[p.name] = strings.Join(args[i:], " ")
			case i < len(args):
				scope[p.name] = args[i]
			case p.fallback != nil:
				scope[p.name] = p.fallback(scope)
			default:
				scope[p.name] = ""
			}
		}
		for _, after := range []bool{false, true} {
			if after {
				j.cook(r, scope)
			}
			for _, need := range r.needs {
				if need.after == after {
					j.run(cmp.Or(j.aliases[need.name], need.name), evaluateAll(need.args, scope))
				}
			}
		}
	}
}

func (j *justfile) cook(r *recipe, scope map[string]string) {
	dir := j.folder
	if slices.Contains(r.attributes, "no-cd") {
		dir = j.from
	}
	if i := slices.Index(r.attributes, "working-directory"); i >= 0 && i+1 < len(r.attributes) {
		dir = resolve(dir, r.attributes[i+1])
	}
	text := j.interpolate(strings.Join(r.lines, "\n"), scope)
	lines := []string{text}
	switch i := slices.Index(r.attributes, "script"); {
	case strings.HasPrefix(text, "#!"):
		if line, _, _ := strings.Cut(text[2:], "\n"); !isShell(strings.Fields(strings.Replace(line, " -S ", " ", 1))) {
			refuse("the recipe %s is not shell", r.name)
		}
	case i >= 0:
		if interpreter, ok := j.settings["script-interpreter"]; ok && !isShell(interpreter) || len(r.attributes) > i+1 && !isShell(r.attributes[i+1:i+2]) {
			refuse("the recipe %s is not shell", r.name)
		}
	default:
		lines = logicalLines(text)
	}
	for _, line := range lines {
		j.plan.add(Step{Name: r.name, Dir: dir, Text: gaps{}.shell(strings.TrimLeft(line, "@- \t"))})
	}
}

// interpolate fills in each {{ … }} of a recipe.
func (j *justfile) interpolate(text string, scope map[string]string) string {
	var out strings.Builder
	for {
		before, after, ok := strings.Cut(text, "{{")
		if out.WriteString(before); !ok {
			return out.String()
		}
		if text, ok = strings.CutPrefix(after, "{{"); ok {
			out.WriteString("{{")
			continue
		}
		p := &justParser{j, after, 1}
		out.WriteString(p.expression()(scope))
		p.expect("}}")
		text = p.rest
	}
}

func (j *justfile) variable(name string) string {
	if _, ok := j.values[name]; !ok {
		defer j.descend()()
		// A name that nothing defines is one of just's constants, such as a colour.
		value := unknown
		if evaluate, ok := j.assignments[name]; ok {
			value = evaluate(nil)
		}
		j.values[name] = value
	}
	return j.values[name]
}

func (j *justfile) descend() func() {
	j.spent++
	if j.depth++; j.depth > maxDepth || j.spent > 20*maxSteps {
		refuse("nested too deeply")
	}
	return func() { j.depth-- }
}
