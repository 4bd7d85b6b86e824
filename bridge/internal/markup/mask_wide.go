package markup

import "strings"

// widePrefixes start the tokens that prose hides besides those of tokenPrefixes. Most are from the
// rules of gitleaks. Its own patterns are not used: they must be compiled, and each reads the whole text.
var widePrefixes = [...]string{
	"ya29.", "SG.", "hvs.", "hvb.", "dp.pt.", "xoxe.", "xoxe-", "xoxo-", "xoxr-", "sha256~", "ops_eyJ", "AGE-SECRET-KEY-1",
	"LTAI", "AKID", "AKCp", "ATATT3", "ABSK", "ABIA", "ACCA", "CLOJARS_", "p8e-", "doo_v1_", "dor_v1_", "dapi", "HRKU-",
	"glcbt-", "gldt-", "glft-", "glagent-", "gloas-", "glptt-", "glrt-", "glsoat-", "GR1348941", "glc_", "glsa_", "eyJrIjoi",
	"api_org_", "lin_api_", "NRAK-", "NRII-", "ntn_", "pplx-", "pscale_tkn_", "pscale_oauth_", "pscale_pw_", "PMAK-", "pnu_", "pul-",
	"rdme_", "rubygems_", "xkeysib-", "sntrys_", "sntryu_", "shippo_live_", "shpat_", "shpca_", "shppa_", "shpss_", "sgp_",
	"squ_", "sqp_", "sqa_", "sq0atp-", "sk_prod_", "rk_prod_", "tfp_",
}

// webhooks are the addresses whose path lets anyone post.
var webhooks = [...]string{
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/", "webhook.office.com/webhookb2/",
	"discord.com/api/webhooks/", "discordapp.com/api/webhooks/", "open.feishu.cn/open-apis/bot/v2/hook/", "open.larksuite.com/open-apis/bot/v2/hook/",
}

// MaskWidely is Mask for prose, diffs and files. No shell reads those as they stand, so it
// also hides values with any spacing and quoting, and more forms of token. It hides no blank, bracket or variable.
func MaskWidely(s string) string {
	m := masker{text: s}
	for at := 0; at < len(s); {
		end := m.skip(at, isWord)
		if end == at {
			at++
			continue
		}
		// A diff's marker or an escaped line end may stand against a word.
		from := end - len(strings.TrimLeft(s[at:end], "-"))
		if m.at(from-1) == '\\' && among("nrt", m.at(from)) {
			from++
		}
		m.wideToken(from, end)
		m.webhook(from, end)
		m.wideValue(from, end)
		m.keyBlock(end)
		at = max(end, m.copied, m.passed)
	}
	if m.out != nil {
		s = string(append(m.out, s[m.copied:]...))
	}
	return Mask(s)
}

func isTokenPart(c byte) bool { return isWord(c) || among("+/=.~%", c) }

// tokenEnd leaves out the full stop that may follow a token.
func (m *masker) tokenEnd(from int) int {
	return from + len(strings.TrimRight(m.text[from:m.value(from, isTokenPart)], "."))
}

// value is skip. It has the words within a very long value passed over, since each might start one as long.
func (m *masker) value(from int, is func(byte) bool) int {
	end := m.skip(from, is)
	if end-from > 256 {
		m.passed = end
	}
	return end
}

func (m *masker) wideToken(from, to int) {
	if to-from < 20 && !among(".~", m.at(to)) || among("/.$@", m.at(from-1)) {
		return
	}
	for _, prefix := range widePrefixes {
		if strings.HasPrefix(m.text[from:], prefix) {
			start := from + len(prefix)
			end := m.tokenEnd(start)
			if body := m.text[start:end]; isKey(body) || unbroken(body) && jumbled(body) {
				m.hide(start, end)
			}
			return
		}
	}
}

