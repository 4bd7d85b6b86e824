// Package config reads KiroHook's settings from their file and the
// environment, and says where its files are.
package config

import (
	"time"

	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// Settings are checked and complete: the defaults, then the file, then the environment.
type Settings struct {
	OpenClawURL   string
	HookToken     string
	TelegramToken string
	TelegramAPI   string
	// Proxy is for a bot of one's own. Empty leaves it to HTTPS_PROXY and its kin.
	Proxy string
	// Chat is zero when no chat is set.
	Chat         state.Address
	AllowedUsers []int64
	// NotifyAddress is the loopback host:port of KIRO_MCP_SERVER_URL, or empty.
	NotifyAddress string
	// Lang is "zh" or "en".
	Lang string
	// Topics gives each project a topic of its own in a forum group.
	Topics bool
	// Remind is how long a request waits before its one reminder, or 0 for none.
	Remind time.Duration
	// DeskDelay is how long a card waits while the person is active in tmux.
	DeskDelay time.Duration
	// Progress is how long a turn runs before it gets a progress message, or 0 for none.
	Progress time.Duration
	// ConfirmExpiry is how long a confirm_request notice stays open.
	ConfirmExpiry time.Duration
	// Retention is how long history is kept, or 0 for ever.
	Retention time.Duration
	// KeepAwake stops a Mac from sleeping while an OpenCode is connected.
	KeepAwake bool
	// Theme is "auto", "light" or "dark".
	Theme string
	Risk  []risk.Rule
	// Auto is the level, unless a switch beats it.
	Auto state.Level
	// SkipAfter is how long a request waits before it is rejected, or 0 for ever.
	SkipAfter time.Duration
	// BudgetTurn and BudgetDay are the dollars past which a session, or every session, is paused, or 0 for no budget.
	BudgetTurn, BudgetDay float64
	// Stall is how long a working turn is silent before it is mentioned, or 0 for ever.
	Stall time.Duration
	// TranscribeURL is an OpenAI-compatible speech service. Empty leaves voice notes to the gateway, if there is one.
	TranscribeURL, TranscribeKey, TranscribeModel string
	// GatedTools names the tools of other OpenCode plugins whose calls wait for an answer.
	GatedTools []string
	// Projects are the folders whose children the chat may open.
	Projects []string
	// Rules are the [[rule]] tables. Each has an ID that stays the same while its table does.
	Rules []state.Rule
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
		Auto:          state.LevelOff,
		Stall:         10 * time.Minute,
	}
}
