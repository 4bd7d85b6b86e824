package scripts

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// An entry is one name in a manifest whose scripts are only a list of commands and other names.
type entry struct {
	commands, needs []string
	dir             string
}

// A manifest finds a name's entry.
type manifest func(name string) (entry, bool)

// plan lists the steps of a name, with the steps before and after it whose names start with the hooks.
func (find manifest) plan(goal string, hooks ...string) Plan {
	plan := Plan{Goals: []string{goal}}
	if _, ok := find(goal); !ok {
		plan.Missing = plan.Goals
		return plan
	}
	for plan.Reached = []string{goal}; ; {
		before := len(plan.Reached)
		for _, name := range plan.Reached {
			e, ok := find(name)
			if !ok {
				refuse("%s does not exist", name)
			}
			for _, hook := range hooks {
				if _, ok := find(hook + name); ok {
					addOnce(&plan.Reached, hook+name)
				}
			}
			for _, need := range e.needs {
				addOnce(&plan.Reached, need)
			}
			for _, command := range e.commands {
				plan.add(Step{Name: name, Dir: e.dir, Text: command})
			}
		}
		if len(plan.Reached) == before {
			return plan
		} else if len(plan.Reached) > maxDepth {
			refuse("too many steps")
		}
	}
}

func decodeTOML(path, text string) (decoded object) {
	if toml.Unmarshal([]byte(text), &decoded) != nil {
		refuse("%s is not TOML", filepath.Base(path))
	}
	return decoded
}

// nearestDecoded decodes the nearest file with one of the names, and gives its folder.
func nearestDecoded(disk Disk, dir string, decode func(path, text string) object, names ...string) (object, string) {
	path, text := nearest(disk, dir, names...)
	if path == "" {
		return nil, dir
	}
	return decode(path, text), filepath.Dir(path)
}

// commandLine writes a command that is given as text or as a list of words.
func commandLine(command any) string {
	words, ok := command.([]any)
	if !ok {
		return textAt(command)
	}
	quoted := textsAt(words)
	for i := range quoted {
		quoted[i] = Quote(quoted[i])
	}
	return strings.Join(quoted, " ")
}

// DenoTask lists what deno task would run from deno.json.
func DenoTask(disk Disk, dir, goal string) (plan Plan, err error) {
	defer catch(&err)
	file, dir := nearestDecoded(disk, dir, decodeJSON, "deno.json", "deno.jsonc")
	return manifest(func(name string) (entry, bool) {
		task := at(file, "tasks", name)
		return entry{[]string{cmp.Or(textAt(task), textAt(task, "command"))}, textsAt(task, "dependencies"), dir}, task != nil
	}).plan(goal), nil
}

// ComposerScript lists what composer would run from composer.json.
func ComposerScript(disk Disk, dir, goal string) (plan Plan, err error) {
	defer catch(&err)
	file, dir := nearestDecoded(disk, dir, decodeJSON, "composer.json")
	return manifest(func(name string) (entry, bool) {
		e := entry{dir: dir}
		for _, line := range textsAt(file, "scripts", name) {
			word, rest := cutWord(line)
			switch {
			// These set a variable, or call a method of the project's PHP.
			case word == "@putenv", rest == "" && strings.Contains(word, "::"):
			case word == "@php", word == "@composer":
				e.commands = append(e.commands, line[1:])
			case strings.HasPrefix(word, "@"):
				e.commands = append(e.commands, "composer run-script "+word[1:]+" -- "+rest)
			default:
				e.commands = append(e.commands, line)
			}
		}
		return e, at(file, "scripts", name) != nil
	}).plan(goal, "pre-", "post-"), nil
}

// PythonScript lists what poe, pdm, hatch or pipenv would run under a name.
func PythonScript(disk Disk, dir, runner, goal string) (plan Plan, err error) {
	defer catch(&err)
	names := map[string][]string{"pipenv": {"Pipfile"}, "hatch": {"hatch.toml"}, "poe": {"poe_tasks.toml"}}[runner]
	file, dir := nearestDecoded(disk, dir, decodeTOML, append(names, "pyproject.toml")...)
	if settings := objectAt(file, "tool", runner); settings != nil {
		file = settings
	}
	switch runner {
	case "poe":
		if file["include"] != nil || file["default_task_type"] != nil || file["default_array_task_type"] != nil || file["default_array_item_task_type"] != nil {
			refuse("poe's tasks are included or typed elsewhere")
		}
		return manifest(func(name string) (entry, bool) {
			e := entry{dir: resolve(dir, textAt(file, "tasks", name, "cwd"))}
			addPoeTask(&e, at(file, "tasks", name))
			return e, at(file, "tasks", name) != nil
		}).plan(goal), nil
	case "hatch":
		return hatchScripts(file, dir).plan(goal), nil
	}
	table := objectAt(file, "scripts")
	return manifest(func(name string) (entry, bool) {
		script := table[name]
		e := entry{dir: resolve(dir, textAt(script, "working_dir")), commands: []string{commandLine(script), commandLine(at(script, "cmd")), textAt(script, "shell")}}
		for _, line := range textsAt(script, "composite") {
			e.commands = append(e.commands, "pdm run "+line)
		}
		for _, hook := range []string{"pre_run", "post_run", "pre_script", "post_script"} {
			if table[hook] != nil {
				e.needs = append(e.needs, hook)
			}
		}
		return e.withoutPlaceholders(), script != nil
	}).plan(goal, "pre_", "post_"), nil
}

