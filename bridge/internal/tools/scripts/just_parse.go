package scripts

import (
	"path/filepath"
	"slices"
	"strings"
)

// A justParser takes tokens off the front of a justfile.
type justParser struct {
	*justfile
	rest string
	// brackets counts those that are open, within which a line break is a blank.
	brackets int
}

func (j *justfile) read(file string, required bool) {
	if slices.Contains(j.imported, file) {
		return
	}
	defer j.descend()()
	j.imported = append(j.imported, file)
	text, found := load(j.disk, file)
	if !found && required {
		refuse("%s does not exist", filepath.Base(file))
	}
	p := &justParser{justfile: j, rest: text}
	var attributes []string
	for p.skip(); p.rest != ""; p.skip() {
		switch {
		case p.take("\n"):
		case p.take("["):
			attributes = append(attributes, p.list()...)
		default:
			p.item(filepath.Dir(file), attributes)
			attributes = nil
		}
	}
}

// item reads a setting, an alias, an import, a module, an assignment or a recipe.
// The keywords may be recipes' names too, so each is told by what follows it.
func (p *justParser) item(dir string, attributes []string) {
	p.take("@")
	name := p.name()
	line, _, _ := strings.Cut(p.rest, "\n")
	line, _, _ = strings.Cut(line, "#")
	colon := strings.Index(line, ":")
	assigns := colon >= 0 && strings.HasPrefix(line[colon:], ":=")
	switch {
	case p.take(":="):
		p.assignments[name] = p.expression()
	case name == "export" && assigns:
		p.item(dir, nil)
	case name == "unexport" && colon < 0:
		p.name()
	case name == "alias" && assigns:
		alias := p.name()
		p.expect(":=")
		p.aliases[alias] = p.name()
	case name == "set" && (assigns || colon < 0):
		setting := p.name()
		switch p.settings[setting] = nil; {
		case !p.take(":="), p.take("true"):
		case p.take("false"):
			delete(p.settings, setting)
		case p.take("["):
			p.settings[setting] = p.list()
		default:
			p.settings[setting] = []string{p.quoted()}
		}
	case name == "import" && colon < 0:
		required := !p.take("?")
		p.read(resolve(dir, p.path()), required)
	case name == "mod" && colon < 0:
		p.take("?")
		module := p.name()
		if p.modules[module] = resolve(dir, module); p.atQuote() {
			p.modules[module] = resolve(dir, p.path())
		}
	default:
		p.recipe(&recipe{name: name, attributes: attributes})
	}
}

func (p *justParser) recipe(r *recipe) {
	for !p.take(":") {
		given := parameter{variadic: p.take("*") || p.take("+")}
		p.take("$")
		if given.name = p.name(); p.take("=") {
			given.fallback = p.value()
		}
		r.parameters = append(r.parameters, given)
	}
	for after := false; !p.take("\n") && p.rest != ""; {
		switch {
		case p.take("&&"):
			after = true
		case p.take("("):
			p.brackets++
			need := dependency{name: p.name(), after: after}
			for !p.take(")") {
				need.args = append(need.args, p.expression())
			}
			p.brackets--
			r.needs = append(r.needs, need)
		default:
			r.needs = append(r.needs, dependency{name: p.name(), after: after})
		}
	}
	indent := ""
	for p.rest != "" && strings.Contains(" \t\n", p.rest[:1]) {
		var line string
		line, p.rest, _ = strings.Cut(p.rest, "\n")
		if indent == "" && strings.TrimSpace(line) != "" {
			indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		}
		if indent != "" {
			r.lines = append(r.lines, strings.TrimPrefix(line, indent))
		}
	}
	if p.first == "" || slices.Contains(r.attributes, "default") {
		p.first = r.name
	}
	p.recipes[r.name] = append(p.recipes[r.name], r)
}

// list reads the names and strings up to a closing square bracket, as one flat list.
func (p *justParser) list() (items []string) {
	p.brackets++
	for !p.take("]") {
		switch {
		case p.take(","), p.take("("), p.take(")"), p.take(":"), p.take("="):
		case p.atQuote():
			items = append(items, p.quoted())
		default:
			items = append(items, p.name())
		}
	}
	p.brackets--
	return items
}

// skip passes over blanks and comments.
func (p *justParser) skip() {
	for p.rest != "" {
		switch {
		case p.rest[0] == ' ', p.rest[0] == '\t', p.rest[0] == '\n' && p.brackets > 0:
			p.rest = p.rest[1:]
		case strings.HasPrefix(p.rest, "\\\n"):
			p.rest = p.rest[2:]
		case p.rest[0] == '#':
			comment, _, _ := strings.Cut(p.rest, "\n")
			p.rest = p.rest[len(comment):]
		default:
			return
		}
	}
}

func (p *justParser) take(token string) (ok bool) {
	p.skip()
	p.rest, ok = strings.CutPrefix(p.rest, token)
	return ok
}

func (p *justParser) expect(token string) {
	if !p.take(token) {
		refuse("%s is missing", token)
	}
}

func (p *justParser) name() string {
	p.skip()
	after := strings.TrimLeftFunc(p.rest, func(r rune) bool { return isWordRune(r) || r == '-' })
	name := p.rest[:len(p.rest)-len(after)]
	if p.rest = after; name == "" {
		refuse("a name is missing")
	}
	if strings.HasPrefix(p.rest, "::") {
		p.rest = p.rest[2:]
		defer p.descend()()
		return name + "::" + p.name()
	}
	return name
}

func (p *justParser) atQuote() bool {
	p.skip()
	return strings.HasPrefix(p.rest, `"`) || strings.HasPrefix(p.rest, "'")
}

func (p *justParser) path() string {
	path := p.quoted()
	if strings.HasPrefix(path, "~") {
		refuse("%s is in a home folder", path)
	}
	return path
}

// quoted reads a string or a command in backticks, with one mark at each end or three.
func (p *justParser) quoted() string {
	for _, mark := range []string{`"""`, "'''", "```", `"`, "'", "`"} {
		if !p.take(mark) {
			continue
		}
		for i := 0; i < len(p.rest); i++ {
			if p.rest[i] == '\\' && mark[0] == '"' {
				i++
			} else if strings.HasPrefix(p.rest[i:], mark) {
				text := p.rest[:i]
				if p.rest = p.rest[i+len(mark):]; mark[0] == '"' && strings.Contains(text, `\`) {
					text = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\t`, "\t", `\r`, "\r", "\\\n", "", `\u`, unknown).Replace(text)
				}
				return text
			}
		}
	}
	refuse("a string is missing or not closed")
	return ""
}
