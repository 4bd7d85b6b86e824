package telegram

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/words"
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
	trouble := state.LinkDown
	var pause time.Duration
	mute := r.says("rights", "chat_write_forbidden", "chat_restricted", "topic_closed")
	var cause, fix state.Text
	switch {
	case r.Code == http.StatusUnauthorized, r.Code == http.StatusNotFound:
		cause, fix = words.BotTokenRefused.Text(), b.tokenFix
	case r.Code == http.StatusTooManyRequests:
		pause = time.Duration(min(max(r.Parameters.RetryAfter, 1), 86400)) * time.Second
		cause = words.TelegramPause.Text(pause)
	case r.Code == http.StatusConflict && strings.Contains(r.Description, "webhook"):
		cause, fix = words.BotHasWebhook.Text(), words.BotHasWebhookFix.Text()
	case r.Code == http.StatusConflict:
		cause, fix = words.BotHasRival.Text(), words.BotHasRivalFix.Text()
	case method == "createForumTopic" && (mute || r.says("not a forum")):
		trouble, cause, fix = state.Refused, words.BotNoTopics.Text(), words.BotNoTopicsFix.Text()
	case r.Code == http.StatusForbidden:
		cause, fix = words.BotMayNotWrite.Text(), words.BotRemovedFix.Text()
	case r.says("chat not found"):
		cause, fix = words.ChatUnknown.Text(b.Chat()), words.ChatUnknownFix.Text()
	case mute && method == "sendMessage":
		cause, fix = words.BotMayNotWrite.Text(), words.BotMutedFix.Text()
	case r.Code == http.StatusBadRequest, r.Code == http.StatusRequestEntityTooLarge:
		trouble, cause = state.Refused, words.TelegramRefused.Text(method)
	default:
		trouble, cause = state.Passing, words.TelegramFailed.Text()
	}
	result := strings.TrimSpace(fmt.Sprintf("%d %.200s", r.Code, r.Description))
	fault := words.Fault(trouble, b.route, words.CauseWithResult.Text(cause, result), fix)
	fault.Result, fault.After = result, pause
	return fault
}
