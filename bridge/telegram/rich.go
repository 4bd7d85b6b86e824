package telegram

import (
	"cmp"
	"slices"
	"strings"
)

// rich reads a message that has blocks in place of text. It takes them as plain
// JSON values, so that a kind of block that is newer than this code keeps its words.
type rich struct{ asMarkdown bool }

func field(value any, name string) any {
	object, _ := value.(map[string]any)
	return object[name]
}

func word(value any, name string) string {
	text, _ := field(value, name).(string)
	return text
}

func each(list any, render func(any) string) []string {
	items, _ := list.([]any)
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = render(item)
	}
	return texts
}

func joinFilled(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

func (r rich) styled(e entity, text string) string {
	if !r.asMarkdown || text == "" {
		return text
	}
	return styled(e, text)
}

// blocks renders the blocks of a message, a quotation or an item of a list.
func (r rich) blocks(parent any) string {
	return joinFilled("\n\n", each(field(parent, "blocks"), r.block)...)
}

func (r rich) block(block any) string {
	text := joinFilled("\n\n",
		r.inline(field(block, "summary")), r.inline(block), r.blocks(block),
		strings.Join(each(field(block, "items"), r.item), "\n"), r.table(field(block, "cells")),
		strings.Join(each(field(block, "buttons"), r.button), " "),
		r.inline(field(block, "caption")), r.inline(field(block, "credit")))
	switch kind := word(block, "type"); {
	case !r.asMarkdown:
	case kind == "heading":
		size, _ := field(block, "size").(float64)
		return strings.Repeat("#", int(min(max(size, 1), 6))) + " " + text
	case kind == "divider":
		return "---"
	case kind == "pre":
		return r.styled(entity{Type: kind, Language: word(block, "language")}, rich{}.inline(block))
	case strings.HasSuffix(kind, "quote"):
		return r.styled(entity{Type: "blockquote"}, text)
	}
	return text
}

func (r rich) item(item any) string {
	marker := "- "
	if label := word(item, "label"); field(item, "value") != nil && label != "" {
		marker = label + " "
	}
	indent := "\n" + strings.Repeat(" ", len(marker))
	if field(item, "is_checked") == true {
		marker += "[x] "
	} else if field(item, "has_checkbox") == true {
		marker += "[ ] "
	}
	return marker + strings.ReplaceAll(r.blocks(item), "\n", indent)
}

func (r rich) table(cells any) string {
	columns := 0
	rows := each(cells, func(row any) string {
		texts := each(row, func(cell any) string { return strings.NewReplacer("|", `\|`, "\n", " ").Replace(r.inline(cell)) })
		columns = cmp.Or(columns, len(texts))
		return "| " + strings.Join(texts, " | ") + " |"
	})
	if len(rows) > 0 {
		rows = slices.Insert(rows, 1, strings.Repeat("|---", columns)+"|")
	}
	return strings.Join(rows, "\n")
}

func (r rich) button(button any) string {
	if address := word(button, "url"); address != "" {
		return r.styled(entity{Type: "text_link", URL: address}, r.inline(field(button, "text")))
	}
	return r.inline(field(button, "text"))
}

// inline renders a string, a styled piece, or a list of them.
func (r rich) inline(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case []any:
		return strings.Join(each(value, r.inline), "")
	case map[string]any:
		switch kind := word(value, "type"); kind {
		case "url":
			return r.button(value)
		case "button":
			return r.button(value["button"])
		case "bold", "italic", "strikethrough", "code":
			return r.styled(entity{Type: kind}, r.inline(value["text"]))
		}
		return r.inline(value["text"]) + word(value, "alternative_text") + word(value, "expression")
	}
	return ""
}
