package risk

import "strings"

const (
	harmlessVariables = "LANG|LANGUAGE|LC_*|TZ|TERM|COLUMNS|LINES|NO_COLOR|FORCE_COLOR|CLICOLOR*|CI|IFS|REPLY"
	commandVariables  = "*PAGER|*EDITOR|VISUAL|BROWSER|*_COMMAND|*ASKPASS|GIT_SSH|GIT_EXTERNAL_DIFF|LESSOPEN|LESSCLOSE|" +
		"PS0|PS1|PS4|GIT_CONFIG_VALUE_*|BASH_FUNC_*"
	agentVariables = "OPENCODE_PERMISSION|OPENCODE_CONFIG*|OPENCODE_PURE|OPENCODE_DISABLE_*PLUGINS|KIRO_ALLOWED_USERS|" +
		"KIRO_CHAT|KIRO_TELEGRAM_*|KIRO_OPENCLAW_URL|KIRO_HOOK_TOKEN"
	// zsh ties these lower-case names to PATH and its like.
	tiedVariables = "path|fpath|cdpath|manpath|module_path|commands|functions|aliases"
)

// assign rates setting a variable, and remembers its values.
func (s *scan) assign(name string, values []string) {
	s.subscripts(values)
	switch {
	case like(name, agentVariables):
		s.high(tampers)
	case name == "HISTFILE" && anyLike(values, "/dev/null"), like(name, "HISTSIZE|HISTFILESIZE") && anyLike(values, "0"):
		s.high(erasesTraces)
	case like(name, "LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_ENV"):
		s.high(runsHidden)
	case like(name, commandVariables):
		s.medium(changesEnv)
		for _, value := range values {
			s.script(strings.TrimLeft(value, "|!"), "")
		}
	case like(name, tiedVariables), name != strings.ToLower(name) && !like(name, harmlessVariables):
		s.medium(changesEnv)
	}
	if like(name, "HOME|XDG_*|HISTFILE") {
		// A new value must not hide the paths that the old one leads to.
		values = append(values, s.possible(name)...)
	}
	s.set(name, values...)
}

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
