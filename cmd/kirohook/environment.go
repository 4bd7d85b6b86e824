package main

import (
	"regexp"
	"slices"
	"strings"
)

// paneVariables describe the terminal that a program runs in, so a pane has its own.
var paneVariables = []string{"TERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TMUX", "TMUX_PANE", "COLUMNS", "LINES", "PWD"}

// exported matches a variable in the output of `tmux show-environment -s`. That form
// escapes quotes, so no line of a value can pass for a name.
var exported = regexp.MustCompile(`(?s)="(?:[^"\\]|\\.)*"; export ([^\s=]+);`)

// paneCommand ends a tmux command that starts a program with the environment that the
// shell would give it. tmux would give it that of its server, which may be days old,
// and which inherited lists. The values go as tmux's own options, never as a program's arguments.
func paneCommand(program, dir string, environment []string, inherited string) []string {
	options, command := []string{"-e", "PWD=" + dir}, []string{"/usr/bin/env"}
	ours := map[string]string{}
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		if ours[name] = value; !slices.Contains(paneVariables, name) {
			options = append(options, "-e", variable)
		}
	}
	// A service has no terminal and none of the shell's variables, so what tmux still holds is the better guess.
	if ours["TERM"] != "" {
		for _, match := range exported.FindAllStringSubmatch(inherited, -1) {
			if _, has := ours[match[1]]; !has && !slices.Contains(paneVariables, match[1]) {
				command = append(command, "-u", match[1])
			}
		}
	}
	// tmux overrides this one with its default-shell, and OpenCode runs its commands with it.
	if shell, has := ours["SHELL"]; has {
		command = append(command, "SHELL="+shell)
	}
	// env would take such a path for a variable. No other goes through sh, which drops variables with unusual names.
	if strings.Contains(program, "=") {
		command = append(command, "/bin/sh", "-c", `exec "$0"`)
	}
	return slices.Concat(options, command, []string{program})
}
