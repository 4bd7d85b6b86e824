package config

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"kirohook/bridge/state"
)

// No error in this file repeats the value: it may be a token in the wrong place.

const day = 24 * time.Hour

// tidy takes off the blanks and invisible marks that come along with a paste.
func tidy(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

// plain also undoes the full-width digits and commas of a Chinese keyboard.
func plain(text string) string { return strings.ToLower(width.Fold.String(text)) }

func parseToken(text string) (string, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return "", errors.New("has a line end or an invisible character inside it: paste it again")
	}
	return text, nil
}

func parseBotToken(text string) (string, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`/?#%"'`, r) }) {
		return "", errors.New("has a character that no bot token has: paste it again from @BotFather")
	}
	return text, nil
}

func parseURL(text string, schemes ...string) (*url.URL, bool) {
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || !slices.Contains(schemes, u.Scheme) {
		return nil, false
	}
	_, err = strconv.ParseUint(cmp.Or(u.Port(), "80"), 10, 16)
	return u, err == nil
}

func parseWebURL(text string) (string, error) {
	u, ok := parseURL(text, "http", "https")
	if !ok || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return "", errors.New("must be an address such as https://host or http://localhost:18789, with no password or query")
	}
	return strings.TrimRight(u.String(), "/"), nil
}

func parseProxy(text string) (string, error) {
	u, ok := parseURL(text, "http", "https", "socks5", "socks5h")
	if !ok {
		return "", errors.New("must be an address such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080")
	}
	return u.String(), nil
}

// Loopback reports whether a host name or address means this machine.
func Loopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func parseLoopback(text string) (string, error) {
	u, ok := parseURL(text, "http")
	if !ok || !Loopback(u.Hostname()) {
		return "", errors.New("must be a loopback address such as http://localhost:3000, because it takes notices without a token")
	}
	return net.JoinHostPort(strings.ToLower(u.Hostname()), cmp.Or(u.Port(), "80")), nil
}

func parseChat(text string) (to state.Address, err error) {
	// OpenClaw writes a chat with "telegram:" before it.
	chat, topic, inTopic := strings.Cut(strings.TrimPrefix(plain(text), "telegram:"), ":topic:")
	if to.Chat, err = strconv.ParseInt(chat, 10, 64); err == nil && inTopic {
		to.Topic, err = strconv.ParseInt(topic, 10, 64)
	}
	if err != nil || to.Chat == 0 || inTopic && to.Topic < 1 {
		return state.Address{}, errors.New("must be a chat id such as -1001234567890, or ID:topic:N; `kirohook setup chat` finds it for you")
	}
	return to, nil
}

// ChatText writes a chat as the setting takes it.
func ChatText(to state.Address) string {
	text := strconv.FormatInt(to.Chat, 10)
	if to.Topic != 0 {
		text += ":topic:" + strconv.FormatInt(to.Topic, 10)
	}
	return text
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;、", r) }

func parseUsers(text string) (users []int64, err error) {
	for field := range strings.FieldsFuncSeq(plain(text), isSeparator) {
		user, err := strconv.ParseInt(field, 10, 64)
		if err != nil || user <= 0 {
			return nil, errors.New("must be people's numeric Telegram ids, not names or a group's id; `kirohook setup chat` finds yours")
		}
		if !slices.Contains(users, user) {
			users = append(users, user)
		}
	}
	return users, nil
}

// parseTools keeps the case of a name, since OpenCode tells tools apart by it. A pattern
// is refused, because it would match no tool and so gate nothing.
func parseTools(text string) (tools []string, err error) {
	foreign := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.:", r)
	}
	for name := range strings.FieldsFuncSeq(width.Fold.String(text), isSeparator) {
		if strings.ContainsFunc(name, foreign) {
			return nil, errors.New(`must be the whole names of tools, such as ["interactive_bash"], with no *; ` + "`kirohook doctor` lists them")
		}
		if !slices.Contains(tools, name) {
			tools = append(tools, name)
		}
	}
	return tools, nil
}

func parseLang(text string) (string, error) {
	text = plain(text)
	if end := strings.IndexAny(text, "-_."); end >= 0 {
		text = text[:end]
	}
	if text != "zh" && text != "en" {
		return "", errors.New(`must be "zh" or "en"`)
	}
	return text, nil
}

func localeLang() string {
	lang, _ := parseLang(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
	return cmp.Or(lang, "en")
}

func parseTheme(text string) (string, error) {
	if text = plain(text); text != "auto" && text != "light" && text != "dark" {
		return "", errors.New(`must be "auto", "light" or "dark"`)
	}
	return text, nil
}

// ParseLevel reads a level as the setting takes it. An error reads on from the setting's name.
func ParseLevel(text string) (state.Level, error) {
	if level := state.Level(plain(text)); level.Known() {
		return level, nil
	}
	return "", errors.New(`must be "off", "read" or "work"`)
}

func parseSwitch(text string) (bool, error) {
	switch plain(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, errors.New("must be true or false")
}

// ParseDuration reads a time as the settings take it. An error reads on from the setting's name.
func ParseDuration(text string) (time.Duration, error) {
	text = strings.ReplaceAll(plain(text), " ", "")
	if text == "off" || text == "false" || text == "never" {
		return 0, nil
	}
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return time.Duration(days) * day, nil
	}
	length, err := time.ParseDuration(text)
	if err != nil || length < 0 {
		return 0, errors.New(`must be a time with its unit, such as "30s", "10m", "1h" or "90d", or 0`)
	}
	return length, nil
}

func parseLifetime(text string) (time.Duration, error) {
	length, err := ParseDuration(text)
	if err != nil || length == 0 {
		return 0, errors.New(`must be a time above 0 with its unit, such as "30m" or "1h"`)
	}
	return length, nil
}
