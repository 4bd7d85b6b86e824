package risk

import (
	"errors"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// script rates shell source and returns what it prints.
func (s *scan) script(source, stdin string) string {
	if !s.spend(len(source)+wordCost) || !s.enter() {
		return unknown
	}
	defer s.leave()
	defer func(base int) { s.base = base }(s.base)
	s.spend((s.at[1] - s.at[0]) / wordCost)
	s.base = strings.Index(s.command[s.at[0]:s.at[1]], source)
	if s.base >= 0 {
		s.base += s.at[0]
	}

	if strings.ContainsAny(source, "\x00\r") {
		// The parser drops these, but a shell does not: after `echo \` and a
		// carriage return, the next line is a command of its own.
		s.medium(unparsed)
		s.script(strings.NewReplacer("\x00", " ", "\r", " ").Replace(source), stdin)
	}
	stmts, err := parse(source, syntax.LangBash)
	if err != nil && !errors.Is(err, errTooDeep) {
		s.medium(unparsed)
		if strings.Contains(source, "((") {
			// What is not arithmetic after all, a shell reads as two subshells.
			s.script(strings.ReplaceAll(source, "((", "( ( "), stdin)
		}
		stmts, err = parse(source, syntax.LangZsh)
	}
	if errors.Is(err, errTooDeep) {
		s.spend(maxWork + 1)
		return unknown
	}
	out := s.stmts(stmts, stdin)
	if err != nil {
		s.salvage(source)
	}
	return out
}

// parse returns the statements before the first error, which a shell runs.
func parse(source string, lang syntax.LangVariant) (stmts []*syntax.Stmt, failure error) {
	parser := syntax.NewParser(syntax.Variant(lang))
	for stmt, err := range parser.StmtsSeq(shallowReader{strings.NewReader(source)}) {
		if err != nil {
			failure = err
		} else if failure == nil {
			stmts = append(stmts, stmt)
		}
	}
	return stmts, failure
}

var errTooDeep = errors.New("nested too deeply")

// shallowReader fails once its caller's stack is very deep. The parser has no
// limit of its own, and would grow a stack of hundreds of megabytes.
type shallowReader struct{ source *strings.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	const maxFrames = 64 * maxDepth
	var frame [1]uintptr
	// Counting frames is slow, and a short source cannot nest that deeply.
	if r.source.Size() > 256 && runtime.Callers(maxFrames, frame[:]) > 0 {
		return 0, errTooDeep
	}
	return r.source.Read(p)
}

// salvage rates source that does not parse, line by line and then piece by
// piece, so that a stray quote hides nothing.
func (s *scan) salvage(source string) {
	if strings.Contains(source, "\n") {
		for line := range strings.SplitSeq(source, "\n") {
			s.script(line, "")
		}
		return
	}
	pieces := strings.FieldsFunc(source, func(r rune) bool { return strings.ContainsRune(";&|()`", r) })
	unquote := strings.NewReplacer(`"`, "", `'`, "", `\`, "", ">", " > ")
	out := ""
	for _, piece := range pieces {
		words := strings.Fields(unquote.Replace(piece))
		for len(words) > 0 && (syntax.IsKeyword(words[0]) || strings.Contains(words[0], "=")) {
			words = words[1:]
		}
		for i := 1; i < len(words); i++ {
			if words[i-1] == ">" {
				s.write(words[i], unknown)
			}
		}
		out = s.run(words, out)
	}
}

// restoreProgram mends `coproc rm x | cat`, where the parser takes rm for the
// coprocess's name.
func restoreProgram(c *syntax.CoprocClause) {
	for first := c.Stmt; first != nil && c.Name != nil; {
		switch cmd := first.Cmd.(type) {
		case *syntax.BinaryCmd:
			first = cmd.X
		case *syntax.CallExpr:
			cmd.Args, c.Name = append([]*syntax.Word{c.Name}, cmd.Args...), nil
		default:
			return
		}
	}
}
