package markup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Telegram drops formatting past 100 entities and refuses more than 32,768
// bytes of HTML. Both leave room here for a heading and a footer.
const (
	maxEntities = 90
	maxBytes    = 28_000
)

// How good a place is to end a part, from worst to best.
const (
	inCharacter = iota
	inWord
	afterWord
	afterSentence
	afterLine
	afterParagraph
)

// cut is a place in the HTML, with the tags that are open there.
type cut struct {
	at, units int
	open      []token
}

// Split cuts HTML into parts of at most limit UTF-16 units of visible text.
// Each is valid alone: a tag that is open at a cut is closed, and opened again.
// The parts' texts join to exactly the whole, but for white space so long that
// it would fill a part, since Telegram refuses a blank message.
func Split(html string, limit int) []string {
	var parts []string
	var open []token
	for html != "" {
		end := nextCut(html, open, limit)
		var part strings.Builder
		for _, tag := range open {
			part.WriteString(tag.raw)
		}
		part.WriteString(html[:end.at])
		for _, tag := range slices.Backward(end.open) {
			part.WriteString("</" + tag.name() + ">")
		}
		if strings.TrimSpace(Plain(html[:end.at])) != "" {
			parts = append(parts, part.String())
		}
		html, open = html[end.at:], end.open
	}
	return parts
}

// nextCut finds the best place in the second half of what fits.
func nextCut(html string, open []token, limit int) cut {
	var (
		last      [afterParagraph + 1]cut
		beforeInk cut // The last place that leaves the next part something to show.
		here      = cut{open: open}
		previous  token
		before    rune
	)
	entities, reopened, inked := len(open), 0, false
	for _, tag := range open {
		reopened += len(tag.raw)
	}
	// A cut comes after closing tags and before opening ones, so that no part has an empty pair.
	end, ends := here, 0
	for here.at < len(html) {
		next, rest := scan(html[here.at:])
		if next.isTag() {
			here.at += len(next.raw)
			if !next.closes() {
				here.open = append(slices.Clip(here.open), next)
				entities++
			} else if len(here.open) > 0 {
				here.open = here.open[:len(here.open)-1]
				if !previous.isTag() || previous.closes() {
					end = here
				}
			}
			previous = next
			continue
		}
		r, _ := utf8.DecodeRuneInString(next.text)
		if end.units > 0 {
			last[quality(before, r, ends)] = end
			if inked && !unicode.IsSpace(r) {
				beforeInk = end
			}
			if here.units+units(next.text) > limit || entities > maxEntities || reopened+len(html)-len(rest) > maxBytes {
				if beforeInk.at > 0 && blankFor(html[end.at:], limit/2) {
					end = beforeInk
				}
				return choose(last[:], end)
			}
		}
		here.at, here.units = here.at+len(next.raw), here.units+units(next.text)
		if ends++; r != '\n' {
			ends = 0
		}
		end, previous, before, inked = here, next, r, inked || !unicode.IsSpace(r)
	}
	return here
}

func choose(last []cut, full cut) cut {
	for _, candidate := range slices.Backward(last) {
		if candidate.at <= full.at && candidate.units*2 > full.units {
			return candidate
		}
	}
	return full
}

// blankFor reports whether the first n characters of html show nothing.
func blankFor(html string, n int) bool {
	for html != "" && n > 0 {
		var next token
		if next, html = scan(html); strings.TrimSpace(next.text) != "" {
			return false
		}
		n -= units(next.text)
	}
	return true
}

// quality rates a cut between two characters, after so many line ends in a row.
func quality(before, after rune, lineEnds int) int {
	switch {
	case before == '\u200d', after == '\u200d', unicode.In(after, unicode.M, unicode.Sk):
		return inCharacter
	case lineEnds > 1:
		return afterParagraph
	case lineEnds == 1:
		return afterLine
	case strings.ContainsRune("。！？；", before):
		return afterSentence
	case unicode.IsSpace(before), before == '，', before == '、':
		return afterWord
	}
	return inWord
}
