// Package clip shortens text.
package clip

import "unicode/utf16"

// Text shortens text to at most limit UTF-16 units, and shows that it did.
func Text(text string, limit int) string {
	count, cut := 0, 0
	for i, r := range text {
		if count < limit {
			cut = i
		}
		if count += utf16.RuneLen(r); count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}
