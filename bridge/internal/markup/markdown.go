package markup

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Markdown renders the assistant's Markdown as Telegram's HTML. What Telegram
// has no form for stays as text, and so does input too tangled to parse quickly.
func Markdown(md string) string {
	md = strings.ReplaceAll(strings.TrimPrefix(md, "\ufeff"), "\r\n", "\n")
	if !affordable(md) {
		return Text(md)
	}
	// Masking needs a secret's surroundings, which parsing takes apart.
	p := page{source: []byte(MaskWidely(md))}
	p.blocks(markdownParser().Parse(text.NewReader(p.source)), place{gap: "\n\n"})
	return Flatten(p.out.String())
}

// page is the HTML so far.
type page struct {
	source []byte
	out    strings.Builder
	// gap, tags and marker wait for the next text, so that an empty block leaves nothing.
	gap, tags, marker string
}

// place is where in the document a block stands.
type place struct {
	gap, indent string
	quoted      bool
}

func (p *page) write(at place, html string) {
	if strings.TrimSpace(Plain(html)) == "" && p.marker == "" {
		return
	}
	if p.out.Len() > 0 {
		p.out.WriteString(p.gap)
	}
	p.out.WriteString(p.tags)
	switch pre := strings.HasPrefix(html, "<pre>"); {
	case pre && p.marker != "":
		p.out.WriteString(p.marker + "\n" + html)
	case pre:
		p.out.WriteString(html)
	case p.marker != "":
		p.out.WriteString(p.marker + strings.ReplaceAll(html, "\n", "\n"+at.indent))
	default:
		p.out.WriteString(at.indent + strings.ReplaceAll(html, "\n", "\n"+at.indent))
	}
	p.gap, p.tags, p.marker = "\n", "", ""
}

func (p *page) blocks(parent ast.Node, at place) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node != parent.FirstChild() {
			p.gap = at.gap
		}
		switch node := node.(type) {
		case *ast.Heading:
			p.write(at, p.inline(node, style{bold: true}))
		case *ast.ThematicBreak:
			p.write(at, "────────")
		case *ast.FencedCodeBlock:
			p.fenced(node, at)
		case *ast.CodeBlock:
			p.write(at, "<pre>"+p.code(node, "")+"</pre>")
		case *ast.Blockquote:
			p.quote(node, at)
		case *ast.List:
			p.list(node, at)
		case *table:
			p.write(at, p.table(node))
		default:
			p.write(at, p.inline(node, style{}))
		}
	}
}

// code gives a block's tabs as spaces, so that a copy of it works, unless its language tells the two apart.
func (p *page) code(node ast.Node, language string) string {
	code := strings.TrimRight(string(node.Lines().Value(p.source)), "\n")
	if !slices.Contains([]string{"diff", "patch", "make", "makefile", "tsv"}, strings.ToLower(language)) {
		code = strings.ReplaceAll(code, "\t", spacedTab)
	}
	return Code(code)
}

func (p *page) fenced(node *ast.FencedCodeBlock, at place) {
	code, info := p.code(node, string(node.Language(p.source))), ""
	if node.Info != nil {
		info = string(node.Info.Value(p.source))
	}
	if info != "" && len(info) <= 20 && strings.Trim(info, letters+digits+"+#_-") == "" && strings.TrimSpace(code) != "" {
		p.write(at, `<pre><code class="language-`+info+`">`+code+"</code></pre>")
		return
	}
	p.write(at, Text(info)) // More than a language, such as a file's name.
	p.write(at, "<pre>"+code+"</pre>")
}

func (p *page) quote(node ast.Node, at place) {
	if at.quoted { // Telegram's quotes do not nest.
		at.indent += "│ "
		p.blocks(node, at)
		return
	}
	if p.marker != "" {
		p.write(at, "")
	}
	p.tags = "<blockquote>"
	p.blocks(node, place{gap: "\n\n", quoted: true})
	if p.tags == "" {
		p.out.WriteString("</blockquote>")
	}
	p.tags = ""
}

func (p *page) list(list *ast.List, at place) {
	inner := place{gap: "\n", indent: at.indent + "    ", quoted: at.quoted}
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if item != list.FirstChild() && !list.IsTight {
			p.gap = "\n\n"
		}
		if p.marker == "" {
			p.marker = at.indent
		}
		if list.IsOrdered() {
			p.marker += strconv.Itoa(number) + ". "
		} else {
			p.marker += "• "
		}
		p.blocks(item, inner)
		p.write(inner, "") // An empty item still shows its marker.
		p.gap = "\n"
		number++
	}
}
