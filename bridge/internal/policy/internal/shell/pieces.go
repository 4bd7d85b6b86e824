package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
)

// A piece is a stretch of a word, with its variables and substitutions put in.
type piece struct {
	tools.Word
	// bare is text outside quotes, with its backslashes still in it.
	bare bool
	// splits says that the shell splits the piece at spaces and expands its globs.
	// If variable is set too, bash does so and zsh does not.
	splits, variable bool
}

// pieces gives each way in which the parts of a word may turn out.
func (w *walker) pieces(parts []syntax.WordPart, s scope, quoted bool) [][]piece {
	w.depth++
	defer func() { w.depth-- }()
	ways := [][]piece{nil}
	for i, part := range parts {
		if !w.spend(len(ways)) {
			return [][]piece{{{Word: anything}}}
		}
		options := w.part(part, s, quoted)
		if parameter, ok := part.(*syntax.ParamExp); ok && parameter.Short && i+1 < len(parts) && zshGoesOn(parts[i+1]) {
			options = [][]piece{{{Word: anyWord, splits: !quoted}}}
		}
		ways = product(ways, options, piece{Word: anyWord, splits: !quoted})
	}
	return ways
}

// product puts each option after each way. Too many ways become one that ends with the unknown.
func product[T any](ways, options [][]T, unknown T) (all [][]T) {
	if len(ways)*len(options) > maxValues {
		options = [][]T{{unknown}}
	}
	for _, way := range ways {
		for _, option := range options {
			if len(options) > 1 {
				way = slices.Clip(way)
			}
			all = append(all, append(way, option...))
		}
	}
	return all
}

// zshGoesOn reports whether zsh takes the text after $name for a subscript or a modifier, as in $name:h.
func zshGoesOn(next syntax.WordPart) bool {
	lit, ok := next.(*syntax.Lit)
	return ok && (strings.HasPrefix(lit.Value, "[") ||
		len(lit.Value) > 1 && lit.Value[0] == ':' && strings.IndexByte("aAcefFghlpPqQrsStuwWx&", lit.Value[1]) >= 0)
}

func (w *walker) part(part syntax.WordPart, s scope, quoted bool) (options [][]piece) {
	one := func(p piece) [][]piece { return [][]piece{{p}} }
	switch p := part.(type) {
	case *syntax.Lit:
		if w.zshExpands(p) {
			break
		}
		if quoted {
			return one(piece{Word: literal(unquote(p.Value))})
		}
		return one(piece{Word: literal(p.Value), bare: true})
	case *syntax.SglQuoted:
		if p.Dollar {
			return one(piece{Word: escapes(p.Value)})
		}
		return one(piece{Word: literal(p.Value)})
	case *syntax.DblQuoted:
		if len(p.Parts) == 0 {
			return one(piece{})
		}
		if !p.Dollar {
			return w.pieces(p.Parts, s, true)
		}
	case *syntax.ParamExp:
		for _, value := range w.parameter(p, s) {
			options = append(options, []piece{{Word: value, splits: !quoted || value.Certainty == tools.Unknown, variable: true}})
		}
		return options
	case *syntax.CmdSubst:
		// Shells disagree on what a backslash quotes between backquotes.
		if p.Backquotes && strings.Contains(w.written(p), `\`) {
			break
		}
		output := w.subshell(p.Stmts, s)
		if output.Certainty == tools.Literal {
			output.Text = strings.TrimRight(output.Text, "\n")
		}
		return one(piece{Word: oneOf(output), splits: !quoted})
	case *syntax.ArithmExp:
		if len(w.arithmetic(p.X, s)) > 0 {
			w.unusual()
		}
		return one(piece{Word: anyNumber})
	case *syntax.ProcSubst:
		if p.Op == syntax.CmdIn {
			w.subshell(p.Stmts, s)
			return one(piece{Word: literal("/dev/fd/63")})
		}
	}
	w.unusual()
	w.within(part, s)
	return one(piece{Word: anyWord, splits: !quoted})
}

// zshExpands finds $=name and its like, which are plain text to bash.
func (w *walker) zshExpands(lit *syntax.Lit) bool {
	text := lit.Value
	if end := int(lit.End().Offset()); strings.HasSuffix(text, "$") && end < len(w.source) {
		text += w.source[end : end+1]
	}
	for i := 0; i+1 < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == '$' && strings.IndexByte("=~^+", text[i+1]) >= 0 {
			return true
		}
	}
	return false
}

// unquote takes away the backslashes that count between double quotes.
func unquote(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, `$`, "\\`", "`", "\\\n", "").Replace(text)
}

// escapes reads the common escapes of $'…'. The others can spell anything.
func escapes(text string) tools.Word {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			i++
			at := strings.IndexByte(`ntr\'"`, text[i])
			if at < 0 {
				return tools.Word{Text: out.String(), Certainty: tools.Quoted}
			}
			c = "\n\t\r\\'\""[at]
		}
		out.WriteByte(c)
	}
	return literal(out.String())
}

// tilde puts the home folder in the place of a leading ~.
func (w *walker) tilde(way []piece, s scope) []piece {
	if len(way) == 0 || !way[0].bare || !strings.HasPrefix(way[0].Text, "~") {
		return way
	}
	home, rest := anyWord, way[0].Text[1:]
	if homes := w.lookup("HOME", s); len(homes) == 1 && (rest == "" && len(way) == 1 || strings.HasPrefix(rest, "/")) {
		home = homes[0]
	}
	return append([]piece{{Word: home}, {Word: literal(rest), bare: true}}, way[1:]...)
}

// value expands a word that the shell does not split or glob, such as the value of an assignment.
func (w *walker) value(word *syntax.Word, s scope) (values []tools.Word) {
	if word == nil {
		return []tools.Word{literal("")}
	}
	for _, way := range w.pieces(word.Parts, s, false) {
		values = append(values, w.join(w.tilde(way, s)))
	}
	return values
}

// join makes one word of pieces.
func (w *walker) join(way []piece) tools.Word {
	var out tools.Word
	for _, p := range way {
		if p.bare {
			p.Text = places.Unescape(p.Text)
		}
		out = concat(out, oneOf(p.Word))
	}
	if len(out.Text) > maxLength {
		w.spend(maxWork)
		return anyWord
	}
	return out
}

// concat is what is known of one word that is made of two.
func concat(a, b tools.Word) tools.Word {
	switch {
	case a == literal(""):
		return b
	case b == literal(""):
		return a
	case a.Certainty == tools.Below:
		return anyWord
	case b.Certainty == tools.Below:
		b = anyWord
	}
	switch {
	case a.Certainty == tools.Literal:
		return tools.Word{Text: a.Text + b.Text, Certainty: b.Certainty}
	case a.Certainty != tools.Plain || b.Certainty > tools.Plain || strings.Contains(b.Text, ".."):
	case !strings.ContainsAny(b.Text, "/ \t\n"):
		return a
	case madeUp(a):
		return tools.Word{Text: a.Text + standIn + b.Text, Certainty: b.Certainty}
	}
	return tools.Word{Text: a.Text, Certainty: tools.Quoted}
}

// standIn ends the name of a folder that is made when the command runs, so that the paths below it can be judged.
const standIn = "<random>"

// madeUp reports whether a word is an absolute path whose last name ends with something new, as mktemp prints it.
func madeUp(word tools.Word) bool {
	return word.Certainty == tools.Plain && strings.HasPrefix(word.Text, "/") && !strings.HasSuffix(word.Text, "/")
}
