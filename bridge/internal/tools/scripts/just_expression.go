package scripts

import "strings"

// An expression gives its value under a recipe's parameters.
type expression func(scope map[string]string) string

func constant(text string) expression { return func(map[string]string) string { return text } }

func evaluateAll(expressions []expression, scope map[string]string) (values []string) {
	for _, evaluate := range expressions {
		values = append(values, evaluate(scope))
	}
	return values
}

func (p *justParser) expression() expression {
	defer p.descend()()
	if p.take("if ") {
		return p.conditional()
	}
	left := constant("")
	if p.skip(); !strings.HasPrefix(p.rest, "/") {
		left = p.value()
	}
	for _, operator := range []string{"+", "/", "||", "&&"} {
		if !p.take(operator) {
			continue
		}
		right := p.expression()
		return func(scope map[string]string) string {
			a, b := left(scope), right(scope)
			switch {
			case len(a)+len(b) > maxText:
				refuse("too much to expand")
			case operator == "+":
				return a + b
			case operator == "/":
				return a + "/" + b
			case p.equal(a, "") == (operator == "||"):
				return b
			}
			return a
		}
	}
	return left
}

func (j *justfile) equal(a, b string) bool {
	if hasGap(a + b) {
		return j.world.choose(a + "=" + b)
	}
	return a == b
}

func (p *justParser) conditional() expression {
	p.brackets++
	left, operator := p.expression(), ""
	for _, candidate := range []string{"==", "!=", "=~", "!~"} {
		if operator == "" && p.take(candidate) {
			operator = candidate
		}
	}
	right, then := p.expression(), p.block()
	p.expect("else")
	p.brackets--
	var otherwise expression
	if p.take("if ") {
		defer p.descend()()
		otherwise = p.conditional()
	} else {
		otherwise = p.block()
	}
	return func(scope map[string]string) string {
		a, b := left(scope), right(scope)
		if strings.HasSuffix(operator, "~") {
			b = unknown
		}
		if p.equal(a, b) == (operator == "==") {
			return then(scope)
		}
		return otherwise(scope)
	}
}

func (p *justParser) block() expression { return p.enclosed("{", "}") }

func (p *justParser) enclosed(open, end string) expression {
	p.expect(open)
	p.brackets++
	inner := p.expression()
	p.expect(end)
	p.brackets--
	return inner
}

func (p *justParser) value() expression {
	switch {
	case p.atQuote():
		return constant(p.quoted())
	case strings.HasPrefix(p.rest, "`"):
		command := p.quoted()
		return func(map[string]string) string { return p.backtick(command) }
	case strings.HasPrefix(p.rest, "("):
		return p.enclosed("(", ")")
	}
	name := p.name()
	if name == "x" && strings.IndexAny(p.rest, `"'`) == 0 {
		p.quoted()
		return constant(unknown)
	}
	if !strings.HasPrefix(p.rest, "(") {
		return func(scope map[string]string) string {
			if value, ok := scope[name]; ok {
				return value
			}
			return p.variable(name)
		}
	}
	var args []expression
	p.expect("(")
	for p.brackets++; !p.take(")"); p.take(",") {
		args = append(args, p.expression())
	}
	p.brackets--
	return func(scope map[string]string) string { return p.function(name, evaluateAll(args, scope)) }
}

func (j *justfile) backtick(command string) string {
	j.plan.add(Step{Dir: j.folder, Text: gaps{}.shell(command)})
	return unknown
}

func (j *justfile) function(name string, args []string) string {
	switch {
	case name == "justfile_directory" || name == "justfile_dir":
		return j.dir
	case name == "invocation_directory" || name == "invocation_dir":
		return j.from
	case name == "just_executable":
		return "just"
	case name == "shell" && len(args) > 0:
		return j.backtick(args[0])
	case name == "quote" && len(args) == 1:
		return Quote(args[0])
	case (name == "require" || name == "which") && len(args) == 1:
		return args[0]
	// As with make's ?=, the default is what the project means to run.
	case (name == "env" || name == "env_var_or_default") && len(args) == 2:
		return args[1]
	}
	return unknown
}
