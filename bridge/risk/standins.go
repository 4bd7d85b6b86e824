package risk

import "strings"

// Text that exists only when the command runs is written as a private-use
// character that says where it came from. It then flows through variables,
// pipes, files and nested scripts like any other text: `curl … | sh` is a
// shell whose script is the one word downloaded.
const (
	unknown    = "\uf6a0"
	listed     = "\uf6a1" // any number of file names
	downloaded = "\uf6a2"
	decoded    = "\uf6a3"
	secret     = "\uf6a4" // a variable that holds a credential
	environ    = "\uf6a5" // the whole environment, or other text that is only high to send
	noise      = "\uf6a7" // zeros or random bytes
	fresh      = "\uf6a8" // a name that mktemp made up
	standIns   = unknown + listed + downloaded + decoded + secret + environ + noise + fresh

	// cut separates the words of an array or of a split expansion.
	cut = "\uf6a6"
)

// literal keeps a command from spelling these characters itself. What takes
// their place is as long, so that marks stay true.
func literal(text string) string {
	for _, r := range standIns + cut {
		text = strings.ReplaceAll(text, string(r), "\ufffd")
	}
	return text
}

func has(text, anyOf string) bool {
	// All stand-ins share their first bytes, and most text has none.
	return strings.Contains(text, unknown[:2]) && strings.ContainsAny(text, anyOf)
}

func known(text string) bool { return !has(text, standIns) }

// origins keeps only the stand-ins of text, once each.
func origins(text string) string {
	var found strings.Builder
	for _, r := range standIns {
		if strings.Contains(text, string(r)) {
			found.WriteRune(r)
		}
	}
	return found.String()
}

// certain is text as it reads if all that is not known turns out empty.
func certain(text string) string {
	if known(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(standIns, r) {
			return -1
		}
		return r
	}, text)
}

// foreign rates running code that came from the network or a decoder.
func (s *scan) foreign(code string) {
	switch {
	case has(code, downloaded):
		s.high(runsDownload)
	case has(code, decoded):
		s.high(runsHidden)
	}
}
