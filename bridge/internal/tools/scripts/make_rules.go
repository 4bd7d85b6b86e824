package scripts

import (
	"path/filepath"
	"strings"
)

// A scopedAssignment holds for one target, or for a pattern of them.
type scopedAssignment struct {
	target string
	assignment
}

// parseRule reads a line that is no assignment or directive, and returns the
// recipe that the next lines add to. source is the line with its comment.
func (m *maker) parseRule(line, source string) *[]string {
	var targets, rest string
	recipe := new([]string)
	if colon := indexOutside(line, ":"); colon >= 0 {
		targets, rest = m.expand(line[:colon]), strings.TrimPrefix(line[colon+1:], ":")
		semicolon := indexOutside(rest, ";")
		if assigned, ok := parseAssignment(rest); ok && (semicolon < 0 || indexOutside(rest, "=") < semicolon) {
			switch assigned.operator {
			case ":=":
				assigned.text = strings.ReplaceAll(m.expand(assigned.text), "$", "$$")
			case "!=":
				m.shell(m.expand(assigned.text))
			}
			for _, target := range strings.Fields(targets) {
				m.scoped = append(m.scoped, scopedAssignment{cleanTarget(target), assigned})
			}
			return nil
		}
		if semicolon >= 0 {
			rest, *recipe = rest[:semicolon], []string{source[indexOutside(source, ";")+1:]}
		}
		rest = m.expand(rest)
	} else {
		// The line may be a call such as $(eval …), which leaves nothing, or a rule kept in a variable.
		expanded := strings.TrimSpace(m.expand(line))
		if expanded == "" || expanded == unknown && strings.HasPrefix(line, "$(shell ") {
			return nil
		}
		var ok bool
		if targets, rest, ok = strings.Cut(expanded, ":"); !ok || strings.ContainsAny(expanded, "=\n") {
			refuse("a line is neither a rule nor an assignment")
		}
	}
	if strings.Contains(rest, ";") {
		refuse("a recipe comes out of a variable")
	}

	static := ""
	if pattern, needs, ok := strings.Cut(strings.TrimPrefix(rest, ":"), ":"); ok {
		static, rest = strings.TrimSpace(pattern), needs
	}
	needs, orderOnly, _ := strings.Cut(rest, "|")
	shared := rule{needs: m.wildcards(needs, true), orderOnly: m.wildcards(orderOnly, true), recipe: recipe}
	for _, target := range m.wildcards(strings.TrimSuffix(targets, "&"), true) {
		r := shared
		if r.target = target; static != "" {
			r.stem, _ = matchPattern(static, target)
			r.needs, r.orderOnly = withStem(r.needs, "", r.stem), withStem(r.orderOnly, "", r.stem)
		}
		m.addRule(&r)
	}
	return recipe
}

func (m *maker) addRule(r *rule) {
	m.spend(16)
	if strings.Contains(r.target, "%") {
		m.patterns = append(m.patterns, r)
		return
	}
	m.rules[r.target] = append(m.rules[r.target], r)
	switch special := strings.HasPrefix(r.target, ".") && !strings.Contains(r.target, "/"); {
	case !special && m.variables[".DEFAULT_GOAL"].text == "":
		m.variables[".DEFAULT_GOAL"] = variable{text: r.target, simple: true}
	case special && len(r.needs) == 0 && strings.Count(r.target, ".") == 2:
		// This is an old-fashioned suffix rule, such as .c.o.
		to := filepath.Ext(r.target)
		m.patterns = append(m.patterns, &rule{target: "%" + to, needs: []string{"%" + strings.TrimSuffix(r.target, to)}, recipe: r.recipe})
	case special && len(r.needs) == 0 && len(r.target) <= len(".cpp"):
		m.patterns = append(m.patterns, &rule{target: "%", needs: []string{"%" + r.target}, recipe: r.recipe})
	}
}

// wildcards splits a list of names and expands the patterns among them. With
// keep, a name that matches no file stays as it is.
func (m *maker) wildcards(list string, keep bool) (names []string) {
	for _, name := range strings.Fields(list) {
		var matches []string
		switch {
		case hasGap(name) && !keep:
			matches = []string{unknown}
		case !hasGap(name) && (!keep || strings.ContainsAny(name, "*?[")):
			matches = glob(m.disk, m.Dir, name)
		}
		if len(matches) == 0 && keep {
			matches = []string{name}
		}
		for _, match := range matches {
			if !filepath.IsAbs(name) {
				match = strings.TrimPrefix(match, m.Dir+"/")
			}
			names = append(names, cleanTarget(match))
		}
	}
	return names
}

// cleanTarget drops a leading "./", as make does.
func cleanTarget(name string) string {
	for len(name) > 2 && strings.HasPrefix(name, "./") {
		name = name[2:]
	}
	return name
}

// matchPattern gives what the % of a pattern stands for in a word.
func matchPattern(pattern, word string) (stem string, ok bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == word
	}
	if stem, ok = strings.CutPrefix(word, prefix); !ok {
		return "", false
	}
	return strings.CutSuffix(stem, suffix)
}
