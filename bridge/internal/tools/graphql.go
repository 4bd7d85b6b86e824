package tools

import (
	"regexp"
	"strings"
	"sync"
)

// repositoryQuery matches the start of a query whose first field is a repository, up to that field's brace.
var repositoryQuery = sync.OnceValue(func() *regexp.Regexp {
	const value = `\s*:\s*("[\w.{}-]+"|\$\w+)[\s,]*`
	return regexp.MustCompile(`^\s*(?:query\s*\w*\s*(?:\([\w\s$:!,\[\]]*\))?\s*)?\{\s*repository\s*\(\s*owner` + value + `name` + value + `\)\s*\{`)
})

// queriesOwnRepository reports whether the fields of gh api graphql hold one
// query, whose only field is the project's repository. A query changes nothing.
func queriesOwnRepository(sh Shell, fields []Word) bool {
	values := map[string]Word{}
	for _, field := range fields {
		name, _, ok := strings.Cut(field.Text, "=")
		if _, repeated := values[name]; repeated || !ok {
			return false
		}
		values[name] = field.from(len(name) + 1)
	}
	query := values["query"]
	start := repositoryQuery().FindStringSubmatch(query.Text)
	if query.Certainty != Literal || start == nil || !closesQuery(query.Text[len(start[0]):]) {
		return false
	}
	resolve := func(argument string) string {
		if variable, ok := strings.CutPrefix(argument, "$"); ok {
			return values[variable].shown()
		}
		return strings.Trim(argument, `"`)
	}
	return isOwnRepository(sh, resolve(start[1]), resolve(start[2]))
}

// closesQuery reports whether only the query's own brace follows the field that rest is the inside of.
func closesQuery(rest string) bool {
	// Comments, escapes and block strings could hide a brace.
	if strings.ContainsAny(rest, `#\`) || strings.Contains(rest, `"""`) {
		return false
	}
	depth, quoted := 1, false
	for i, char := range rest {
		switch {
		case char == '"':
			quoted = !quoted
		case quoted:
		case char == '{':
			depth++
		case char == '}':
			if depth--; depth == 0 {
				return strings.TrimSpace(rest[i+1:]) == "}"
			}
		}
	}
	return false
}