func addPoeTask(e *entry, task any) {
	e.commands = append(e.commands, textAt(task), textAt(task, "cmd"), textAt(task, "shell"))
	if interpreter := textsAt(task, "interpreter"); len(interpreter) > 0 && !isShell(interpreter) || at(task, "switch") != nil || at(task, "default_item_type") != nil {
		refuse("a task of poe is not plain shell")
	}
	items, _ := task.([]any)
	items = slices.Concat(items, listAt(task, "sequence"), listAt(task, "parallel"), listAt(task, "deps"), listAt(task, "ref"))
	for _, name := range slices.Sorted(maps.Keys(objectAt(task, "uses"))) {
		items = append(items, at(task, "uses", name))
	}
	for _, item := range items {
		if reference, ok := item.(string); ok {
			e.commands = append(e.commands, "poe "+reference)
		} else {
			addPoeTask(e, item)
		}
	}
}

// hatchScripts finds "name" or "environment:name". Environments inherit from each
// other, so a name stands for its script in every one of them.
func hatchScripts(file object, dir string) manifest {
	environments := objectAt(file, "envs")
	scriptsNamed := func(name string) (lines []string) {
		for _, environment := range slices.Sorted(maps.Keys(environments)) {
			lines = slices.Concat(lines, textsAt(environments, environment, "scripts", name), textsAt(environments, environment, "extra-scripts", name))
		}
		return append(lines, textsAt(file, "scripts", name)...)
	}
	return func(name string) (entry, bool) {
		e := entry{dir: dir}
		for _, line := range scriptsNamed(name[strings.Index(name, ":")+1:]) {
			line = strings.TrimPrefix(line, "- ")
			if word, _ := cutWord(line); word != name && scriptsNamed(word) != nil {
				line = "hatch run " + line
			}
			e.commands = append(e.commands, line)
		}
		return e.withoutPlaceholders(), e.commands != nil
	}
}

// withoutPlaceholders writes {args} and {args:default} as the default, and any other field as a gap.
func (e entry) withoutPlaceholders() entry {
	for i, command := range e.commands {
		var out strings.Builder
		for {
			before, after, _ := strings.Cut(command, "{")
			inside, rest, closed := strings.Cut(after, "}")
			if !closed {
				break
			}
			switch field, fallback, _ := strings.Cut(inside, ":"); {
			case strings.HasSuffix(before, "$"):
				inside = "{" + inside + "}"
			case field == "args" || field == "posargs":
				inside = fallback
			case field == "root" || field == "toxinidir" || field == "tox_root":
				inside = "."
			case field == "envpython" || field == "env_python":
				inside = "python"
			case isIdentifier(field) || strings.HasPrefix(field, "["):
				inside = unknown
			default:
				inside = "{" + inside + "}"
			}
			out.WriteString(before + inside)
			command = rest
		}
		e.commands[i] = gaps{}.shell(out.String() + command)
	}
	return e
}

// CargoAlias gives the command line that an alias of cargo stands for, or nothing.
func CargoAlias(disk Disk, dir, name string) (line string, err error) {
	defer catch(&err)
	for _, folder := range Upwards(dir) {
		if path, text := first(disk, folder, ".cargo/config", ".cargo/config.toml"); path != "" {
			switch alias := at(decodeTOML(path, text), "alias", name).(type) {
			case nil:
			case string:
				// Cargo splits an alias at blanks, and gives no shell a look at it.
				var words []any
				for word := range strings.FieldsSeq(alias) {
					words = append(words, word)
				}
				return "cargo " + commandLine(words), nil
			default:
				return "cargo " + commandLine(alias), nil
			}
		}
	}
	return "", nil
}
