package telegram

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// says tells whether the response is a 400 that holds one of the lower-case phrases.
func (r Response) says(phrases ...string) bool {
	description := strings.ToLower(r.Description)
	return !r.OK && r.Code == http.StatusBadRequest &&
		slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(description, phrase) })
}

// refusal says how far a refused call reaches, and what mends it.
func (b *Bot) refusal(method string, r Response) *state.Fault {
	f := &state.Fault{Trouble: state.LinkDown, Route: b.route, Result: strings.TrimSpace(fmt.Sprintf("%d %.200s", r.Code, r.Description))}
	mute := r.says("rights", "chat_write_forbidden", "chat_restricted", "topic_closed")
	switch {
	case r.Code == http.StatusUnauthorized, r.Code == http.StatusNotFound:
		f.Cause, f.Fix = "Telegram refused the bot's token", b.tokenFix
	case r.Code == http.StatusTooManyRequests:
		f.After = time.Duration(min(max(r.Parameters.RetryAfter, 1), 86400)) * time.Second
		f.Cause = "Telegram asked for a pause of " + f.After.String()
	case r.Code == http.StatusConflict && strings.Contains(r.Description, "webhook"):
		f.Cause, f.Fix = "This bot has a webhook, so another program gets its messages", "Remove it with the Bot API's deleteWebhook, or make KiroHook a bot of its own with @BotFather"
	case r.Code == http.StatusConflict:
		f.Cause, f.Fix = "Another program is polling with the same bot token", "Stop it, or make KiroHook a bot of its own with @BotFather"
	case method == "createForumTopic" && (mute || r.says("not a forum")):
		f.Trouble, f.Cause, f.Fix = state.Refused, "The bot cannot make topics in this chat", "Turn on Topics in the group, and make the bot an admin who may manage them"
	case r.Code == http.StatusForbidden:
		f.Cause, f.Fix = "The bot may not write in the chat", "Add the bot to the group again, or open its private chat and press Start"
	case r.says("chat not found"):
		f.Cause, f.Fix = fmt.Sprintf("Telegram does not know chat %d for this bot", b.Chat()), "Add the bot to the chat and check KIRO_CHAT, or run `kirohook setup chat`"
	case mute && method == "sendMessage":
		f.Cause, f.Fix = "The bot may not write in the chat", "Let it send messages in the group's permissions, and reopen a closed General topic"
	case r.Code == http.StatusBadRequest, r.Code == http.StatusRequestEntityTooLarge:
		f.Trouble, f.Cause = state.Refused, "Telegram refused "+method
	default:
		f.Trouble, f.Cause = state.Passing, "Telegram failed"
	}
	f.Cause += " (" + cmp.Or(f.Result, "no reason given") + ")"
	return f
}
