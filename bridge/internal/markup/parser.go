package markup

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdownParser knows no raw HTML and no link definitions, so both stay text.
// Tables and strike-through are ours: goldmark's extension package compiles
// patterns at every start of the program, and its tables drop surplus cells.
var markdownParser = sync.OnceValue(func() parser.Parser {
	inOrder := func(values ...any) (list []util.PrioritizedValue) {
		for i, value := range values {
			list = append(list, util.Prioritized(value, i))
		}
		return list
	}
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(),
			parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder(
			parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), emphasis('*'), emphasis('_'), emphasis('~'),
		)...),
		parser.WithParagraphTransformers(inOrder(tableFinder{})...),
	)
})

// affordable reports whether md is quick to parse. The parser's time grows
// with the marks in a paragraph times its length, and with lines times nesting.
func affordable(md string) bool {
	const budget, nestingCost = 100_000_000, 40
	var cost, marks, length, lines, deepest int
	for line := range strings.Lines(md) {
		rest := strings.TrimLeft(line, " \t>-+*.)0123456789")
		if strings.Trim(line, " \t\r\n") == "" {
			cost, marks, length = cost+marks*length, 0, 0
		} else if strings.Trim(line, "-\r\n") != "" {
			deepest = max(deepest, len(line)-len(rest))
		}
		for i := range len(line) {
			if among("*_~[]<`", line[i]) {
				marks++
			}
		}
		length, lines = length+len(line), lines+1
	}
	return cost+marks*length+(lines+deepest)*deepest*nestingCost <= budget
}

// struck is the level of an emphasis that is a strike-through.
const struck = 3

// emphasis parses the runs of one mark.
type emphasis byte

func (e emphasis) Trigger() []byte         { return []byte{byte(e)} }
func (e emphasis) IsDelimiter(c byte) bool { return c == byte(e) }

func (emphasis) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (e emphasis) OnMatch(marks int) ast.Node {
	if e == '~' {
		return ast.NewEmphasis(struck)
	}
	return ast.NewEmphasis(marks)
}

func (e emphasis) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	run := parser.ScanDelimiter(line, before, 1, e)
	if run == nil || e == '~' && (run.Length != 2 || before == '~') { // One ~ is a home folder or "about".
		return nil
	}
	after, _ := utf8.DecodeRune(line[run.Length:])
	switch {
	case e != '_' && run.Length > 1 && (unspaced(before) || unspaced(after)):
		// CommonMark wants a space beside punctuation, and so misses **注意：**这里.
		run.CanOpen = run.CanOpen || after != utf8.RuneError && !unicode.IsSpace(after)
		run.CanClose = run.CanClose || !unicode.IsSpace(before)
	case e == '*' && run.Length == 1 && before < utf8.RuneSelf && after < utf8.RuneSelf && isAlnum(byte(before)) && isAlnum(byte(after)):
		return nil // 2*3*4 is not 234.
	}
	if e != '~' {
		spareNames(run, before, line)
	}
	run.Segment = segment.WithStop(segment.Start + run.Length)
	block.Advance(run.Length)
	if !run.CanOpen && !run.CanClose {
		return ast.NewTextSegment(run.Segment)
	}
	pc.PushDelimiter(run)
	return run
}

// spareNames keeps the marks in pkg/__init__.py, src/**/*.go and *_test.go from being read as emphasis.
// line starts with the run.
func spareNames(run *parser.Delimiter, before rune, line []byte) {
	const longestName = 200
	rest, _, _ := strings.Cut(string(line[run.Length:min(len(line), run.Length+longestName)]), " ")
	extension := len(rest) > 1 && rest[0] == '.' && isAlnum(rest[1])
	inPath := strings.HasPrefix(rest, "/")
	if run.Char == '*' && run.Length > 1 {
		// A path may be in bold, as in **/etc/hosts** and **.env**, where a glob's stars stand between slashes.
		inner, _, closed := strings.Cut(rest, "**")
		bold := closed && !strings.HasSuffix(inner, "/") && before != '/'
		run.CanOpen = run.CanOpen && (bold || !inPath && !extension)
		run.CanClose = run.CanClose && (before != '/' || !inPath && !extension)
		return
	}
	run.CanClose = run.CanClose && !inPath && !extension && before != '/' && !strings.HasPrefix(rest, "(")
	run.CanOpen = run.CanOpen && !inPath && !extension && before != '/' && before != '.'
	if run.Char == '*' {
		endsName := before < utf8.RuneSelf && isAlnum(byte(before)) || before == '_' || before == '-'
		run.CanOpen = run.CanOpen && !endsName && !strings.HasPrefix(rest, "_") && !strings.HasPrefix(rest, "-")
		return
	}
	// Models write bold with stars, so __init__ is a name. So is _config.yml.
	inner, _, closed := strings.Cut(rest, "__")
	dunder := run.Length == 2 && closed && strings.Trim(inner, letters+digits+"_") == ""
	run.CanOpen = run.CanOpen && !dunder && !tappable(rest) && !strings.Contains(rest, "/")
}

func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}
