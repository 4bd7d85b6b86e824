package markup

import "strings"

// namedValue hides what follows a word such as API_KEY, --password or Bearer.
func (m *masker) namedValue(from, to int) {
	name := m.text[from:to]
	if len(name) < 3 || len(name) > 64 || !among("=: \"'", m.at(to)) || m.at(from-1) == '$' {
		return
	}
	lower := strings.ToLower(name)
	if !endsIn(lower, "bearer", "basic", "token", "secret", "key", "sig", "signature", "password", "passwd", "passphrase", "pass", "pwd") {
		return
	}
	start := m.skip(to, func(c byte) bool { return among("=: \"'", c) })
	between := m.text[to:start]
	end := m.skip(start, func(c byte) bool { return isWord(c) || among("+/%", c) })
	end = m.skip(end, func(c byte) bool { return c == '=' })
	value := m.text[start:end]
	if len(value) < 3 || len(between) > 6 || among("-/", value[0]) || m.continues(end) {
		return
	}
	inQuery := among("?&", m.at(from-1)) && between == "=" && m.at(from-2) > ' ' && m.at(from-2) != '&'
	emptied := between[0] == '=' && strings.Contains(between, " ")
	assigned := !emptied && (strings.ContainsAny(between, "=:") || strings.HasPrefix(name, "--"))
	// A bare word after a space is an identifier in code, and a command or an argument in a shell.
	literal := between == "=" || among(`"'`, m.at(start-1))
	var secret bool
	switch {
	case lower == "bearer", (lower == "basic" || lower == "token") && m.afterAuthorization(from):
		secret = between == " " && (isKey(value) || lower == "basic" && len(value) >= 8 || len(value) >= 12 && mixed(value))
	case !assigned:
	case endsIn(lower, "password", "passwd", "passphrase", "_pass", "mysql_pwd"):
		weak := inQuery || literal && len(value) >= 6 && mixed(value)
		secret = m.secretValue(name, value, weak || isKey(value))
	case endsIn(lower, "token", "secret", "apikey", "_key", "api-key", "accesskey", "secretkey"),
		inQuery && endsIn(lower, "key", "sig", "signature"):
		secret = m.secretValue(name, value, isKey(value) || inQuery && len(value) >= 8 && mixed(value))
	}
	if !secret {
		return
	}
	if m.token(start, m.skip(start, isWord)); m.copied < end { // A known prefix stays.
		m.hide(max(start, m.copied), end)
	}
}

// secretValue is stricter with a variable that the text also expands, whose
// value may be a command or a file, and with a value that may be a path.
func (m *masker) secretValue(name, value string, likely bool) bool {
	const awsKeyLength = 40
	if strings.Contains(value, "/") {
		return likely && !m.expands(name) && (len(value) == awsKeyLength && endsIn(strings.ToLower(name), "access_key", "accesskey") ||
			strings.HasSuffix(value, "="))
	}
	return random(value) || likely && !m.expands(name)
}

func (m *masker) expands(name string) bool {
	if m.expanded == nil {
		m.expanded = map[string]bool{}
		for i := range len(m.text) {
			if m.text[i] == '$' {
				from := m.skip(i+1, func(c byte) bool { return c == '{' })
				m.expanded[m.text[from:m.skip(from, func(c byte) bool { return isAlnum(c) || c == '_' })]] = true
			}
		}
	}
	return m.expanded[name]
}

func (m *masker) afterAuthorization(i int) bool {
	return strings.Contains(strings.ToLower(m.text[max(0, i-len(`authorization": "`)):i]), "authorization")
}

func isKey(value string) bool {
	return random(value) || mixed(value) && (unbroken(value) || len(value) >= 32 && strings.ToLower(value) != value)
}

func mixed(value string) bool {
	return strings.ContainsAny(value, digits) && strings.ContainsAny(value, letters)
}

func endsIn(name string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(name, ending) {
			return true
		}
	}
	return false
}
