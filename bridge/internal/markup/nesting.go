package markup

import (
	"slices"
	"strings"
)

// Flatten mends the nesting that arises when Text is put between tags. Code loses
// its own tags inside other code or a link, and interrupts bold, italics and the like.
func Flatten(html string) string {
	if !strings.Contains(html, "<code>") {
		return html
	}
	var out strings.Builder
	// open has the tags that the input has open, and written those of the output.
	var open, written []token
	for rest := html; rest != ""; {
		var next token
		switch next, rest = scan(rest); {
		case !next.isTag():
			written = retag(&out, written, allowed(open))
			out.WriteString(next.raw)
		case !next.closes():
			open = append(open, next)
		case len(open) == 0 || open[len(open)-1].name() != next.name():
			return html
		default:
			open = open[:len(open)-1]
			written = retag(&out, written, written[:shared(written, allowed(open))])
		}
	}
	if len(open) > 0 {
		return html
	}
	return out.String()
}

// allowed is what Telegram shows of some open tags.
func allowed(open []token) []token {
	code := slices.IndexFunc(open, func(t token) bool { return t.raw == "<code>" })
	if code < 0 {
		return open
	}
	if slices.ContainsFunc(open[:code], func(t token) bool { return t.name() == "pre" || t.name() == "a" }) {
		return open[:code]
	}
	if quote := slices.IndexFunc(open[:code], func(t token) bool { return t.name() == "blockquote" }); quote >= 0 {
		return []token{open[quote], open[code]}
	}
	return open[code : code+1]
}

func shared(a, b []token) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// retag writes the tags that lead from those that are open to those that are wanted, which it returns.
func retag(out *strings.Builder, open, wanted []token) []token {
	kept := shared(open, wanted)
	for _, tag := range slices.Backward(open[kept:]) {
		out.WriteString("</" + tag.name() + ">")
	}
	for _, tag := range wanted[kept:] {
		out.WriteString(tag.raw)
	}
	return append(open[:kept], wanted[kept:]...)
}
