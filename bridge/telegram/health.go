package telegram

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Down is the link that an error leaves.
func Down(name string, err error) state.Link {
	fault, ok := errors.AsType[*state.Fault](err)
	if !ok {
		return words.Link(name, state.Down, words.TextOf(err), state.Text{})
	}
	// A fault from someone else's Carrier may have only its English.
	cause := state.Text{English: fault.Cause, Chinese: fault.Problem.Cause.Chinese}
	fix := state.Text{English: fault.Fix, Chinese: fault.Problem.Fix.Chinese}
	return words.Link(name, state.Down, cause, fix)
}

// Check asks Telegram about the token, the chat and privacy mode, and stops at the first that is down.
func (b *Bot) Check(ctx context.Context) []state.Link {
	if err := b.getMe(ctx); err != nil {
		return []state.Link{Down("bot token", err)}
	}
	links := []state.Link{b.tokenLink()}
	if b.chat.Chat == 0 {
		return links
	}
	if err := b.probe(ctx); err != nil {
		return append(links, Down("chat", err))
	}
	return append(links, b.moveLink("chat"), b.privacyLink("privacy mode"))
}

// tokenLink is the link of a token that works. Its detail is the bot's name, such as "@shop_bot".
func (b *Bot) tokenLink() state.Link {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.me.Username == "" {
		return state.Link{Name: "bot token", Health: state.Up}
	}
	return words.Link("bot token", state.Up, words.Verbatim("@"+b.me.Username), state.Text{})
}

// Health is the route's link as far as Telegram decides it. It calls Telegram
// only at first and after trouble.
func (b *Bot) Health(ctx context.Context) state.Link {
	b.mu.Lock()
	sound := b.sound
	b.mu.Unlock()
	if !sound {
		err := b.getMe(ctx)
		if err == nil && b.chat.Chat != 0 {
			err = b.probe(ctx)
		}
		if err != nil {
			return Down(b.route, err)
		}
		b.mu.Lock()
		b.sound = true
		b.mu.Unlock()
	}
	if link := b.moveLink(b.route); link.Health != state.Up {
		return link
	}
	return b.privacyLink(b.route)
}

func (b *Bot) getMe(ctx context.Context) error {
	response, err := b.call(ctx, Call{Method: "getMe", Params: map[string]any{}})
	if err != nil {
		return err
	}
	var me user
	if err := b.read("getMe", response, &me); err != nil {
		return err
	}
	b.learnID(cmp.Or(response.Bot, me.ID))
	b.mu.Lock()
	defer b.mu.Unlock()
	b.me = me
	return nil
}

func (b *Bot) probe(ctx context.Context) error {
	response, err := b.call(ctx, Call{Method: "getChat", Params: map[string]any{"chat_id": b.chat.Chat}})
	if err != nil {
		return err
	}
	// The token has just passed, so a 404 is a relay that lacks the method, and says nothing of the chat.
	if !response.OK && response.Code != http.StatusNotFound && !response.says("method") {
		return b.refusal("getChat", response)
	}
	b.mu.Lock()
	me := b.me
	b.mu.Unlock()
	var member struct{ Status string }
	if b.chat.Chat < 0 && !me.ReadsAll {
		// An admin reads everything in privacy mode too. With no answer, nothing is claimed.
		_ = b.ask(ctx, "getChatMember", map[string]any{"chat_id": b.chat.Chat, "user_id": me.ID}, &member)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.deaf = member.Status == "member" || member.Status == "restricted"
	return nil
}

func (b *Bot) moveLink(name string) state.Link {
	now := b.Chat()
	if now == b.chat.Chat {
		return state.Link{Name: name, Health: state.Up}
	}
	return words.Link(name, state.Limited, words.ChatMoved.Text(), words.ChatMovedFix.Text(now))
}

func (b *Bot) privacyLink(name string) state.Link {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.deaf {
		return state.Link{Name: name, Health: state.Up}
	}
	return words.Link(name, state.Limited, words.BotPrivacy.Text(), words.BotPrivacyFix.Text())
}
