package risk

import (
	"slices"
	"strings"
)

var interpreters = []struct {
	names  string
	code   string // flags whose value is a program
	valued string // other flags that take a value
}{
	{"python|pypy|py|ipython", "-c", "-m|-W|-X"},
	{"node|nodejs|tsx|ts-node|zx", "-e|-p|-pe|--eval|--print", "-r|--require|--import|--loader|--env-file"},
	{"perl", "-e|-E", "-I|-M"},
	{"ruby|jruby", "-e", "-r|-I"},
	{"php", "-r", "-d|-S|-t"},
	{"lua|luajit|r|rscript|julia|swift|groovy|elixir|tclsh", "-e|--eval", ""},
	{"osascript", "-e", "-l"},
	{"expect", "-c", ""},
	{"pwsh|powershell", "-c|-Command|-command", "-ExecutionPolicy"},
}

// interpreter rates another language's program that is in sight: after a flag,
// on standard input, or in a file that the command wrote.
func (s *scan) interpreter(c call) (out string, ok bool) {
	if c.is("deno run|install http:*|https:*") {
		s.high(runsDownload)
	}
	if c.is("deno eval") || c.name == "bun" && len(c.values("-e|--eval")) > 0 && isFlag(c.args[0]) {
		s.medium(builds)
		s.code(c, c.args[len(c.args)-1])
		return unknown, true
	}
	if c.is("deno|bun run -") || c.name == "bun" && slices.Equal(c.args, []string{"-"}) {
		s.code(c, c.stdin)
	}
	for _, lang := range interpreters {
		if !like(c.name, lang.names) {
			continue
		}
		own, rest := c.split(lang.code + "|" + lang.valued)
		if len(c.args) == 1 && (c.is("node|ruby|php|perl -v") || c.is("python -V")) {
			return unknown, true
		}
		// A flag that asks for a syntax check counts only before the script, whose own flags follow it.
		if isReader(c) && !slices.ContainsFunc(rest, isFlag) {
			return "", false
		}
		s.medium(builds)
		if i := slices.Index(own.args, "-m"); c.name == "python" && i >= 0 {
			return s.run(c.args[i+1:], c.stdin), true
		}
		code := strings.Join(own.values(lang.code), "\n")
		switch {
		case code != "":
			s.inlineFiles(own, rest)
		case len(rest) == 0 || anyLike(own.args, "-") || like(rest[0], standardInput):
			code = c.stdin
		default:
			code = s.files[fileKey(rest[0])]
			s.namedTask(rest[0], rest[1:])
			s.fetchedFile(rest[0])
			if script := (call{programName(rest[0]), rest[1:], c.stdin}); isListed(script.name) {
				s.program(script) // manage.py, artisan and their like
			} else {
				s.guess(script)
			}
		}
		for _, arg := range rest {
			s.touch(arg)
		}
		s.code(c, code)
		if like(strings.ToLower(code), decodingCalls) {
			return decoded, true
		}
		if like(strings.ToLower(code), fetchingCalls) {
			return downloaded, true
		}
		return unknown, true
	}
	return "", false
}

// inlineFiles rates the files of `perl -pi -e` and its like.
func (s *scan) inlineFiles(own call, names []string) {
	for _, name := range names {
		switch {
		case own.is("perl|ruby -i"):
			s.write(name, "")
		case own.is("perl|ruby -n|-p"):
			s.read(name)
		}
	}
}
