package scripts

import (
	"slices"
	"strings"
)

// Tox lists the commands of tox's environments, or of its default ones. It reads tox.ini,
// and refuses settings that are kept in TOML. A command's conditions are taken to hold.
func Tox(disk Disk, dir string, environments []string) (plan Plan, err error) {
	defer catch(&err)
	path, text := nearest(disk, dir, "tox.ini")
	for _, other := range [][2]string{{"tox.toml", ""}, {"pyproject.toml", "[tool.tox"}, {"setup.cfg", "[tox:tox]"}} {
		if settings, found := load(disk, resolve(dir, other[0])); found && strings.Contains(settings, other[1]) {
			refuse("tox's settings in %s are not followed", other[0])
		}
	}
	plan.Goals, plan.Reached = environments, environments
	if path == "" {
		plan.Missing = environments
		return plan, nil
	}
	dir = strings.TrimSuffix(path, "/tox.ini")
	sections := parseINI(text)
	wanted := strings.Join(environments, " ")
	if wanted == "" {
		for _, s := range sections {
			if s.name == "tox" {
				wanted = strings.Join(slices.Concat(s.keys["envlist"], s.keys["env_list"]), " ")
			}
		}
	}
	for _, s := range sections {
		// A section's name may be a pattern, so it counts if it shares any part with a wanted name.
		name, named := strings.CutPrefix(s.name, "testenv:")
		if s.name != "testenv" && (!named || !slices.ContainsFunc(toxFactors(name), func(factor string) bool { return slices.Contains(toxFactors(wanted), factor) })) {
			continue
		}
		if addOnce(&plan.Reached, name); s.keys["base"] != nil {
			refuse("%s inherits its commands", s.name)
		}
		e := entry{commands: slices.Concat(s.keys["commands_pre"], s.keys["commands"], s.keys["commands_post"])}
		for i, line := range e.commands {
			if condition, command, ok := strings.Cut(line, ": "); ok && !strings.ContainsAny(condition, " \"'") {
				line = command
			}
			e.commands[i] = strings.TrimLeft(line, "-! ")
		}
		folder := entry{commands: slices.Concat(s.keys["changedir"], s.keys["change_dir"])}.withoutPlaceholders().commands
		if strings.Contains(strings.Join(folder, ""), "$") {
			refuse("the folder of %s is not known", s.name)
		}
		for _, command := range e.withoutPlaceholders().commands {
			plan.add(Step{Name: name, Dir: resolve(dir, strings.Join(folder, "")), Text: command})
		}
	}
	return plan, nil
}

func toxFactors(names string) []string {
	return strings.FieldsFunc(names, func(r rune) bool { return !isWordRune(r) })
}

// A section of an INI file has the lines of each key's value.
type section struct {
	name string
	keys map[string][]string
}

func parseINI(text string) (sections []section) {
	key := ""
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		value := strings.TrimSpace(line)
		switch {
		case value == "" || value[0] == '#' || value[0] == ';':
			continue
		case line[0] == '[':
			name, _, _ := strings.Cut(value[1:], "]")
			sections = append(sections, section{name, map[string][]string{}})
			continue
		case len(sections) == 0:
			refuse("tox.ini has a value before any section")
		case line[0] != ' ' && line[0] != '\t':
			end := strings.IndexAny(value, "=:")
			if end < 0 {
				refuse("tox.ini has a key with no value")
			}
			key, value = strings.TrimSpace(value[:end]), strings.TrimSpace(value[end+1:])
		}
		if keys := sections[len(sections)-1].keys; value != "" {
			keys[key] = append(keys[key], value)
		}
	}
	return sections
}
