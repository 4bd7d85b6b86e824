package telegram

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
)

// entity is a stretch of formatted text. Telegram counts in UTF-16 units.
type entity struct {
	Type     string `json:"type"`
	Offset   int    `json:"offset"`
	Length   int    `json:"length"`
	URL      string `json:"url"`
	Language string `json:"language"`
}

// markdown writes a text's formatting and hidden links as Markdown. The text itself
// is never escaped, since people type Markdown and globs that must arrive as typed.
func markdown(text string, entities []entity) string {
	units := utf16.Encode([]rune(text))
	entities = slices.DeleteFunc(slices.Clone(entities), func(e entity) bool {
		return depth(e.Type) == 0 || e.Offset < 0 || e.Length <= 0 || e.Length > len(units)-e.Offset
	})
	slices.SortStableFunc(entities, func(a, b entity) int {
		return cmp.Or(a.Offset-b.Offset, b.Length-a.Length, depth(a.Type)-depth(b.Type))
	})
	return stretch(units, 0, len(units), entities)
}

// depth orders the entities that cover the same text, outermost first. It is 0 for
// those that Markdown has no use for, such as a mention or an address in plain sight.
func depth(kind string) int {
	return 1 + slices.Index([]string{"blockquote", "expandable_blockquote", "text_link", "bold", "italic", "strikethrough", "pre", "code"}, kind)
}

// stretch renders the units between two offsets, given the entities that start there.
func stretch(units []uint16, at, end int, entities []entity) string {
	var out strings.Builder
	plain := func(from, to int) string { return string(utf16.Decode(units[from:to])) }
	for len(entities) > 0 {
		e, stop, inside := entities[0], min(entities[0].Offset+entities[0].Length, end), 1
		for inside < len(entities) && entities[inside].Offset < stop {
			inside++
		}
		out.WriteString(plain(at, e.Offset))
		inner := plain(e.Offset, stop)
		if e.Type != "pre" && e.Type != "code" {
			inner = stretch(units, e.Offset, stop, entities[1:inside])
		}
		isBlock := e.Type == "pre" || strings.HasSuffix(e.Type, "blockquote")
		if isBlock && out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") {
			out.WriteString("\n")
		}
		if out.WriteString(styled(e, inner)); isBlock && stop < end {
			out.WriteString(afterBlock(e.Type, plain(stop, min(stop+2, end))))
		}
		at, entities = stop, entities[inside:]
	}
	return out.String() + plain(at, end)
}

// afterBlock ends a block's last line. A quotation needs an empty line too, or Markdown carries it on.
func afterBlock(kind, next string) string {
	wanted := 2
	if kind == "pre" {
		wanted = 1
	}
	return strings.Repeat("\n", max(0, wanted-(len(next)-len(strings.TrimLeft(next, "\n")))))
}

// styled puts Markdown's marks around a text.
func styled(e entity, text string) string {
	switch e.Type {
	case "bold":
		return between("**", text, "**")
	case "italic":
		return between("*", text, "*")
	case "strikethrough":
		return between("~~", text, "~~")
	case "text_link":
		return "[" + text + "](" + strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29").Replace(e.URL) + ")"
	case "code":
		ticks := backticks(text, 1)
		if strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
			text = " " + text + " "
		}
		return ticks + text + ticks
	case "pre":
		fence := backticks(text, 3)
		return fence + e.Language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
	case "blockquote", "expandable_blockquote":
		return "> " + strings.ReplaceAll(text, "\n", "\n> ")
	}
	return text
}

// between leaves a text's outer spaces outside the marks, where Markdown needs them.
func between(opening, text, closing string) string {
	core := strings.TrimSpace(text)
	if core == "" {
		return text
	}
	before, after, _ := strings.Cut(text, core)
	return before + opening + core + closing + after
}

// backticks is a run of them that the text does not hold.
func backticks(text string, least int) string {
	run := strings.Repeat("`", least)
	for strings.Contains(text, run) {
		run += "`"
	}
	return run
}
