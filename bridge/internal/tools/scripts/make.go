package scripts

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// MakeCall is a command line of make.
type MakeCall struct {
	// Dir is the absolute folder, after any -C.
	Dir   string
	Files []string
	Goals []string
	// Variables are the operands of the form NAME=value.
	Variables []string
	// DryRun is -n, under which make still runs $(shell …), lines that start
	// with + or call make, and the rules that remake its own files.
	DryRun bool
}

// maker reads the Makefiles of one call, in one world.
type maker struct {
	MakeCall
	disk  Disk
	plan  *Plan
	world *world
	gaps  *gaps
	// budget is how much more text may be expanded, in all worlds together.
	budget *int
	depth  int

	variables map[string]variable
	exported  []string
	exportAll bool
	rules     map[string][]*rule
	patterns  []*rule
	scoped    []scopedAssignment
	files     []string
	absent    []string
	visited   map[string]bool
	// target is the one whose recipe is being expanded.
	target string
}

// A rule gives one target, or a pattern of targets, prerequisites and perhaps a recipe.
type rule struct {
	target, stem     string
	needs, orderOnly []string
	recipe           *[]string
}

// Make lists what GNU make would run if every target were out of date.
func Make(disk Disk, call MakeCall) (plan Plan, err error) {
	defer catch(&err)
	if len(call.Files) == 0 {
		for _, name := range []string{"GNUmakefile", "makefile", "Makefile"} {
			if _, found := load(disk, resolve(call.Dir, name)); found {
				call.Files = []string{name}
				break
			}
		}
	}
	budget, names := 16*maxText, gaps{}
	everyWorld(func(w *world) {
		m := &maker{MakeCall: call, disk: disk, plan: &plan, world: w, gaps: &names, budget: &budget,
			rules: map[string][]*rule{}, visited: map[string]bool{}}
		m.run()
	})
	return plan, nil
}

func (m *maker) run() {
	m.setDefaults()
	for _, file := range m.Files {
		m.include(file, true)
	}
	m.checkShell()
	if m.rules[".SECONDEXPANSION"] != nil {
		refuse("a second expansion is not followed")
	}
	for _, file := range m.absent {
		if m.rules[file] != nil {
			refuse("%s is included, and has yet to be made", file)
		}
	}
	// Make brings its own files up to date first, even in a dry run.
	dryRun := m.DryRun
	m.DryRun = false
	for _, file := range m.files {
		m.visit(file, nil)
	}
	m.DryRun = dryRun

	goals := m.Goals
	if len(goals) == 0 {
		goals = strings.Fields(m.value(".DEFAULT_GOAL"))
	}
	for _, goal := range goals {
		goal = cleanTarget(goal)
		if hasGap(goal) {
			refuse("the default goal is not known")
		}
		addOnce(&m.plan.Goals, goal)
		if m.rules[goal] == nil && len(m.patternsFor(goal, nil)) == 0 {
			addOnce(&m.plan.Missing, goal)
		}
		m.visit(goal, nil)
	}
}

func (m *maker) checkShell() {
	if !isShell(strings.Fields(m.value("SHELL") + " " + m.value(".SHELLFLAGS"))) {
		refuse("SHELL is not a known shell")
	}
}

// visit lists the steps of a target, after those of its prerequisites. chain has
// the pattern rules that led here, none of which make uses twice.
func (m *maker) visit(target string, chain []*rule) {
	if m.visited[target] {
		return
	}
	m.visited[target] = true
	defer m.descend()()
	if !strings.ContainsAny(target, "./") && !hasGap(target) && !m.DryRun {
		addOnce(&m.plan.Reached, target)
	}

	// A target's own variables hold for its prerequisites too.
	outer, copied := m.variables, false
	defer func() { m.variables = outer }()
	for _, scoped := range m.scoped {
		if _, ok := matchPattern(scoped.target, target); ok {
			if !copied {
				m.variables, copied = maps.Clone(outer), true
			}
			m.assign(scoped.assignment)
		}
	}

	rules := slices.Clone(m.rules[target])
	if !slices.ContainsFunc(rules, func(r *rule) bool { return len(*r.recipe) > 0 }) && !m.isPhony(target) {
		for _, pattern := range m.patternsFor(target, chain) {
			rules, chain = append(rules, pattern.apply(target)), append(slices.Clip(chain), pattern)
		}
	}
	if len(rules) == 0 {
		rules = m.rules[".DEFAULT"]
	}
	var needs []string
	for _, r := range rules {
		needs = append(needs, r.needs...)
		for _, need := range slices.Concat(r.needs, r.orderOnly, strings.Fields(m.value(".EXTRA_PREREQS"))) {
			m.visit(need, chain)
		}
	}
	for _, r := range rules {
		if len(*r.recipe) > 0 {
			m.cook(target, r, needs)
		}
	}
}

