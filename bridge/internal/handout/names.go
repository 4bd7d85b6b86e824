package handout

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"kirohook/bridge/internal/policy"
)

const (
	// mostNames bounds the look-ups that one report costs, and mostText the text that is searched.
	mostNames, mostText = 60, 64 << 10
	longestName         = 400

	quotes = "`\"'“”‘’「」『』《》<>"
	// breaks end a name in prose.
	breaks = quotes + "()[]{}*|,;，。；：、！？（）【】"
)

// bare is a path without quotes, a file: scheme, an @ or a line number.
func bare(path string) string {
	path = strings.Trim(path, quotes+" ")
	if rest, isURL := strings.CutPrefix(path, "file://"); isURL {
		path = rest
	}
	if plain, err := url.PathUnescape(path); err == nil {
		path = plain
	}
	path, _, _ = strings.Cut(path, "#L")
	if name, place, _ := strings.Cut(path, ":"); strings.Trim(place, "0123456789:-") == "" {
		path = name
	}
	return strings.TrimPrefix(path, "@")
}

// IsPicture reports whether a path is named like a picture.
func IsPicture(path string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}, strings.ToLower(filepath.Ext(path)))
}

// Names lists what may be the names of files in some Markdown, pictures first. It does not read the disk.
func Names(text string) (names []string) {
	text = text[:min(len(text), mostText)]
	seen := map[string]bool{}
	add := func(name string, marked bool) {
		name = bare(strings.TrimRight(name, ".:!?"))
		named := strings.ContainsAny(name, "./") || marked && !strings.Contains(name, " ")
		if named && !seen[name] && len(name) <= longestName && strings.ContainsFunc(name, unicode.IsLetter) && !strings.Contains(name, "://") {
			seen[name], names = true, append(names, name)
		}
	}
	for line := range strings.Lines(text) {
		// A name in backticks or in a link may have spaces and brackets in it.
		for i, piece := range strings.Split(line, "`") {
			if i%2 == 1 {
				add(strings.TrimSpace(piece), true)
			}
		}
		for _, piece := range strings.Split(line, "](")[1:] {
			target, _, _ := strings.Cut(piece, ")")
			add(target, false)
		}
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(breaks, r) }) {
			// Chinese sets a name against its words with no space, and a name may be Chinese too.
			add(word, false)
			add(strings.TrimFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) }), false)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	return names[:min(len(names), mostNames)]
}

// rank puts pictures first, and last the words that only their backticks make a name.
func rank(name string) int {
	switch {
	case IsPicture(name):
		return 0
	case strings.ContainsAny(name, "./"):
		return 1
	}
	return 2
}

// An Offer is a file that Read would not refuse.
type Offer struct {
	// Index is its place among the names, and Path where it is in its project.
	Index int
	Path  string
}

// Offers finds the first few names that are files of the project.
func Offers(folder string, names []string, most int) (offers []Offer) {
	judge := policy.Outgoings(folder)
	for i, name := range names {
		found, err := find(judge, name)
		if err == nil && len(offers) < most && !slices.ContainsFunc(offers, func(o Offer) bool { return o.Path == found.Path }) {
			offers = append(offers, Offer{i, found.Path})
		}
	}
	return offers
}
