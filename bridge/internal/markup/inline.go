package markup

import (
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

const longestLink = 1000

// style is how a run of text looks.
type style struct {
	bold, italic, struck, code bool
	link                       string
	// inCell says that a | was written as \|, even in code.
	inCell bool
}

// runs gathers text of one style and gives each run tags of its own, because
// Telegram allows no code inside other formatting.
type runs struct {
	source    []byte
	out, text strings.Builder
	style     style
}

func (p *page) inline(parent ast.Node, base style) string {
	r := runs{source: p.source}
	r.children(parent, base)
	r.flush()
	return r.out.String()
}

func (r *runs) add(text string, in style) {
	if in != r.style {
		r.flush()
		r.style = in
	}
	r.text.WriteString(text)
}

func (r *runs) flush() {
	text := r.text.String()
	r.text.Reset()
	html := Code(text)
	if !r.style.code {
		html = Text(strings.Map(plainSpace, text))
	}
	wrap := func(wanted bool, tag string) {
		if wanted && strings.TrimSpace(text) != "" {
			name, _, _ := strings.Cut(tag, " ")
			html = "<" + tag + ">" + html + "</" + name + ">"
		}
	}
	if r.style.code && r.style.link == "" {
		wrap(true, "code")
	} else {
		wrap(r.style.struck, "s")
		wrap(r.style.italic, "i")
		wrap(r.style.bold, "b")
		wrap(r.style.link != "", `a href="`+escape(r.style.link)+`"`)
	}
	r.out.WriteString(html)
}

// plainSpace replaces the no-break and thin spaces that models set in prose.
func plainSpace(r rune) rune {
	if r == '\u00a0' || r == '\u202f' || r == '\u2009' {
		return ' '
	}
	return r
}

func (r *runs) children(parent ast.Node, in style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		inner := in
		switch node := node.(type) {
		case *ast.Text:
			r.add(r.words(node, in), in)
		case *ast.CodeSpan:
			inner.code = true
			r.children(node, inner)
		case *ast.Emphasis:
			inner.italic = in.italic || node.Level == 1
			inner.bold = in.bold || node.Level == 2
			inner.struck = in.struck || node.Level == struck
			r.children(node, inner)
		case *ast.AutoLink:
			// Telegram makes a link of an address. Anything else is code, as in vector<std::string>.
			label := string(node.Label(r.source))
			if node.AutoLinkType == ast.AutoLinkURL && !strings.Contains(label, "://") {
				label = "<" + label + ">"
			}
			r.add(label, in)
		case *ast.Link:
			if r.inName() && !strings.ContainsAny(string(node.Destination), "./") && node.Title == nil { // As in handlers[0](event).
				r.add("[", in)
				r.children(node, in)
				r.add("]("+string(node.Destination)+")", in)
				continue
			}
			r.link(node, resolve(node.Destination), resolve(node.Title), in)
		case *ast.Image:
			r.link(node, resolve(node.Destination), resolve(node.Title), in)
		}
	}
}

// inName reports whether the text so far ends within an identifier.
func (r *runs) inName() bool {
	text := r.text.String()
	return text != "" && (isAlnum(text[len(text)-1]) || among("_]", text[len(text)-1]))
}

func (r *runs) words(node *ast.Text, in style) string {
	raw := node.Value(r.source)
	switch {
	case in.code && in.inCell:
		return strings.ReplaceAll(string(raw), `\|`, "|")
	case in.code:
		return strings.ReplaceAll(string(raw), "\n", " ")
	case node.SoftLineBreak() || node.HardLineBreak():
		return resolveProse(string(raw)) + "\n"
	}
	return resolveProse(string(raw))
}

// resolveProse is resolve, but for a word with a backslash before a letter. That
// escapes nothing, so the word is a Windows path or a pattern, and all its backslashes are meant.
func resolveProse(raw string) string {
	var out strings.Builder
	for word := range strings.SplitAfterSeq(raw, " ") {
		if !slices.ContainsFunc(strings.Split(word, `\`)[1:], func(rest string) bool { return rest != "" && isAlnum(rest[0]) }) {
			word = resolve([]byte(word))
		}
		out.WriteString(word)
	}
	return out.String()
}

// resolve reads backslash escapes and entities.
func resolve(raw []byte) string {
	pieces := strings.Split(string(raw), `\&`) // An escaped & starts no entity.
	for i, piece := range pieces {
		pieces[i] = string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations([]byte(piece)))))
	}
	return strings.Join(pieces, "&")
}

// link hides its target behind the label only if that is a web page and the
// label does not pass for another address. Else the target is written out.
func (r *runs) link(node ast.Node, target, title string, in style) {
	var label strings.Builder
	_ = ast.Walk(node, func(inner ast.Node, entering bool) (ast.WalkStatus, error) {
		if text, ok := inner.(*ast.Text); ok && entering {
			label.Write(text.Value(r.source))
		}
		return ast.WalkContinue, nil
	})
	shown, linked := strings.TrimSpace(resolve([]byte(label.String()))), in
	if in.link == "" && shown != "" && isWebPage(target) && !namesAnother(shown, target) {
		linked.link = target
	}
	r.children(node, linked)
	switch {
	case linked != in, target == shown, target == "":
	case node.HasChildren():
		r.add(" ("+target+")", in)
	default:
		r.add(target, in)
	}
	if title != "" {
		r.add(" ("+title+")", in)
	}
}

func isWebPage(target string) bool {
	parsed, err := url.Parse(target)
	return err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.User == nil &&
		strings.Contains(strings.Trim(parsed.Hostname(), "."), ".") && len(target) <= longestLink &&
		Code(target) == escape(target) && !strings.ContainsAny(target, "\" \t\n\\"+masked)
}

func namesAnother(label, target string) bool {
	return strings.Contains(label, "://") && label != target ||
		strings.Contains(label, ".") && !strings.Contains(label, " ") && !strings.Contains(target+"/", "/"+strings.TrimSuffix(label, "/")+"/")
}
