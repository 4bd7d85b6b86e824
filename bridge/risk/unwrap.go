package risk

import "strings"

// wrapped rates a wrapper's command and returns what it prints.
func (s *scan) wrapped(c call) (out string, ok bool) {
	for _, w := range wrappers {
		program, subcommands, _ := strings.Cut(w.pattern, " ")
		if !like(c.name, program) {
			continue
		}
		if start := c.after(strings.Fields(subcommands), false); start >= 0 {
			before := s.environments
			out = s.unwrap(w, c.with(c.args[start:]))
			// A server or a running container keeps its credentials in its environment.
			deployed := w.why == usesNetwork || c.is("docker|docker-compose|lxc|incus .. exec|compose") || like(c.name, "docker-compose|aws-vault|doppler|op|infisical|dotenvx|dotenv")
			if deployed && s.environments > before && has(out, environ) {
				s.high(readsSecrets)
			}
			return out, true
		}
	}
	return "", false
}

func (s *scan) unwrap(w wrapper, c call) (out string) {
	own, rest := c.split(w.valued)
	for range min(w.skip, len(rest)) {
		if len(rest) > 0 {
			_, rest = c.with(rest[1:]).split(w.valued)
			own = c.with(c.args[:len(c.args)-len(rest)])
		}
	}
	if w.why != nil {
		s.medium(w.why)
	}
	for _, arg := range own.args {
		s.touch(arg)
		if !known(arg) {
			s.medium(unresolved)
		}
	}
	for _, script := range own.values(w.script) {
		s.medium(mayChange)
		if c.name == "env" {
			script += " " + quoteAll(rest)
		}
		out += s.script(script, c.stdin)
	}
	if own.is("command -v|-V") {
		return located(rest)
	}
	rest = s.wrapperQuirks(own, rest)

	s.maybe(func() {
		for len(rest) > 0 && !w.joins && strings.Index(rest[0], "=") > 0 {
			s.assignText(rest[0])
			rest = rest[1:]
		}
		switch {
		case len(rest) == 0 && c.name == "env":
			s.medium(showsEnv)
			s.environments++
			out += environ
		case len(rest) == 0 && like(c.name, "ssh|su|sudo|doas|chroot"):
			s.script(c.stdin, "")
			out += unknown
		case len(rest) == 0:
			out += unknown
		case w.joins:
			out += s.script(strings.Join(rest, " "), c.stdin)
			if len(rest) > 1 {
				// The words may also go to the program as they are.
				s.run(rest, c.stdin)
			}
		default:
			out += s.invoke(rest, c.stdin)
		}
	})
	return out
}

// wrapperQuirks rates what is particular to one wrapper, and returns the
// command that it runs.
func (s *scan) wrapperQuirks(own call, rest []string) []string {
	switch own.name {
	case "sudo", "doas", "pkexec", "run0":
		inner := call{}
		if len(rest) > 0 {
			inner = call{name: programName(rest[0]), args: rest[1:]}
		}
		switch {
		case own.flag("-u|--user") && !own.flag("-u=root|--user=root"):
		case len(rest) == 0 && own.flag("-i|-s|--login|--shell"), len(rest) == 1 && like(inner.name, shells):
			s.high(becomesRoot)
		case like(inner.name, "rm|unlink"):
			s.high(deletesFile)
		}
		if own.hasFlag("-e|--edit", false) {
			return append([]string{"sudoedit"}, rest...)
		}
	case "time", "gtime":
		for _, name := range own.values("-o|--output") {
			s.write(name, unknown)
		}
	case "caffeinate", "ionice":
		if len(rest) == 0 || own.flag("-p|-P|-u|--pid|--pgid|--uid") {
			s.medium(mayChange)
		}
	case "rtk":
		if len(rest) > 0 && like(rest[0], "read|smart|json|log") {
			return append([]string{"cat"}, rest[1:]...)
		}
	case "su":
		if !own.flag("-c|--command") {
			s.high(becomesRoot)
		}
	case "ssh", "autossh", "mosh":
		if has(own.stdin+strings.Join(rest, ""), environ) || has(own.stdin, secret) {
			s.high(sendsSecrets)
		}
		for _, option := range own.values("-o") {
			if name, value, _ := strings.Cut(option, "="); like(strings.ToLower(name), "*command") {
				s.script(value, "")
			}
		}
	case "docker", "docker-compose":
		for _, volume := range own.values("-v|--volume|--mount") {
			source, _, _ := strings.Cut(volume, ":")
			if like(resolve(".", source), "/|/etc|~|*docker.sock|*source=/,*|*src=/,*") {
				s.high(becomesRoot)
			} else if isSecret(resolve(".", source)) && !like(source, "*.env*") {
				s.high(readsSecrets)
			}
		}
		if entry := own.values("--entrypoint"); len(entry) > 0 {
			return append(entry[:1], rest...)
		}
	}
	return rest
}
