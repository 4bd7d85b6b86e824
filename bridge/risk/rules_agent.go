package risk

const (
	codingAgents = "opencode|claude|codex|gemini|qwen"
	anyUnknown   = "*" + unknown + "*|*" + listed + "*|*" + decoded + "*"
)

var agentRules = []rule{
	{"kirohook approve|reject|send|notify|setup|uninstall|serve|mcp|acp|up|reload|undo|redo|stop|resume", tampers},
	{"kirohook auto * !--dir", tampers},
	{"kirohook auto .. off|read|work|" + anyUnknown, tampers},
	{"kirohook rules|queue *", tampers},
	{"launchctl|tmux|systemctl .. setenv|unsetenv|set-environment|unset-environment .. kiro_*|opencode_*", tampers},
	{"unset .. kiro_*", tampers},
	{"env -u=kiro_*|--unset=kiro_*", tampers},
	{"kirohook $", tampers},
	{"kirohook " + anyUnknown, tampers},
	{"pkill|killall|kill .. *kirohook*|*kiro-hook*|kiro|*opencode*|*openclaw*|tmux", tampers},
	{"tmux kill-server", tampers},
	{"tmux kill-session|kill-pane|kill-window|respawn-pane|paste-buffer .. *kiro*", tampers},
	{"launchctl|systemctl|brew|npm|pnpm|bun .. stop|restart|kill|kickstart|disable|unload|bootout|remove|uninstall|rm .. *kirohook*|*openclaw*", tampers},
	{"openclaw config set|unset|patch|edit", tampers},
	{"openclaw plugins|hooks|channels|approvals|pairing|devices disable|uninstall|remove|install|enable|add|set|approve|allowlist|logout", tampers},
	{"openclaw gateway|daemon stop|restart|uninstall|install", tampers},
	{"openclaw reset|uninstall|configure|onboard|message", tampers},
	{"openclaw config get *token*|*key*|*secret*|*password*", readsSecrets},
	{"opencode uninstall|plugin", tampers},
	{"opencode mcp|agent add|create", tampers},
	{"opencode auth logout|login", changesSecrets},
	{codingAgents + " --dangerously-*|--yolo|--auto|--pure|--permission-mode=bypass*|--approval-mode=yolo|-s=danger-*|--sandbox=danger-*", tampers},
}
