// Package telegram speaks Telegram's Bot API. Route is a bot of one's own. Its
// parts also serve a route through another program's token: Bot sends, Client
// makes the HTTP calls, and KeepPolling listens.
package telegram

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Call is one call of the Bot API. A File goes in the field "photo" for sendPhoto, and else in "document".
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
	// Bot is the id of the bot that made the call. The Carrier adds it if it knows.
	Bot int64 `json:"bot,omitempty"`
}

// Carrier takes a Call to Telegram. Its error says that no Response came back.
type Carrier func(context.Context, Call) (Response, error)

// Bot sends to one chat, and knows how that chat is doing.
type Bot struct {
	route    string
	tokenFix state.Text
	chat     state.Address
	carry    Carrier

	mu sync.Mutex
	me user
	// id is the bot's latest known id. A gateway may be given another token while it runs.
	id int64
	// moved is the chat's id since it became a supergroup, or 0.
	moved int64
	// sound says that the chat was probed, and that no send has found the link down since.
	sound bool
	deaf  bool
}

// NewBot makes a Bot for a route. tokenFix says how to mend a token that Telegram refuses.
func NewBot(route, tokenFix string, chat state.Address, carry Carrier) *Bot {
	return NewTranslatedBot(route, words.Verbatim(tokenFix), chat, carry)
}

// NewTranslatedBot is NewBot with tokenFix in every language.
func NewTranslatedBot(route string, tokenFix state.Text, chat state.Address, carry Carrier) *Bot {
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
		return words.Fault(state.Passing, b.route, words.TelegramGarbled.Text(method, err), state.Text{})
	}
	return nil
}
