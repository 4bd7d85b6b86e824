package scripts

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	miseSettings = []string{"mise.toml", ".mise.toml", "mise.local.toml", ".mise.local.toml", "mise/config.toml", ".mise/config.toml",
		".config/mise.toml", ".config/mise/config.toml", ".config/mise/mise.toml", ".config/mise/config.local.toml"}
	miseTaskFolders = []string{"mise-tasks", ".mise-tasks", ".mise/tasks", ".config/mise/tasks", "mise/tasks"}
	miseTemplate    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\{\{.*?\}\}`) })
)

// A miseTask is one definition of a name. file is set if the task is a script of its own.
type miseTask struct {
	body            any
	root, dir, file string
}

type miseReader struct {
	disk  Disk
	dir   string
	tasks map[string][]miseTask
	// sourced has the scripts that give every task its environment.
	sourced []string
}

// Mise lists what mise run would run. Where a name is defined more than once, it lists each definition.
func Mise(disk Disk, dir, goal string) (plan Plan, err error) {
	defer catch(&err)
	m := &miseReader{disk: disk, dir: dir, tasks: map[string][]miseTask{}}
	for _, root := range Upwards(dir) {
		m.readFolder(root)
	}
	return manifest(m.find).plan(goal), nil
}

func (m *miseReader) readFolder(root string) {
	places, dir := slices.Clone(miseTaskFolders), ""
	for _, name := range slices.Concat(miseSettings, glob(m.disk, root, ".config/mise/conf.d/*.toml")) {
		text, found := load(m.disk, resolve(root, name))
		if !found {
			continue
		}
		file := decodeTOML(name, text)
		if strings.Contains(text, "exec(") || at(file, "deps") != nil || at(file, "task_config", "shell") != nil {
			refuse("%s runs more than its tasks", filepath.Base(name))
		}
		for _, script := range textsAt(file, "env", "_", "source") {
			m.sourced = append(m.sourced, ". "+Quote(m.place(root, script)))
		}
		places = append(places, textsAt(file, "task_config", "includes")...)
		dir = cmp.Or(textAt(file, "task_config", "dir"), dir)
		m.defineAll(objectAt(file, "tasks"), root, dir)
	}
	for _, place := range places {
		m.readTasks(m.place(root, place), "", root, dir)
	}
}

// readTasks reads a file of tasks, a task's script, or a folder of them. A script is named by its path.
func (m *miseReader) readTasks(place, name, root, dir string) {
	if strings.Count(name, ":") > 8 {
		refuse("mise's tasks lie too deep")
	}
	text, found := load(m.disk, place)
	switch {
	case !found:
		for _, below := range glob(m.disk, place, "*") {
			m.readTasks(below, strings.TrimPrefix(name+":"+filepath.Base(below), ":"), root, dir)
		}
	case strings.Contains(text, "exec(") && strings.Contains(text, "{{"):
		refuse("%s runs more than its tasks", filepath.Base(place))
	case path.Ext(place) == ".toml":
		m.defineAll(decodeTOML(place, text), root, dir)
	default:
		var header strings.Builder
		for line := range strings.Lines(text) {
			if mark, setting := cutWord(strings.TrimLeft(line, "#/ ")); mark == "MISE" || mark == "[MISE]" || mark == "mise" && strings.Contains(setting, "=") {
				header.WriteString(setting + "\n")
			}
		}
		task := miseTask{decodeTOML(place, header.String()), root, dir, place}
		m.define(name, task)
		m.define(strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ":_default"), task)
	}
}

func (m *miseReader) defineAll(tasks object, root, dir string) {
	for name, body := range tasks {
		m.define(name, miseTask{body: body, root: root, dir: dir})
	}
}

func (m *miseReader) define(name string, task miseTask) {
	for _, name := range slices.Concat([]string{name}, textsAt(task.body, "alias"), textsAt(task.body, "aliases")) {
		m.tasks[name] = append(m.tasks[name], task)
	}
}

// fill writes out a template. Only the two folders are known.
func (m *miseReader) fill(root, template string) string {
	if strings.Contains(template, "{%") {
		refuse("a task of mise's has a template that is not followed")
	}
	return miseTemplate().ReplaceAllStringFunc(template, func(part string) string {
		return cmp.Or(map[string]string{"config_root": root, "cwd": m.dir}[strings.Trim(part, "{} ")], unknown)
	})
}

func (m *miseReader) place(root, template string) string {
	place := m.fill(root, template)
	if hasGap(place) || strings.ContainsAny(template, "~$:*") {
		refuse("the place of %s is not known", template)
	}
	return resolve(root, place)
}

func (m *miseReader) find(name string) (e entry, found bool) {
	if strings.ContainsAny(name, "*?{/") {
		refuse("the task %s is a pattern", name)
	}
	for i, task := range m.tasks[name] {
		dir := m.place(task.root, cmp.Or(textAt(task.body, "dir"), task.dir))
		shell := textAt(task.body, "shell")
		if i > 0 && dir != e.dir || at(task.body, "extends") != nil || shell != "" && !isShell(strings.Fields(shell)) {
			refuse("the task %s is not followed", name)
		}
		e.dir = dir
		if file := cmp.Or(task.file, textAt(task.body, "file")); file != "" {
			e.commands = append(e.commands, Quote(m.place(task.root, file)))
		}
		steps := listAt(task.body, "run")
		if objectAt(task.body) == nil && task.file == "" {
			steps = listAt(task.body)
		}
		for _, step := range steps {
			e.needs = append(e.needs, m.needs(slices.Concat(listAt(step, "task"), listAt(step, "tasks")))...)
			e.commands = append(e.commands, m.script(task.root, textAt(step)))
		}
		e.needs = append(e.needs, m.needs(slices.Concat(listAt(task.body, "depends"), listAt(task.body, "depends_post")))...)
	}
	e.commands = append(e.commands, m.sourced...)
	return e, len(m.tasks[name]) > 0
}

func (m *miseReader) script(root, text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if interpreter, named := strings.CutPrefix(first, "#!"); named && !isShell(strings.Fields(interpreter)) {
		refuse("a task of mise's is not shell")
	}
	return gaps{}.shell(m.fill(root, text))
}

// needs gives the names of the tasks that others call. A call may be a pattern, but may pass no arguments.
func (m *miseReader) needs(calls []any) (names []string) {
	for _, call := range calls {
		name := cmp.Or(textAt(call), textAt(call, "task"))
		if name == "" || at(call, "args") != nil {
			refuse("a task of mise's calls another in a way that is not followed")
		}
		prefix, _, wild := strings.Cut(name, "*")
		if !wild {
			names = append(names, name)
		}
		for _, other := range slices.Sorted(maps.Keys(m.tasks)) {
			if wild && strings.HasPrefix(other, prefix) {
				names = append(names, other)
			}
		}
	}
	return names
}
