package faketelegram

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

var (
	tagPattern = regexp.MustCompile(`^<(/?)([^\s>]*)((?:\s+[\w-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[\w.-]+))?)*)\s*>`)
	// Telegram leaves any other use of & as it is, so a reader would see "&nbsp;".
	escapePattern = regexp.MustCompile(`^&(?:(lt|gt|amp|quot)\b|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?`)
	hrefPattern   = regexp.MustCompile(`href\s*=\s*["']?([^"'\s]*)`)
	// entityTypes has every tag that Telegram knows.
	entityTypes = map[string]string{
		"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline", "ins": "underline",
		"s": "strikethrough", "strike": "strikethrough", "del": "strikethrough", "a": "text_link", "code": "code", "pre": "pre",
		"blockquote": "blockquote", "tg-spoiler": "spoiler", "span": "spoiler", "tg-emoji": "custom_emoji", "tg-time": "date_time",
	}
)

// Visible gives the text that a reader sees of a message in Telegram's HTML,
// or why sendMessage refuses it. It also refuses nesting that Telegram takes
// but does not show, such as formatting inside code or a quote in a quote.
func Visible(html string) (string, error) {
	text, _, err := parseHTML(html)
	if err != nil {
		return "", err
	}
	return text, checkText(html, text)
}

func checkText(raw, text string) error {
	switch {
	case !utf8.ValidString(raw):
		return errors.New("strings must be encoded in UTF-8")
	case len(raw) > 32768:
		return errors.New("text is too long")
	case strings.TrimSpace(text) == "":
		return errors.New("message text is empty")
	case units(text) > 4096:
		return errors.New("message is too long")
	}
	return nil
}

func units(text string) int { return len(utf16.Encode([]rune(text))) }

func parseHTML(html string) (_ string, formats []Entity, _ error) {
	var text strings.Builder
	var open []string
	// begun has an entity for each open tag. The first counted bytes of the text are size units long.
	var begun []Entity
	counted, size := 0, 0
	for at := 0; at < len(html); {
		switch html[at] {
		case '<':
			tag := tagPattern.FindStringSubmatch(html[at:])
			if tag == nil {
				return "", nil, fmt.Errorf("can't parse entities: Unclosed start tag at byte offset %d", at)
			}
			var problem string
			if open, problem = applyTag(open, tag[1] == "/", strings.ToLower(tag[2]), tag[3]); problem != "" {
				return "", nil, fmt.Errorf("can't parse entities: %s at byte offset %d", problem, at)
			}
			at += len(tag[0])
			counted, size = text.Len(), size+units(text.String()[counted:])
			if tag[1] == "" {
				begun = append(begun, beginEntity(strings.ToLower(tag[2]), tag[3], size))
				continue
			}
			e := begun[len(open)]
			// Code directly inside pre only names the language.
			if begun, e.Length = begun[:len(open)], size-e.Offset; len(open) == 0 || open[len(open)-1] != "pre" {
				formats = append(formats, e)
			}
		case '&':
			seen, length := unescape(html[at:])
			text.WriteString(seen)
			at += length
		default:
			text.WriteByte(html[at])
			at++
		}
	}
	if len(open) > 0 {
		return "", nil, fmt.Errorf("can't parse entities: Can't find end tag corresponding to start tag %q", open[len(open)-1])
	}
	return text.String(), formats, nil
}

func beginEntity(tag, attributes string, offset int) Entity {
	e := Entity{Type: entityTypes[tag], Offset: offset}
	if href := hrefPattern.FindStringSubmatch(attributes); href != nil && tag == "a" {
		e.URL = strings.ReplaceAll(href[1], "&amp;", "&")
	} else if tag == "blockquote" && strings.Contains(attributes, "expandable") {
		e.Type = "expandable_blockquote"
	}
	return e
}

func applyTag(open []string, end bool, name, attributes string) (_ []string, problem string) {
	top := ""
	if len(open) > 0 {
		top = open[len(open)-1]
	}
	switch {
	case end && top == "":
		return nil, "Unexpected end tag"
	case end && name != top && name != "":
		return nil, fmt.Sprintf("Unmatched end tag, expected \"</%s>\", found \"</%s>\"", top, name)
	case end:
		return open[:len(open)-1], ""
	case entityTypes[name] == "":
		return nil, fmt.Sprintf("Unsupported start tag %q", name)
	case name == "span" && !strings.Contains(attributes, "tg-spoiler"):
		return nil, `Tag "span" must have class "tg-spoiler"`
	case top == "code", top == "pre" && name != "code", name == "blockquote" && slices.Contains(open, name):
		return nil, fmt.Sprintf("Tag %q can't be inside %q", name, top)
	}
	return append(open, name), ""
}

func unescape(rest string) (seen string, size int) {
	m := escapePattern.FindStringSubmatch(rest)
	if m == nil {
		return "&", 1
	}
	if m[1] != "" {
		return map[string]string{"lt": "<", "gt": ">", "amp": "&", "quot": `"`}[m[1]], len(m[0])
	}
	code, _ := strconv.ParseInt(m[2], 10, 32)
	if m[3] != "" {
		code, _ = strconv.ParseInt(m[3], 16, 32)
	}
	if code == 0 || code >= utf8.MaxRune {
		return "&", 1
	}
	return string(rune(code)), len(m[0])
}
