package scripts

import (
	"slices"
	"strings"
)

type variable struct {
	text string
	// simple says that the text is already expanded.
	simple bool
	// given says that it comes from the command line, or overrides what does.
	given bool
	// builtin says that it is one of make's own defaults.
	builtin bool
}

type assignment struct {
	name, operator, text     string
	define, export, override bool
}

func (m *maker) setDefaults() {
	// A make that this one starts inherits the variables of its command line.
	self := "make"
	for _, given := range m.Variables {
		self += " " + Quote(given)
	}
	m.variables = map[string]variable{}
	for name, text := range map[string]string{
		"MAKE": self, "CURDIR": m.Dir, "PWD": m.Dir, "MAKECMDGOALS": strings.Join(m.Goals, " "),
		"SHELL": "/bin/sh", ".SHELLFLAGS": "-c", ".DEFAULT_GOAL": "", ".EXTRA_PREREQS": "", "MAKEFLAGS": "", "MFLAGS": "",
		"CC": "cc", "CXX": "c++", "CPP": "cc -E", "AR": "ar", "AS": "as", "LD": "ld", "RM": "rm -f", "LEX": "lex", "YACC": "yacc",
		"ARFLAGS": "rv", "CFLAGS": "", "CXXFLAGS": "", "CPPFLAGS": "", "LDFLAGS": "", "LDLIBS": "",
	} {
		m.variables[name] = variable{text: text, simple: true, builtin: true}
	}
	for _, given := range m.Variables {
		assigned, ok := parseAssignment(given)
		if !ok {
			refuse("%s is not an assignment", given)
		}
		assigned.override, assigned.export = true, true
		m.assign(assigned)
	}
}

func parseAssignment(line string) (a assignment, ok bool) {
	line = strings.TrimLeft(line, " \t")
	for {
		word, rest := cutWord(line)
		if !slices.Contains([]string{"export", "override", "private", "define"}, word) || rest == "" || strings.Contains("=:+?!(", rest[:1]) {
			break
		}
		a.export, a.override, a.define = a.export || word == "export", a.override || word == "override", a.define || word == "define"
		line = strings.TrimLeft(line[len(word):], " \t")
	}
	at := indexOutside(line, ":=")
	if at < 0 {
		a.name, a.operator = strings.TrimSpace(line), "="
		return a, a.define
	}
	a.name = line[:at]
	if a.text, ok = strings.CutPrefix(strings.TrimLeft(line[at:], ":"), "="); !ok {
		return assignment{}, false
	}
	switch a.text = strings.TrimLeft(a.text, " \t"); {
	case line[at] == ':':
		a.operator = ":="
	case at > 0 && strings.Contains("+?!", line[at-1:at]):
		a.name, a.operator = line[:at-1], line[at-1:at+1]
	default:
		a.operator = "="
	}
	a.name = strings.TrimSpace(a.name)
	if a.name == "" || indexOutside(a.name, " \t") >= 0 {
		return assignment{}, false
	}
	return a, true
}

func (m *maker) assign(a assignment) {
	name := strings.TrimSpace(m.expand(a.name))
	if a.export {
		m.exported = append(m.exported, name)
	}
	old, exists := m.variables[name]
	next := variable{text: a.text, given: a.override}
	switch a.operator {
	case ":=":
		next.text, next.simple = m.expand(a.text), true
	case "!=":
		next.text, next.simple = m.shell(m.expand(a.text)), true
	case "?=":
		if exists && (!old.builtin || old.text != "") {
			return
		}
	case "+=":
		if next.simple = old.simple && !old.builtin; next.simple {
			next.text = m.expand(a.text)
		}
		if old.text != "" {
			next.text = old.text + " " + next.text
		}
		m.spend(len(next.text) / 8)
	}
	if !old.given || a.override {
		m.variables[name] = next
	}
}

// bind sets variables until the function that it returns is called.
func (m *maker) bind(values map[string]string) func() {
	hidden := map[string]variable{}
	for name, text := range values {
		if old, ok := m.variables[name]; ok {
			hidden[name] = old
		}
		m.variables[name] = variable{text: text, simple: true}
	}
	return func() {
		for name := range values {
			if old, ok := hidden[name]; ok {
				m.variables[name] = old
			} else {
				delete(m.variables, name)
			}
		}
	}
}

// value expands a variable. One that no file sets may come from the environment.
func (m *maker) value(name string) string {
	known, ok := m.variables[name]
	switch {
	case !ok && (isIdentifier(name) || hasGap(name)):
		return m.gaps.variable(name)
	case known.simple:
		return known.text
	}
	return m.expand(known.text)
}

func (m *maker) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	defer m.descend()()
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(text, "$")
		out.WriteString(before)
		if after == "" {
			return out.String()
		}
		value, end := "$", 0
		switch after[0] {
		case '$':
		case '(', '{':
			if end = closing(after, 0); end < 0 {
				refuse("a reference is not closed")
			}
			value = m.reference(after[1:end], after[0])
		default:
			value = m.value(after[:1])
		}
		m.spend(len(value))
		out.WriteString(value)
		text = after[end+1:]
	}
}

// reference expands what stands between the brackets of $(…).
func (m *maker) reference(inside string, bracket byte) string {
	if blank := indexOutside(inside, " \t\n"); blank > 0 {
		if value, ok := m.function(inside[:blank], strings.TrimLeft(inside[blank:], " \t\n"), bracket); ok {
			return value
		}
	}
	inside = m.expand(inside)
	name, substitution, _ := strings.Cut(inside, ":")
	from, to, ok := strings.Cut(substitution, "=")
	if !ok {
		return m.value(inside)
	}
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return m.substitute(from, to, m.value(name))
}

// shell lists a command that make runs while it expands, and gives what that prints.
func (m *maker) shell(command string) string {
	command = strings.TrimSpace(strings.ReplaceAll(command, "\\\n", " "))
	if command == "pwd" {
		return m.Dir
	}
	m.step(command)
	// The place of a program serves to run that program.
	words := strings.Fields(strings.TrimSpace(strings.TrimSuffix(strings.ReplaceAll(command, "> /", ">/"), "2>/dev/null")))
	if len(words) == 2 && words[0] == "which" || len(words) == 3 && words[0] == "command" && words[1] == "-v" {
		if program := words[len(words)-1]; isShell([]string{program}) || m.world.choose("which "+program) {
			return program
		}
		return ""
	}
	return unknown
}
