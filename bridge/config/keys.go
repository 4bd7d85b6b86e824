package config

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// Variable names the environment variable that wins over a key of the file.
func Variable(key string) string { return "KIRO_" + strings.ToUpper(key) }

// A key is one setting.
type key struct {
	name string
	// field points into the Settings, and set reads text into it.
	field any
	set   func(text string) error
}

func (k key) variable() string { return Variable(k.name) }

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
		bind("remind", &s.Remind, ParseDuration),
		bind("desk_delay", &s.DeskDelay, ParseDuration),
		bind("progress", &s.Progress, ParseDuration),
		bind("confirm_expiry", &s.ConfirmExpiry, parseLifetime),
		bind("retention", &s.Retention, ParseDuration),
		bind("keep_awake", &s.KeepAwake, parseSwitch),
		bind("theme", &s.Theme, parseTheme),
		bind("auto", &s.Auto, ParseLevel),
		bind("skip_after", &s.SkipAfter, ParseDuration),
		bind("budget_turn", &s.BudgetTurn, parseDollars),
		bind("budget_day", &s.BudgetDay, parseDollars),
		bind("stall", &s.Stall, ParseDuration),
		bind("transcribe_url", &s.TranscribeURL, parseWebURL),
		bind("transcribe_key", &s.TranscribeKey, parseToken),
		bind("transcribe_model", &s.TranscribeModel, parseToken),
		bind("gated_tools", &s.GatedTools, parseTools),
		bind("projects", &s.Projects, parseFolders),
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
