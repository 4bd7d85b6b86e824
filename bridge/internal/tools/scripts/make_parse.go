package scripts

import (
	"slices"
	"strings"
)

// include reads a Makefile. One that is required and absent is refused.
func (m *maker) include(name string, required bool) {
	if hasGap(name) {
		// A compiler's lists of headers hold no recipes.
		if !required && strings.HasSuffix(name, ".d") {
			return
		}
		refuse("the name of an included file is not known")
	}
	if strings.HasPrefix(name, "~") {
		refuse("%s is in a home folder", name)
	}
	defer m.descend()()
	text, found := load(m.disk, resolve(m.Dir, name))
	switch {
	case found:
		m.spend(len(text) / 8)
		m.files = append(m.files, cleanTarget(name))
		m.variables["MAKEFILE_LIST"] = variable{text: strings.Join(m.files, " "), simple: true}
		m.parse(text)
	case required:
		refuse("%s does not exist", name)
	default:
		m.absent = append(m.absent, cleanTarget(name))
	}
}

// logicalLines splits text at each line break that no backslash escapes.
func logicalLines(text string) (lines []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\n':
			lines, start = append(lines, text[start:i]), i+1
		}
	}
	return append(lines, text[start:])
}

// A branch is an open conditional. It is done once one of its arms has been taken.
type branch struct{ active, done bool }

func (m *maker) parse(text string) {
	var branches []branch
	var recipe *[]string
	lines := logicalLines(text)
	for i := 0; i < len(lines); i++ {
		active := len(branches) == 0 || branches[len(branches)-1].active
		prefix := (m.variables[".RECIPEPREFIX"].text + "\t")[:1]
		if recipe != nil && strings.HasPrefix(lines[i], prefix) {
			if active {
				*recipe = append(*recipe, strings.ReplaceAll(lines[i][1:], "\n"+prefix, "\n"))
			}
			continue
		}
		line := strings.TrimLeft(withoutComment(joinLines(lines[i])), " \t")
		word, rest := cutWord(line)
		assigned, isAssignment := parseAssignment(line)
		switch {
		case line == "":
		case assigned.define:
			var body []string
			for depth := 1; ; body = append(body, lines[i]) {
				if i++; i == len(lines) {
					refuse("define has no endef")
				}
				if inner, _ := parseAssignment(lines[i]); inner.define && lines[i][0] != '\t' {
					depth++
				} else if word, _ := cutWord(withoutComment(lines[i])); word == "endef" && lines[i][0] != '\t' {
					if depth--; depth == 0 {
						break
					}
				}
			}
			if assigned.text = strings.Join(body, "\n"); active {
				m.assign(assigned)
				recipe = nil
			}
		case !isAssignment && slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, word):
			taken := active && m.holds(word, rest)
			branches = append(branches, branch{active: taken, done: taken || !active})
		case !isAssignment && (word == "else" || word == "endif"):
			if len(branches) == 0 {
				refuse("%s has no conditional", word)
			}
			if last := &branches[len(branches)-1]; word == "else" {
				last.active = !last.done && (rest == "" || m.holds(cutWord(rest)))
				last.done = last.done || last.active
			} else {
				branches = branches[:len(branches)-1]
			}
		case !active:
		case isAssignment:
			m.assign(assigned)
			recipe = nil
		case m.directive(word, rest):
			recipe = nil
		default:
			recipe = m.parseRule(line, lines[i])
		}
	}
	if len(branches) > 0 {
		refuse("a conditional has no endif")
	}
}

func (m *maker) directive(word, rest string) bool {
	switch word {
	case "include", "-include", "sinclude":
		for _, name := range m.wildcards(m.expand(rest), true) {
			m.include(name, word == "include")
		}
	case "export":
		m.exportAll = m.exportAll || rest == ""
		m.exported = append(m.exported, strings.Fields(m.expand(rest))...)
	case "undefine":
		if name := strings.TrimSpace(m.expand(rest)); !m.variables[name].given {
			delete(m.variables, name)
		}
	case "unexport", "vpath":
		m.expand(rest)
	case "load", "-load":
		refuse("it loads a plugin")
	default:
		return false
	}
	return true
}

// holds decides a conditional, or lets the world choose if it depends on a gap.
func (m *maker) holds(keyword, rest string) bool {
	var left, right string
	rest = strings.TrimSpace(rest)
	switch {
	case keyword == "ifdef" || keyword == "ifndef":
		name := strings.TrimSpace(m.expand(rest))
		if known, ok := m.variables[name]; ok {
			left = known.text
		} else {
			left = m.gaps.variable(name)
		}
	case keyword != "ifeq" && keyword != "ifneq":
		refuse("%s is not a conditional", keyword)
	case strings.HasPrefix(rest, "(") && strings.HasSuffix(rest, ")"):
		sides := splitArguments(rest[1:len(rest)-1], '(', 2)
		if len(sides) != 2 {
			refuse("%s needs two values", keyword)
		}
		left, right = m.expand(strings.TrimRight(sides[0], " \t")), m.expand(strings.TrimLeft(sides[1], " \t"))
	default:
		left, rest = cutQuoted(rest)
		right, _ = cutQuoted(rest)
		left, right = m.expand(left), m.expand(right)
	}
	equal := left == right
	if hasGap(left + right) {
		equal = m.world.choose(max(left, right) + "=" + min(left, right))
	}
	return equal == (keyword == "ifeq" || keyword == "ifndef")
}

func cutQuoted(text string) (quoted, rest string) {
	if text = strings.TrimSpace(text); text != "" && strings.Contains(`"'`, text[:1]) {
		if quoted, rest, ok := strings.Cut(text[1:], text[:1]); ok {
			return quoted, rest
		}
	}
	refuse("a conditional is malformed")
	return "", ""
}

// cutWord takes off the first word, which a parenthesis ends too.
func cutWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if end := strings.IndexAny(line, " \t("); end >= 0 {
		return line[:end], strings.TrimSpace(line[end:])
	}
	return line, ""
}

// joinLines makes one space of each escaped line break and the blanks around it.
func joinLines(line string) string {
	parts := strings.Split(line, "\\\n")
	for i := 1; i < len(parts); i++ {
		parts[i-1], parts[i] = strings.TrimRight(parts[i-1], " \t"), strings.TrimLeft(parts[i], " \t")
	}
	return strings.Join(parts, " ")
}

func withoutComment(line string) string {
	var kept strings.Builder
	for {
		at := indexOutside(line, "#")
		switch {
		case at < 0:
			return kept.String() + line
		case at == 0 || line[at-1] != '\\':
			return kept.String() + line[:at]
		}
		kept.WriteString(line[:at-1] + "#")
		line = line[at+1:]
	}
}

// indexOutside finds the first of some characters that is not inside a reference such as $(a:b=c).
func indexOutside(text, characters string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '$' && i+1 < len(text) {
			if i++; text[i] == '(' || text[i] == '{' {
				if i = closing(text, i); i < 0 {
					return -1
				}
			}
		} else if strings.IndexByte(characters, text[i]) >= 0 {
			return i
		}
	}
	return -1
}

// closing finds the bracket that closes the one at open. Like make, it counts only that kind.
func closing(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		switch text[i] {
		case text[open]:
			depth++
		case closer(text[open]):
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func closer(open byte) byte {
	if open == '{' {
		return '}'
	}
	return ')'
}
