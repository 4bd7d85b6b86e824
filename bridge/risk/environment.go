package risk

import "strings"

const (
	harmlessVariables = "LANG|LANGUAGE|LC_*|TZ|TERM|COLUMNS|LINES|NO_COLOR|FORCE_COLOR|CLICOLOR*|CI|IFS|REPLY"
	commandVariables  = "*PAGER|*EDITOR|VISUAL|BROWSER|*_COMMAND|*ASKPASS|GIT_SSH|GIT_EXTERNAL_DIFF|LESSOPEN|LESSCLOSE|" +
		"PS0|PS1|PS4|GIT_CONFIG_VALUE_*|BASH_FUNC_*"
	agentVariables = "OPENCODE_PERMISSION|OPENCODE_CONFIG*|OPENCODE_PURE|OPENCODE_DISABLE_*PLUGINS|KIRO_*"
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
