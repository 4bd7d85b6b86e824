package scripts

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// TaskCall is a command line of task, the runner of Taskfiles.
type TaskCall struct {
	Dir string
	// File is the Taskfile, if the call names one.
	File  string
	Goals []string
	// Variables are those of the command line, with CLI_ARGS.
	Variables map[string]string
}

var taskfileNames = []string{"Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml",
	"Taskfile.dist.yml", "taskfile.dist.yml", "Taskfile.dist.yaml", "taskfile.dist.yaml"}

// A task is one entry of a Taskfile, with what it has from that file.
type task struct {
	body           any
	namespace, dir string
	variables      map[string]string
}

type taskRunner struct {
	TaskCall
	disk  Disk
	plan  *Plan
	world *world
	tasks map[string]task
	calls int
}

// Task lists what task would run if no task were up to date.
func Task(disk Disk, call TaskCall) (plan Plan, err error) {
	defer catch(&err)
	file := resolve(call.Dir, call.File)
	if call.File == "" {
		file, _ = nearest(disk, call.Dir, taskfileNames...)
	}
	if plan.Goals = call.Goals; file == "" {
		plan.Missing = call.Goals
		return plan, nil
	}
	if len(call.Goals) == 0 {
		plan.Goals = []string{"default"}
	}
	root := filepath.Dir(file)
	variables := map[string]string{"ROOT_DIR": root, "USER_WORKING_DIR": call.Dir, "CLI_ARGS": "", "TASK_EXE": "task"}
	maps.Copy(variables, call.Variables)
	everyWorld(func(w *world) {
		t := &taskRunner{TaskCall: call, disk: disk, plan: &plan, world: w, tasks: map[string]task{}}
		t.read(file, "", root, variables)
		for _, goal := range plan.Goals {
			if !t.run(goal, nil) {
				addOnce(&plan.Missing, goal)
			}
		}
	})
	return plan, nil
}

func (t *taskRunner) count() {
	if t.calls++; t.calls > maxSteps {
		refuse("too many tasks")
	}
}

func (t *taskRunner) read(file, namespace, dir string, outer map[string]string) {
	t.count()
	text, found := load(t.disk, file)
	if !found {
		refuse("%s does not exist", filepath.Base(file))
	}
	decoded := decodeYAML(file, text)
	outer = maps.Clone(outer)
	outer["TASKFILE_DIR"] = filepath.Dir(file)
	variables := t.define(t.define(outer, objectAt(decoded, "vars"), dir), objectAt(decoded, "env"), dir)
	// The command line wins over a file's variables, though not over a task's own.
	maps.Copy(variables, t.Variables)
	for name, body := range objectAt(decoded, "tasks") {
		for _, name := range append(textsAt(body, "aliases"), name) {
			t.tasks[namespace+name] = task{body, namespace, dir, variables}
		}
	}
	includes := objectAt(decoded, "includes")
	for _, name := range slices.Sorted(maps.Keys(includes)) {
		include := includes[name]
		path := t.path(filepath.Dir(file), cmp.Or(textAt(include), textAt(include, "taskfile")), variables)
		names := taskfileNames
		if strings.HasSuffix(path, ".yml") || strings.HasSuffix(path, ".yaml") {
			names = []string{path}
		}
		if path, _ = first(t.disk, path, names...); path == "" {
			if at(include, "optional") != true {
				refuse("the Taskfile of %s does not exist", name)
			}
			continue
		}
		folder := dir
		if given := textAt(include, "dir"); given != "" {
			folder = t.path(filepath.Dir(file), given, variables)
		}
		for _, prefix := range append(textsAt(include, "aliases"), name) {
			if prefix += ":"; at(include, "flatten") == true {
				prefix = ""
			}
			t.read(path, namespace+prefix, folder, t.define(variables, objectAt(include, "vars"), folder))
		}
	}
}

func (t *taskRunner) path(dir, template string, variables map[string]string) string {
	path := t.fill(template, variables)
	if hasGap(path) || strings.ContainsAny(path, "~$:") {
		refuse("the place of %s is not known", template)
	}
	return resolve(dir, path)
}

// define adds variables. They may refer to each other, and decoding has lost
// their order, so they are filled in until nothing changes.
func (t *taskRunner) define(outer map[string]string, definitions object, dir string) map[string]string {
	variables := maps.Clone(outer)
	names := slices.Sorted(maps.Keys(definitions))
	for range min(len(names), 8) {
		before := maps.Clone(variables)
		for _, name := range names {
			value := unknown
			switch definition := definitions[name].(type) {
			case string, int, bool, float64:
				// A variable's own name means its value from outside, as in {{.X | default "y"}}.
				if delete(variables, name); outer[name] != "" {
					variables[name] = outer[name]
				}
				value = t.fill(fmt.Sprint(definition), variables)
			}
			variables[name] = value
		}
		if maps.Equal(before, variables) {
			break
		}
	}
	for _, name := range names {
		t.step("", dir, textAt(definitions, name, "sh"), variables)
	}
	return variables
}

func (t *taskRunner) step(name, dir, template string, variables map[string]string) {
	t.plan.add(Step{Name: name, Dir: dir, Text: gaps{}.shell(t.fill(template, variables))})
}

func (t *taskRunner) run(name string, given map[string]string) (found bool) {
	t.count()
	this, found := t.tasks[name]
	if !found {
		if this, found = t.tasks[name+":default"]; !found {
			for other := range t.tasks {
				if prefix, _, wild := strings.Cut(other, "*"); wild && strings.HasPrefix(name, prefix) {
					refuse("the task %s is a pattern", other)
				}
			}
			return false
		}
	}
	addOnce(&t.plan.Reached, name)
	variables := maps.Clone(this.variables)
	maps.Copy(variables, given)
	variables["TASK"] = name
	dir := t.path(this.dir, textAt(this.body, "dir"), t.define(variables, objectAt(this.body, "vars"), this.dir))
	variables = t.define(variables, objectAt(this.body, "vars"), dir)
	t.define(variables, objectAt(this.body, "env"), dir)

	call := func(callee string, item any) {
		callee = t.fill(callee, variables)
		if rooted, ok := strings.CutPrefix(callee, ":"); ok {
			callee = rooted
		} else {
			callee = this.namespace + callee
		}
		passed := t.define(variables, objectAt(item, "vars"), dir)
		maps.DeleteFunc(passed, func(name, _ string) bool { return at(item, "vars", name) == nil })
		if !t.run(callee, passed) {
			refuse("the task %s does not exist", gaps{}.shell(callee))
		}
	}
	for _, need := range listAt(this.body, "deps") {
		call(cmp.Or(textAt(need), textAt(need, "task")), need)
	}
	items := slices.Concat(listAt(this.body, "if"), listAt(this.body, "preconditions"), listAt(this.body, "status"), listAt(this.body, "cmd"), listAt(this.body, "cmds"))
	if objectAt(this.body) == nil {
		items = listAt(this.body)
	}
	for _, item := range items {
		if deferred := at(item, "defer"); deferred != nil {
			item = deferred
		}
		t.step(name, dir, textAt(item, "if"), variables)
		if callee := textAt(item, "task"); callee != "" {
			call(callee, item)
		}
		t.step(name, dir, cmp.Or(textAt(item), textAt(item, "cmd"), textAt(item, "sh")), variables)
	}
	return true
}
