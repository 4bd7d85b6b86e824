package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
)

// maxMatches is the most names that a glob or a pair of braces is followed to.
const maxMatches = 1000

// fields gives each list of arguments that words may expand to. The scope has one folder.
func (w *walker) fields(list []*syntax.Word, s scope) [][]tools.Word {
	lists := [][]tools.Word{nil}
	for _, written := range list {
		if w.isArguments(written) && w.lenient() {
			lists = product(lists, [][]tools.Word{s.arguments()}, anything)
			continue
		}
		for _, word := range w.braces(written) {
			var options [][]tools.Word
			for _, way := range w.pieces(word.Parts, s, false) {
				way = w.tilde(way, s)
				options = append(options, w.split(way, s))
				if slices.ContainsFunc(way, zshKeepsWhole) {
					options = append(options, w.split(unsplit(way), s))
				}
			}
			lists = product(lists, options, anything)
		}
	}
	return lists
}

func (w *walker) isArguments(word *syntax.Word) bool {
	text := w.written(word)
	return text == `"$@"` || text == `"${@}"` || text == "$@"
}

func zshKeepsWhole(p piece) bool {
	return p.splits && p.variable && p.Certainty == tools.Literal && strings.ContainsAny(p.Text, " \t\n*?[")
}

func unsplit(way []piece) []piece {
	way = slices.Clone(way)
	for i := range way {
		way[i].splits = way[i].splits && !zshKeepsWhole(way[i])
	}
	return way
}

func (w *walker) braces(word *syntax.Word) (all []*syntax.Word) {
	opened := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			opened += strings.Count(lit.Value, "{")
		}
	}
	if opened > maxValues {
		w.spend(maxWork)
		return nil
	}
	// SplitBraces changes its word, and a loop comes back to it.
	split := *word
	if opened == 0 || !syntax.SplitBraces(&split) {
		return []*syntax.Word{word}
	}
	for one, err := range expand.BracesSeq(nil, &split) {
		if all = append(all, one); err != nil || len(all) > maxMatches {
			w.spend(maxWork)
			return nil
		}
	}
	if len(all) > 1 && strings.Contains(w.written(word), "$") && slices.ContainsFunc(word.Parts, isShortParameter) {
		w.unusual() // To bash, $a{b,c} is $ab $ac.
	}
	return all
}

func isShortParameter(part syntax.WordPart) bool {
	parameter, ok := part.(*syntax.ParamExp)
	return ok && parameter.Short
}

// split cuts a word at the spaces that its expansions put in, and expands the globs of each field.
func (w *walker) split(way []piece, s scope) (fields []tools.Word) {
	var field []piece
	end := func() {
		if len(field) > 0 {
			fields = append(fields, w.field(field, s)...)
		}
		field = nil
	}
	for _, p := range way {
		if !p.splits || p.Certainty != tools.Literal {
			field = append(field, p)
			continue
		}
		for text := p.Text; text != "" && w.spend(1); {
			at := strings.IndexAny(text+" ", " \t\n")
			if at > 0 {
				field = append(field, piece{Word: literal(strings.ReplaceAll(text[:at], `\`, `\\`)), bare: true})
			}
			if at < len(text) {
				end()
			}
			text = text[min(at+1, len(text)):]
		}
	}
	end()
	return fields
}

func (w *walker) field(field []piece, s scope) []tools.Word {
	word := w.join(field)
	var pattern strings.Builder
	for _, p := range field {
		if p.splits && (p.Certainty > tools.Below || p.Certainty == tools.Below && len(field) > 1) {
			return []tools.Word{{Text: word.Text, Certainty: tools.Unknown}}
		}
		if p.bare {
			pattern.WriteString(p.Text)
		} else {
			pattern.WriteString(places.Escape(p.Text))
		}
	}
	switch {
	case field[0].bare && len(word.Text) > 1 && word.Text[0] == '=' && word.Text[1] != '=':
		return []tools.Word{anyWord} // To zsh, =rm is the path of rm.
	case !places.IsPattern(pattern.String()):
		return []tools.Word{word}
	case word.Certainty != tools.Literal:
		return []tools.Word{anything}
	}
	matches, ok := w.glob(s.folders[0], pattern.String())
	if !ok {
		return []tools.Word{anything}
	}
	if len(matches) == 0 {
		return []tools.Word{word}
	}
	fields := make([]tools.Word, len(matches))
	for i, match := range matches {
		fields[i] = literal(match)
	}
	return fields
}
