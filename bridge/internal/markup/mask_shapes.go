package markup

import (
	"strings"
	"unicode"
)

// tokenPrefixes stay visible, so that the reader knows what was hidden.
var tokenPrefixes = [...]string{
	"sk-ant-", "sk-proj-", "sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_",
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-",
	"xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-", "xai-", "gsk_", "hf_", "npm_", "pypi-",
	"dop_v1_", "dckr_pat_", "tskey-", "GOCSPX-", "AKIA", "ASIA", "AIza",
}

// token hides a word that has the form of a service's token.
func (m *masker) token(from, to int) {
	before, word := m.at(from-1), m.text[from:to]
	if len(word) < 20 {
		return
	}
	// A Telegram bot's token is its id, a colon and 35 characters, and is used in a URL's path.
	if id := m.text[max(0, from-6):max(0, from-1)]; before == ':' && len(id) == 5 && strings.Trim(id, digits) == "" &&
		len(word) >= 30 && strings.HasPrefix(word, "AA") && (m.at(to) == '/' || !m.continues(to)) {
		m.hide(from, to)
		return
	}
	// A URL's user name may be a token.
	if strings.HasSuffix(m.text[:from], "://") && (m.at(to) == '@' || strings.HasPrefix(m.text[to:], ":x-oauth-basic@")) {
		m.prefixed(from, to)
		return
	}
	if among("/.$@~\\", before) || before == '{' && m.at(from-2) == '$' || among(`"'`, before) && m.at(from-2) == '/' {
		return
	}
	from = to - len(strings.TrimLeft(word, "-_"))
	if strings.HasPrefix(m.text[from:], "eyJ") && strings.HasPrefix(m.text[to:], ".eyJ") { // A JSON web token.
		if claims := m.skip(to+1, isWord); m.at(claims) == '.' && !m.continues(m.skip(claims+1, isWord)) &&
			m.skip(claims+1, isWord)-claims > 20 {
			m.hide(from+len("eyJ"), m.skip(claims+1, isWord))
		}
	} else if !m.continues(to) {
		m.prefixed(from, to)
	}
}

func (m *masker) prefixed(from, to int) {
	for _, prefix := range tokenPrefixes {
		if body, ok := strings.CutPrefix(m.text[from:to], prefix); ok {
			if unbroken(body) || random(body) {
				m.hide(from+len(prefix), to)
			}
			return
		}
	}
}

// urlPassword hides the password of the URL whose scheme is the word.
func (m *masker) urlPassword(from, to int) {
	if !strings.HasPrefix(m.text[to:], "://") || m.text[from:to] == "file" {
		return
	}
	start := to + len("://")
	authority := m.text[start:m.skip(start, func(c byte) bool { return c > ' ' && !among("/?#\\\"'`<>", c) })]
	user, rest, _ := strings.Cut(authority, ":")
	password, host, ok := strings.Cut(rest, "@")
	// A password may hold an @, but programs disagree on which one starts the host.
	if more, last, again := strings.Cut(host, "@"); again && !strings.ContainsAny(more, ".:") && more != "localhost" {
		password, host = password+"@"+more, last
	}
	if !ok || strings.ContainsAny(user, ";&|([") || strings.Count(user, "{") != strings.Count(user, "}") ||
		strings.HasPrefix(host, "sha256:") {
		return
	}
	start += len(user) + len(":")
	// What follows shell syntax may be a variable or a command, and digits before it a port.
	if syntax := strings.IndexAny(password, "$;&|(){}[],"); syntax >= 0 {
		if password = password[:syntax]; strings.Trim(password, digits) == "" {
			return
		}
	}
	for literal := range strings.SplitAfterSeq(strings.ReplaceAll(password, "*", "!"), "!") {
		m.hide(start, start+len(strings.TrimSuffix(literal, "!")))
		start += len(literal)
	}
}

// privateKey hides the lines under a PEM header that ends at i, also where a
// JSON string or a diff holds them.
func (m *masker) privateKey(i int) {
	if !strings.HasSuffix(m.text[:i], " PRIVATE KEY-----") {
		return
	}
	for {
		if m.at(i) == '\r' {
			i++
		}
		if m.at(i) != '\n' && !strings.HasPrefix(m.text[i:], `\n`) {
			return
		}
		// The first character stays: it may be a diff's marker or the n of \n.
		from := m.skip(i+1, func(c byte) bool { return among(" \t+-", c) })
		i = m.skip(m.skip(from, isBase64), func(c byte) bool { return c == '=' })
		if i == from || !among("\x00\r\n\\", m.at(i)) {
			return
		}
		// Anyone can write the header, so a line that may be PATH= or a program's path stays.
		if random(m.text[from:i]) || jumbled(m.text[from:i]) {
			m.hide(from+1, i)
		}
	}
}

// jumbled finds the line of a key that happens to have few digits, by how
// often its letters change case: far more often than any words do.
func jumbled(s string) bool {
	changes := 0
	for i := 1; i < len(s); i++ {
		if unicode.IsLower(rune(s[i-1])) != unicode.IsLower(rune(s[i])) {
			changes++
		}
	}
	return len(s) >= 16 && changes*3 >= len(s)
}
