package risk

import (
	"slices"
	"strings"
)

const shells = "sh|bash|zsh|dash|ksh|mksh|ash|fish|csh|tcsh|rbash|nu"

// launcher rates the programs whose job is to run something else.
func (s *scan) launcher(c call) (out string, ok bool) {
	s.tasks(c)
	if c.name == "tmux" {
		s.tmux(c)
	}
	switch {
	case like(c.name, shells):
		return s.shell(c), true
	case c.name == "eval":
		s.medium(mayChange)
		_, words := c.split("")
		return s.script(strings.Join(words, " "), c.stdin), true
	case like(c.name, "source|."):
		s.medium(builds)
		return s.runFile(c), true
	case c.name == "trap":
		s.medium(mayChange)
		if _, rest := c.split(""); len(rest) > 0 {
			s.maybe(func() { s.script(rest[0], "") })
		}
		return "", true
	case like(c.name, "xargs|parallel"):
		return s.xargs(c), true
	case c.name == "find":
		return s.find(c), true
	case like(c.name, "fd|fdfind"):
		return s.fd(c), true
	case c.is("tmux send-keys|send"):
		s.keys(c)
		return unknown, true
	}
	if out, ok := s.interpreter(c); ok {
		return out, true
	}
	return s.wrapped(c)
}

func (s *scan) shell(c call) (out string) {
	args := slices.Clone(c.args)
	for i, arg := range args {
		if like(arg, "+o|+e|+x|+u|+O") {
			args[i] = "-" + arg[1:]
		}
	}
	own, rest := c.with(args).split("-o|-O|--rcfile|--init-file")
	// A later +n would switch running on again.
	if slices.Equal(own.args, []string{"-n"}) && !anyLike(rest, "+*") && known(strings.Join(rest[:min(1, len(rest))], "")) && !like(c.name, "nu|*csh") {
		for _, name := range rest {
			s.touch(name)
		}
		return unknown
	}
	if !anyLike(own.args, "-c") || len(own.args) > 1 || !like(c.name, "sh|bash|dash") {
		s.medium(builds) // start-up files or a script run too
	}
	for _, script := range own.values("--command") {
		s.script(script, c.stdin)
	}
	switch {
	case slices.Equal(own.args, []string{"-n"}) && !anyLike(rest, "+*"):
		return unknown
	case own.hasFlag("-c", false) && len(rest) > 0:
		s.withArguments(rest[min(2, len(rest)):], func() {
			if len(rest) > 1 {
				s.set("0", rest[1])
			}
			out = s.script(rest[0], c.stdin)
		})
	case len(rest) == 0 || own.hasFlag("-s", false):
		s.medium(builds)
		if own.hasFlag("-i", false) && s.forked {
			s.high(opensShell)
		}
		s.withArguments(rest, func() { out = s.script(c.stdin, "") })
	default:
		out = s.runFile(c.with(rest))
	}
	return out + unknown
}

const standardInput = "-|/dev/stdin|/dev/fd/0|/proc/self/fd/0"

// runFile rates a shell script that is given by name, as the first argument.
func (s *scan) runFile(c call) string {
	if len(c.args) == 0 {
		s.foreign(c.stdin) // fish sources its input
		return unknown
	}
	name := c.args[0]
	s.touch(name)
	if place := resolve(".", name); isSecret(place) && !under(place, envFiles) {
		s.high(readsSecrets)
	}
	s.namedTask(name, c.args[1:])
	s.fetchedFile(name)
	s.guess(call{programName(name), c.args[1:], c.stdin})
	content := s.files[fileKey(name)]
	if like(name, standardInput) {
		content = c.stdin
	}
	s.scriptFile(name, content, c.with(c.args[1:]))
	return unknown
}

// scriptFile rates running a file that the command itself wrote.
func (s *scan) scriptFile(name, content string, c call) {
	key := "file " + fileKey(name)
	if content == "" || s.running[key] {
		return
	}
	s.running[key] = true
	defer delete(s.running, key)
	firstLine, _, _ := strings.Cut(content, "\n")
	for _, language := range []string{"python", "node", "perl", "ruby"} {
		if wildcard(firstLine, "#!*"+language+"*") {
			s.code(call{name: language, stdin: c.stdin}, content)
			return
		}
	}
	s.withArguments(c.args, func() { s.script(content, c.stdin) })
}
