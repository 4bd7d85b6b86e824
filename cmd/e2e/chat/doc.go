// Package chat tests what a person does from Telegram, from a task to its report,
// with the built binary, real OpenCodes in tmux and a real OpenClaw gateway.
package chat
