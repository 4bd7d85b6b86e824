package risk

import (
	"slices"
	"strings"
)

// The flags of tmux itself, and those of its commands below, that take a value.
const (
	tmuxValued        = "-c|-f|-L|-S|-T"
	tmuxCommandValued = "-s|-n|-t|-c|-e|-x|-y|-l|-T|-N"
)

// tmux rates what a call of tmux runs besides its first command's own program,
// which the table of wrappers covers.
func (s *scan) tmux(c call) {
	own, rest := c.split(tmuxValued)
	for _, script := range own.values("-c") {
		s.script(script, "")
	}
	commands := tmuxCommands(rest)
	for _, words := range commands {
		if len(commands) > 1 {
			s.run(slices.Concat([]string{"tmux"}, own.without("-c").args, words), "")
		} else {
			s.tmuxCommand(words[0], c.with(words[1:]))
		}
	}
}

// tmuxCommands parts a list of commands. Each ends with a word that ends in a semicolon, unless that is escaped.
func tmuxCommands(words []string) (commands [][]string) {
	var command []string
	for i, word := range words {
		ends := strings.HasSuffix(word, ";") && !strings.HasSuffix(word, `\;`)
		if word != ";" {
			command = append(command, strings.TrimSuffix(word, ";"))
		}
		if (ends || i == len(words)-1) && len(command) > 0 {
			commands, command = append(commands, command), nil
		}
	}
	return commands
}

func (s *scan) tmuxCommand(name string, c call) {
	// tmux takes any start of a command's name that is not ambiguous.
	is := func(commands string) bool {
		return len(name) > 1 && slices.ContainsFunc(strings.Fields(commands), func(full string) bool { return strings.HasPrefix(full, name) })
	}
	for _, arg := range c.args {
		for _, format := range strings.Split(arg, "#(")[1:] {
			script, _, _ := strings.Cut(format, ")")
			s.script(script, "")
		}
	}
	_, rest := c.split(tmuxCommandValued)
	switch {
	case len(rest) == 0:
	case is("if-shell"):
		s.script(rest[0], "")
		for _, command := range rest[1:] {
			s.script("tmux "+command, "")
		}
	case is("set-hook bind-key"):
		s.script("tmux "+strings.Join(rest[1:], " "), "")
	case is("set-buffer setb"):
		// The command that later pastes this text into a shell does not show it.
		_, text := c.split("-b|-n|-t")
		s.script(strings.Join(text, " "), "")
	case is("send-keys"):
		s.script(typedText(rest), "")
	case is("new-session new-window split-window respawn-pane respawnp respawn-window respawnw pipe-pane pipep run-shell"):
		s.script(strings.Join(rest, " "), "")
	}
}

// typedText is what send-keys types: its words with nothing between them, and keys for their names.
func typedText(keys []string) string {
	var text strings.Builder
	for _, key := range keys {
		switch {
		case like(strings.ToLower(key), "enter|kpenter|c-m|c-j|c-c|c-u|^m|^j"):
			text.WriteString("\n")
		case like(strings.ToLower(key), "space"):
			text.WriteString(" ")
		default:
			text.WriteString(key)
		}
	}
	return text.String()
}
