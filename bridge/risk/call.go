package risk

import (
	"path"
	"strings"
)

// A call is one program with its arguments, after all expansion.
type call struct {
	name  string
	args  []string
	stdin string
}

const systemFolders = "/bin/|/sbin/|/usr/bin/|/usr/sbin/|/usr/local/bin/|/opt/homebrew/bin/"

// run rates one program with its arguments, and returns what it prints.
func (s *scan) run(words []string, stdin string) string {
	if len(words) == 0 {
		return ""
	}
	work := len(stdin)
	for _, word := range words {
		work += len(word) + wordCost
	}
	if !s.spend(work) || !s.enter() {
		return unknown
	}
	defer s.leave()

	c := call{programName(words[0]), words[1:], stdin}
	if r, lowers := s.userRules(c, words); lowers {
		defer s.overrule(r)()
	}
	s.origin(words[0], c)
	if c.name == "" {
		// An empty variable, or one such as $SUDO, leaves the rest to run.
		s.guess(c)
		if len(c.args) > 0 && (isListed(programName(c.args[0])) || certain(c.args[0]) == "") {
			return unknown + s.run(c.args, stdin)
		}
		return unknown
	}
	if s.builtin(c) {
		return ""
	}
	if len(c.args) == 1 && like(c.args[0], "--help|--version") && c.name != "kirohook" {
		if !like(c.name, reportsVersion) && !isReader(c) {
			s.medium(mayChange)
		}
		return unknown
	}
	return s.program(c)
}

func (s *scan) program(c call) string {
	if c.name == "git" {
		c = s.git(c)
	}
	if c.name == "kirohook" && len(c.args) > 0 && like(c.args[0], "risk|check") {
		return unknown // The rest is text to judge, which is neither run nor opened.
	}
	s.dangerous(c)
	if out, ok := s.launcher(c); ok {
		return out
	}
	input := s.arguments(c)
	s.fileChanges(c)
	s.database(c)
	s.embedded(c)
	s.unpack(c, input)
	out, networked := s.network(c, input)
	if !isReader(c) {
		s.medium(everyday(c))
		s.guess(c)
	}
	if networked {
		return out
	}
	out = s.output(c, input)
	for _, name := range c.values("-o|-out|--output") {
		if like(c.name, "base64|openssl|gpg|sort|uudecode") {
			s.write(name, out)
		}
	}
	return out
}

// origin rates where the program itself comes from.
func (s *scan) origin(word string, c call) {
	dir, base := path.Split(word)
	s.foreign(base)
	if !known(word) || base != c.name && !like(base, "python3|pip3") || dir != "" && !like(dir, systemFolders) {
		s.medium(mayChange)
	}
	if dir != "" && strings.ContainsAny(base, "?[") || like(dir, "/*") && strings.Contains(base, "*") && len(dir) > 1 {
		s.high(runsHidden) // /bin/r? names a program without spelling it
	}
	if content, written := s.files[fileKey(word)]; written && (dir != "" || !isListed(c.name)) {
		s.scriptFile(word, content, c)
	}
	if dir != "" {
		s.namedTask(base, c.args)
		s.fetchedFile(word)
	}
}
