package risk

import "strings"

// builtin follows the commands that change the shell's own state.
func (s *scan) builtin(c call) (handled bool) {
	operands := c.operands("")
	switch c.name {
	case "cd", "pushd":
		target := "~"
		if len(operands) > 0 {
			target = operands[0]
		}
		var dirs []string
		for _, dir := range s.possible("PWD") {
			if s.spend(len(dir) + len(target)) {
				dirs = append(dirs, resolve(dir, target))
			}
		}
		s.set("PWD", dirs...)
		s.touch(target)
	case "read", "mapfile", "readarray":
		s.subscripts(c.args)
		names := c.operands("-p|-d|-n|-N|-t|-u")
		if len(names) == 0 {
			names = []string{"REPLY"}
		}
		for _, name := range names {
			s.assign(name, append(strings.Split(strings.TrimSpace(c.stdin), "\n"), unknown+listed))
		}
	case "set":
		if len(operands) > 0 && !c.flag("-o") && !like(c.args[0], "+*") {
			s.set("@", strings.Join(operands, cut))
		}
		if len(c.args) == 0 {
			return false
		}
	case "alias":
		s.medium(changesEnv)
		for _, definition := range operands {
			if name, body, ok := strings.Cut(definition, "="); ok {
				s.aliases[name] = append(s.aliases[name], body)
			}
		}
	case "hash":
		s.medium(changesEnv)
		if program := c.values("-p"); len(program) > 0 && len(operands) > 1 {
			s.aliases[operands[1]] = append(s.aliases[operands[1]], program[0])
		}
	case "export", "declare", "typeset", "local", "readonly":
		s.medium(changesEnv)
		for _, text := range operands {
			s.assignText(text)
		}
	default:
		return false
	}
	return true
}
