package markup

import "strings"

const (
	masked = "•••"

	digits  = "0123456789"
	letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
)

// Mask hides literals that are shaped like secrets: tokens of well-known
// forms, passwords in URLs, private keys, and values that a name or a header
// calls secret. The reader may approve what they see, so where a literal could
// be a host, a path, a variable or a command, it stays.
func Mask(s string) string {
	m := masker{text: s}
	for at := 0; at < len(s); {
		end := m.skip(at, isWord)
		if end == at {
			at++
			continue
		}
		if end > m.copied {
			m.token(at, end)
		}
		m.urlPassword(at, end)
		m.namedValue(at, end)
		m.privateKey(end)
		at = max(end, m.copied)
	}
	if m.out == nil {
		return s
	}
	return string(append(m.out, s[m.copied:]...))
}

// masker has one method for each kind of secret. Each is called with every
// word, and looks only a bounded way past it, so that the time stays linear.
type masker struct {
	text   string
	out    []byte
	copied int
	// passed is where MaskWidely goes on after a very long value.
	passed int
	// expanded holds the variables that the text expands, once one is asked for.
	expanded map[string]bool
}

// longestSecret bounds how far a rule looks ahead.
const longestSecret = 4096

func (m *masker) hide(from, to int) {
	if from >= m.copied && to > from {
		m.out = append(append(m.out, m.text[m.copied:from]...), masked...)
		m.copied = to
	}
}

// at is the byte at i, and 0 outside the text.
func (m *masker) at(i int) byte {
	if i < 0 || i >= len(m.text) {
		return 0
	}
	return m.text[i]
}

func (m *masker) skip(i int, is func(byte) bool) int {
	for end := min(len(m.text), i+longestSecret); i < end && is(m.text[i]); {
		i++
	}
	return i
}

// continues reports whether what ends at i is only the start of a path, a
// host, a call or a variable's name.
func (m *masker) continues(i int) bool {
	switch m.at(i) {
	case '/', '(', '[':
		return true
	case '"', '\'':
		return m.at(i+1) == '/' && m.at(i+2) != '>'
	case '.', ':':
		return isWord(m.at(i+1)) || among("/~$*", m.at(i+1))
	case '=':
		return isWord(m.at(i+1)) || among("/~$", m.at(i+1))
	}
	return isWord(m.at(i))
}

func among(set string, c byte) bool { return strings.IndexByte(set, c) >= 0 }
func isDigit(c byte) bool           { return '0' <= c && c <= '9' }
func isAlnum(c byte) bool           { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c byte) bool            { return isAlnum(c) || c == '_' || c == '-' }
func isBase64(c byte) bool          { return isAlnum(c) || c == '+' || c == '/' }

// unbroken tells a key from a name made of words, which has no long run of letters and digits.
func unbroken(s string) bool {
	for i, run := 0, 0; i < len(s); i++ {
		if run++; !isAlnum(s[i]) {
			run = 0
		} else if run >= 16 {
			return true
		}
	}
	return false
}

// random tells a key from any name that a person would choose, by how often
// digits and letters take turns.
func random(s string) bool {
	turns := 0
	for i := 1; i < len(s); i++ {
		if isAlnum(s[i-1]) && isAlnum(s[i]) && isDigit(s[i-1]) != isDigit(s[i]) {
			turns++
		}
	}
	return len(s) >= 16 && turns >= 4
}
