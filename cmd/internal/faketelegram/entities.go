package faketelegram

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

// maxFormats is how many pieces of formatting a message keeps. Telegram drops the rest in silence.
const maxFormats = 100

// Entity marks a part of a text, counted in UTF-16 units.
type Entity struct {
	Type   string `json:"type"`
	Offset int    `json:"offset"`
	Length int    `json:"length"`
	URL    string `json:"url,omitempty"`
}

// Marked lists the parts of the text that have an entity of one type, such as
// "code", "url" or "bot_command". A tap on a command sends just that part.
func (m Message) Marked(kind string) (parts []string) {
	text := utf16.Encode([]rune(m.Text))
	for _, e := range m.Entities {
		if e.Type == kind {
			parts = append(parts, string(utf16.Decode(text[e.Offset:e.Offset+e.Length])))
		}
	}
	return parts
}

// linkPatterns find what Telegram makes tappable by itself, in their first group.
// The endings are a sample of the top-level domains, chosen because files end in them too.
var linkPatterns = []struct {
	kind    string
	pattern *regexp.Regexp
}{
	{"url", regexp.MustCompile(`(https?://[^\s<>"]*[^\s<>".,;:!?)])`)},
	{"url", regexp.MustCompile(`(?:^|[^\w@.-])((?:[a-zA-Z0-9-]+\.)+(?:com|org|net|io|dev|me|ai|md|py|sh|rs|pl|cc|so|tf|zip))\b`)},
	{"bot_command", regexp.MustCompile(`(?:^|[^\pL\pN_/<>])(/\w{1,64}(?:@\w{3,32})?)(?:$|[^\pL\pN_/<>])`)},
	{"mention", regexp.MustCompile(`(?:^|[^\pL\pN_])(@\w{4,32})\b`)},
}

// setText stores a text as Telegram does: trimmed, with a space for each tab,
// with the formatting that fits, and with the links that Telegram adds.
func (m *Message) setText(text string, formats []Entity) {
	text = strings.ReplaceAll(text, "\t", " ")
	m.Text, m.Entities = strings.TrimSpace(text), nil
	trimmed, size := units(text[:strings.Index(text, m.Text)]), units(m.Text)
	slices.SortStableFunc(formats, byOffset)
	for _, e := range formats {
		start, end := max(e.Offset-trimmed, 0), min(e.Offset+e.Length-trimmed, size)
		if e.Offset, e.Length = start, end-start; e.Length > 0 && len(m.Entities) < maxFormats {
			m.Entities = append(m.Entities, e)
		}
	}
	for _, link := range linkPatterns {
		// A match takes the character after it too, so each search starts at the end of the last link.
		for from := 0; ; {
			at := link.pattern.FindStringSubmatchIndex(m.Text[from:])
			if at == nil {
				break
			}
			e := Entity{Type: link.kind, Offset: units(m.Text[:from+at[2]]), Length: units(m.Text[from+at[2] : from+at[3]])}
			if from += at[3]; !slices.ContainsFunc(m.Entities, e.blockedBy) {
				m.Entities = append(m.Entities, e)
			}
		}
	}
	slices.SortStableFunc(m.Entities, byOffset)
}

func byOffset(a, b Entity) int { return cmp.Compare(a.Offset, b.Offset) }

// blockedBy reports whether a link would overlap code or another link.
func (e Entity) blockedBy(other Entity) bool {
	return e.Offset < other.Offset+other.Length && other.Offset < e.Offset+e.Length &&
		slices.Contains([]string{"code", "pre", "text_link", "url", "bot_command"}, other.Type)
}