func (m *maker) isPhony(target string) bool {
	return slices.ContainsFunc(m.rules[".PHONY"], func(r *rule) bool { return slices.Contains(r.needs, target) })
}

// patternsFor gives every pattern rule that fits a target. Make would choose
// one of them, by which files exist.
func (m *maker) patternsFor(target string, chain []*rule) (fitting []*rule) {
	for _, pattern := range m.patterns {
		if !slices.Contains(chain, pattern) && len(*pattern.recipe) > 0 && pattern.apply(target) != nil {
			fitting = append(fitting, pattern)
		}
	}
	return fitting
}

// apply fills a pattern rule in for a target, or gives nil if it does not fit.
func (r *rule) apply(target string) *rule {
	dir, name := "", target
	if slash := strings.LastIndex(target, "/"); !strings.Contains(r.target, "/") {
		dir, name = target[:slash+1], target[slash+1:]
	}
	stem, ok := matchPattern(r.target, name)
	if last, _ := utf8.DecodeLastRuneInString(target); !ok && isGap(last) {
		stem, ok = unknown, true
	}
	if !ok || stem == "" {
		return nil
	}
	return &rule{target: target, stem: dir + stem, recipe: r.recipe,
		needs: withStem(r.needs, dir, stem), orderOnly: withStem(r.orderOnly, dir, stem)}
}

func withStem(patterns []string, dir, stem string) (names []string) {
	for _, name := range patterns {
		if strings.Contains(name, "%") {
			name = dir + strings.Replace(name, "%", stem, 1)
		}
		names = append(names, name)
	}
	return names
}

// cook expands a recipe into steps. Each line has a shell of its own, unless the file says otherwise.
func (m *maker) cook(target string, r *rule, needs []string) {
	all, firstNeed := strings.Join(needs, " "), ""
	if ordered := slices.Concat(r.needs, needs); len(ordered) > 0 {
		firstNeed = ordered[0]
	}
	automatic := map[string]string{"@": target, "<": firstNeed, "^": all, "+": all, "?": all, "*": r.stem, "|": strings.Join(r.orderOnly, " ")}
	for name, value := range maps.Clone(automatic) {
		automatic[name+"D"] = eachWord(value, func(word string) string { return strings.TrimSuffix(dirOf(word), "/") })
		automatic[name+"F"] = eachWord(value, fileOf)
	}
	defer m.bind(automatic)()
	m.target = target
	defer func() { m.target = "" }()
	m.checkShell()
	// Exported variables are expanded for each recipe, which may run commands.
	for _, name := range slices.Sorted(maps.Keys(m.variables)) {
		if slices.Contains(m.exported, name) || m.exportAll && isIdentifier(name) {
			m.value(name)
		}
	}

	var lines []string
	for _, source := range *r.recipe {
		recursive := strings.Contains(source, "$(MAKE)") || strings.Contains(source, "${MAKE}")
		for _, line := range logicalLines(m.expand(source)) {
			command := trimLinePrefix(line)
			if !m.DryRun || recursive || strings.Contains(line[:len(line)-len(command)], "+") || m.rules[".ONESHELL"] != nil {
				lines = append(lines, command)
			}
		}
	}
	if m.rules[".ONESHELL"] != nil {
		lines = []string{strings.Join(lines, "\n")}
	}
	for _, line := range lines {
		m.step(line)
	}
}

func (m *maker) step(text string) {
	m.plan.add(Step{Name: m.gaps.shell(m.target), Dir: m.Dir, Text: m.gaps.shell(text)})
}

// trimLinePrefix drops make's own marks from the start of a line. It also drops
// variables that nothing has set, as in $(Q)rm, where they would hide the program.
func trimLinePrefix(line string) string {
	line = strings.TrimLeft(line, "@-+ \t")
	r, size := utf8.DecodeRuneInString(line)
	if rest := strings.TrimLeft(line[size:], " \t"); r > firstGap && rest != "" && (isWordRune(rune(rest[0])) || rest[0] == '@' || rest[0] >= utf8.RuneSelf) {
		return trimLinePrefix(rest)
	}
	return line
}

// descend counts one level of nesting, until the function that it returns is called.
func (m *maker) descend() func() {
	if m.depth++; m.depth > 4*maxDepth {
		refuse("nested too deeply")
	}
	m.spend(16)
	return func() { m.depth-- }
}

func (m *maker) spend(size int) {
	if *m.budget -= size; *m.budget < 0 {
		refuse("too much to expand")
	}
}
