// KiroHook plugin for OpenCode, protocol 1. `kirohook setup opencode` overwrites this file.
const SOCKET = "TUNNEL_SOCKET";
