// Package telegram speaks Telegram's Bot API. Route is a bot of one's own, and
// Bot is the sending half, which also works through another program's token.
package telegram

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"kirohook/bridge/state"
)

// Call is one call of the Bot API. A File goes in the field "document".
type Call struct {
	Method string         `json:"method"`
	Params map[string]any `json:"params"`
	File   *state.File    `json:"file,omitempty"`
}

// Response is the Bot API's answer to a Call.
type Response struct {
	OK          bool            `json:"ok"`
	Result      json.RawMessage `json:"result"`
	Code        int             `json:"error_code"`
	Description string          `json:"description"`
	Parameters  struct {
		RetryAfter int   `json:"retry_after"`
		MigrateTo  int64 `json:"migrate_to_chat_id"`
	} `json:"parameters"`
}

// Carrier takes a Call to Telegram. Its error says that no Response came back.
type Carrier func(context.Context, Call) (Response, error)

// Bot sends to one chat, and knows how that chat is doing.
type Bot struct {
	route, tokenFix string
	chat            state.Address
	carry           Carrier

	mu sync.Mutex
	me user
	// moved is the chat's id since it became a supergroup, or 0.
	moved int64
	// sound says that the chat was probed, and that no send has found the link down since.
	sound bool
	deaf  bool
}

// NewBot makes a Bot for a route. tokenFix says how to mend a token that Telegram refuses.
func NewBot(route, tokenFix string, chat state.Address, carry Carrier) *Bot {
	return &Bot{route: route, tokenFix: tokenFix, chat: chat, carry: carry}
}

// Chat is the chat's id as Telegram now knows it.
func (b *Bot) Chat() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.moved != 0 {
		return b.moved
	}
	return b.chat.Chat
}

func (b *Bot) follow(to int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.moved = to
}

// call gives up within 15 s, plus the time that a file takes on a slow line.
func (b *Bot) call(ctx context.Context, call Call) (Response, error) {
	limit := 14 * time.Second
	if call.File != nil {
		limit += time.Duration(len(call.File.Data)/50_000) * time.Second
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	ours := call.Params["chat_id"] == b.chat.Chat
	if ours {
		call.Params["chat_id"] = b.Chat()
	}
	response, err := b.carry(ctx, call)
	if to := response.Parameters.MigrateTo; err == nil && ours && to != 0 {
		b.follow(to)
		call.Params["chat_id"] = to
		return b.carry(ctx, call)
	}
	return response, err
}

func (b *Bot) ask(ctx context.Context, method string, params map[string]any, result any) error {
	response, err := b.call(ctx, Call{Method: method, Params: params})
	if err != nil {
		return err
	}
	return b.read(method, response, result)
}

func (b *Bot) read(method string, response Response, result any) error {
	if !response.OK {
		return b.refusal(method, response)
	}
	if err := json.Unmarshal(response.Result, result); err != nil {
		return &state.Fault{Route: b.route, Cause: fmt.Sprintf("Telegram's answer to %s could not be read: %v", method, err)}
	}
	return nil
}

// Localize gives an inbound the address that the settings use and its text
// without the bot's name. It returns false for a command to another bot.
func (b *Bot) Localize(in *state.Inbound) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	in.Route = b.route
	if b.moved != 0 && in.From.Chat == b.moved {
		in.From.Chat = b.chat.Chat
	}
	if in.From.Topic <= generalTopic {
		in.From.Topic = 0
		if in.From.Chat == b.chat.Chat && b.chat.Topic == generalTopic {
			in.From.Topic = generalTopic
		}
	}
	in.Data = strings.TrimPrefix(in.Data, namespace)
	in.Anonymous = in.Anonymous || isPlaceholder(in.User)
	if in.Kind != state.Typed {
		return true
	}
	var ours bool
	in.Text, ours = withoutName(in.Text, b.me.Username)
	return ours
}

// isPlaceholder knows the users that Telegram names as the sender for
// anonymous admins, for channels and for a linked channel's posts.
func isPlaceholder(user int64) bool {
	return user == 1087968824 || user == 136817688 || user == 777000
}

// withoutName drops "@name " from the start of a text and "@name" from a
// command. While the name is unknown, any bot's is taken for it.
func withoutName(text, name string) (_ string, ours bool) {
	isBot := func(word string) bool { return strings.HasSuffix(strings.ToLower(word), "bot") }
	isOurs := func(word string) bool {
		return strings.EqualFold(word, name) && name != "" || name == "" && isBot(word)
	}
	if after, ok := strings.CutPrefix(text, "@"); ok {
		if word, rest := cutName(after); isOurs(word) {
			text = strings.TrimLeft(rest, " \n\u3000,:，：")
		}
	}
	if after, ok := strings.CutPrefix(text, "/"); ok {
		command, rest := cutName(after)
		if after, ok = strings.CutPrefix(rest, "@"); ok {
			word, rest := cutName(after)
			if isOurs(word) {
				return "/" + command + rest, true
			}
			return text, !isBot(word)
		}
	}
	return text, true
}

func cutName(text string) (name, rest string) {
	rest = strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
	return text[:len(text)-len(rest)], rest
}
