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
	// Remind is how long a request waits before its one reminder: 10 minutes; 0 for none.
	Remind time.Duration
	// DeskDelay is how long a card waits while the person is active in tmux: 0.
	DeskDelay time.Duration
	// Progress is how long a turn runs before it gets a progress message: 1 minute; 0 for none.
	Progress time.Duration
	// ConfirmExpiry is how long a confirm_request notice stays open: 1 hour.
	ConfirmExpiry time.Duration
	// Retention is how long history is kept: 90 days; 0 for ever.
	Retention time.Duration
	// KeepAwake stops a Mac from sleeping while a session works or waits.
	KeepAwake bool
	// Theme is "auto", "light" or "dark".
	Theme string
	Risk  []risk.Rule
}

// Paths are where KiroHook's files are.
type Paths struct {
	// File is config.toml.
	File string
	// State is the folder of the database, the lock and the logs.
	State string
	// Socket is the local API, and Tunnel is where kiro-hook.js connects.
	Socket, Tunnel string
}