func (m *masker) webhook(from, to int) {
	if m.at(to) != '.' {
		return
	}
	for _, address := range webhooks {
		if strings.HasPrefix(m.text[from:], address) {
			start := from + len(address)
			if end := m.skip(start, func(c byte) bool { return isWord(c) || among("/+@", c) }); end-start >= 20 {
				m.hide(start, end)
			}
		}
	}
}

// wideValue hides the literal that a name calls secret, in the assignments of most languages and formats.
func (m *masker) wideValue(from, to int) {
	if to-from < 3 || to-from > 64 || !among("=: \t\"'`]\\", m.at(to)) || m.at(from-1) == '$' && m.at(to) == ':' {
		return
	}
	name := strings.ToLower(m.text[from:to])
	password := endsIn(name, "password", "passwd", "passphrase", "_pass", "_pwd")
	secret := password || endsIn(name, "secret", "apikey", "api_key", "api-key", "secretkey", "secret_key", "access_key", "accesskey", "private_key")
	if !secret && !endsIn(name, "token", "key", "bearer", "credential", "credentials", "auth") {
		return
	}
	start := m.skip(to, func(c byte) bool { return among("=:> \t\"'`]\\", c) })
	between := m.text[to:start]
	quoted := among("\"'`", m.at(start-1)) && strings.ContainsAny(between, "=:")
	end := m.tokenEnd(start)
	if quoted {
		end = m.value(start, func(c byte) bool { return c > ' ' && c < 0x7f && !among("\"'`\\$(){}[]<>;|", c) })
		quoted = m.at(end) == m.at(start-1) || m.at(end) == '\\' && m.at(end+1) == m.at(start-1)
	}
	value := m.text[start:end]
	if len(value) < 6 || among("/.~-", value[0]) || among("([:", m.at(end)) || strings.Contains(value, "://") {
		return
	}
	// A value that repeats the name's word is a label, a placeholder or a variable.
	label := strings.Contains(strings.ToLower(value), name[max(0, len(name)-4):]) && !random(value)
	var hidden bool
	switch {
	case name == "bearer":
		hidden = between == " " && (isKey(value) || len(value) >= 20 && mixed(value))
	case !strings.ContainsAny(between, "=:") || label:
	case quoted && password:
		hidden = true
	case quoted && secret:
		hidden = len(value) >= 8 && mixed(value) || unbroken(value)
	case password:
		hidden = mixed(value) && !strings.Contains(value, ".") && among("\x00\r\n", m.at(end))
	default:
		hidden = random(value) || secret && isKey(value) || quoted && name != "key" && isKey(value)
	}
	if hidden && !hasKnownPrefix(value) {
		m.hide(start, end)
	}
}

// hasKnownPrefix reports whether a value is a token that another rule hides, but for its prefix.
func hasKnownPrefix(value string) bool {
	m := masker{text: value}
	m.wideToken(0, m.skip(0, isWord))
	return m.copied == len(value) || strings.HasSuffix(Mask(value), masked)
}

// keyBlock hides the body of the private key whose header ends at i, however its lines are broken, escaped or quoted.
func (m *masker) keyBlock(i int) {
	const longestKey, longestGap = 16 << 10, 200
	if !strings.HasSuffix(m.text[:i], " PRIVATE KEY-----") && !strings.HasSuffix(m.text[:i], " PRIVATE KEY BLOCK-----") {
		return
	}
	for limit, last := min(len(m.text), i+longestKey), i; i < limit && i-last < longestGap && !strings.HasPrefix(m.text[i:], "-----"); {
		switch {
		case m.at(i) == '\\' && among("nrt", m.at(i+1)):
			i += 2
		case !isBase64(m.at(i)), m.at(i) == '+' && m.at(i-1) == '\n':
			i++
		default:
			end := m.skip(m.skip(i, isBase64), func(c byte) bool { return c == '=' })
			// Anyone can write the header, so a line that reads as code stays.
			if line := m.text[i:end]; random(line) || jumbled(line) || len(line) >= 60 && m.at(i) != '/' && mixed(line) {
				m.hide(i, end)
				last = end
			}
			i = end
		}
	}
}
