package config

import (
	"errors"
	"strings"
	"time"
	"unicode/utf8"
)

// A key is one setting. Its variable is KIRO_ and its name in capitals.
type key struct {
	name string
	// field points into the Settings, and set reads text into it.
	field any
	set   func(text string) error
}

func (k key) variable() string { return "KIRO_" + strings.ToUpper(k.name) }

func bind[T any](name string, field *T, parse func(string) (T, error)) key {
	return key{name, field, func(text string) (err error) {
		if !utf8.ValidString(text) {
			return errors.New("is not UTF-8 text: type or paste it again")
		}
		*field, err = parse(text)
		return err
	}}
}

func (s *Settings) keys() []key {
	return []key{
		bind("openclaw_url", &s.OpenClawURL, parseWebURL),
		bind("hook_token", &s.HookToken, parseToken),
		bind("telegram_token", &s.TelegramToken, parseBotToken),
		bind("telegram_api", &s.TelegramAPI, parseWebURL),
		bind("proxy", &s.Proxy, parseProxy),
		bind("chat", &s.Chat, parseChat),
		bind("allowed_users", &s.AllowedUsers, parseUsers),
		bind("mcp_server_url", &s.NotifyAddress, parseLoopback),
		bind("lang", &s.Lang, parseLang),
		bind("topics", &s.Topics, parseSwitch),
		bind("remind", &s.Remind, parseDuration),
		bind("desk_delay", &s.DeskDelay, parseDuration),
		bind("progress", &s.Progress, parseDuration),
		bind("confirm_expiry", &s.ConfirmExpiry, parseLifetime),
		bind("retention", &s.Retention, parseDuration),
		bind("keep_awake", &s.KeepAwake, parseSwitch),
		bind("theme", &s.Theme, parseTheme),
	}
}

func (s *Settings) key(name string) (key, bool) {
	for _, k := range s.keys() {
		if k.name == name {
			return k, true
		}
	}
	return key{}, false
}

// Defaults are the settings with no file and no KIRO_ variable.
func Defaults() Settings {
	return Settings{
		OpenClawURL:   "http://localhost:18789",
		TelegramAPI:   "https://api.telegram.org",
		Lang:          localeLang(),
		Remind:        10 * time.Minute,
		Progress:      time.Minute,
		ConfirmExpiry: time.Hour,
		Retention:     90 * day,
		Theme:         "auto",
	}
}

// nearest returns the setting whose name is the fewest edits from name.
func nearest(name string) (best key, edits int) {
	name = strings.TrimPrefix(strings.ToLower(name), "kiro_")
	for i, k := range new(Settings).keys() {
		if d := distance(name, k.name); i == 0 || d < edits {
			best, edits = k, d
		}
	}
	return best, edits
}

// distance is Levenshtein's.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
