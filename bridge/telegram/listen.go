package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"golang.org/x/sync/errgroup"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
)

const maxToast = 200

// listener is the state of one Listen.
type listener struct {
	*Route
	inbox state.Inbox
	// offset confirms the updates below it.
	offset int64
	// identified is the bot that the inbox has been told of.
	identified int64
	// early holds the presses that were handled ahead of a download.
	early map[int64]bool
	// toasts makes the calls that nothing waits for.
	toasts errgroup.Group
}

// Listen implements bridge.Chat.
func (r *Route) Listen(ctx context.Context, inbox state.Inbox) {
	l := &listener{Route: r, inbox: inbox, early: map[int64]bool{}}
	l.toasts.SetLimit(16)
	defer r.client.CloseIdle()
	defer func() { _ = l.toasts.Wait() }()
	KeepPolling(ctx, routeName, inbox, r.options.Log, l.round)
}

func (l *listener) round(ctx context.Context, hold time.Duration) (state.Link, error) {
	started := time.Now()
	updates, err := l.poll(ctx, hold)
	if err != nil {
		return state.Link{}, err
	}
	// The offset has done its work. Kept, it could hide the lower ids that may follow a quiet week.
	l.offset = 0
	// This also learns the bot's name and the chat's new id, which the updates need.
	link := l.bot.Health(ctx)
	if id := cmp.Or(idInToken(l.options.Token), l.bot.ID()); id != l.identified {
		if err := Identify(l.inbox, id); err != nil {
			return link, err
		}
		l.identified = id
		l.toasts.Go(func() error { l.setMenu(ctx); return nil })
	}
	for _, u := range updates {
		if err := l.handle(ctx, u); err != nil {
			return link, err
		}
		l.offset = u.ID + 1
		delete(l.early, u.ID)
	}
	if len(updates) == 0 && hold > 0 {
		// A server that does not hold polls must not be asked in a tight loop.
		wait.For(ctx, 100*time.Millisecond-time.Since(started))
	}
	if l.bot.Chat() != l.options.Chat.Chat && link.Health == state.Up {
		link = l.bot.moveLink(routeName)
	}
	return link, nil
}

func (l *listener) poll(ctx context.Context, hold time.Duration) ([]update, error) {
	ctx, cancel := context.WithTimeout(ctx, hold+Grace)
	defer cancel()
	response, err := l.carry(ctx, Call{Method: "getUpdates", Params: map[string]any{
		"offset": l.offset, "timeout": int(hold.Seconds()),
		"allowed_updates": []string{"message", "edited_message", "callback_query"},
	}})
	if err != nil {
		return nil, err
	}
	var raws []json.RawMessage
	if err := l.bot.read("getUpdates", response, &raws); err != nil {
		return nil, err
	}
	updates := make([]update, len(raws))
	for i, raw := range raws {
		if updates[i], err = readUpdate(raw); err != nil {
			l.options.Log.Warn("skipped a malformed Telegram update", "error", err)
		}
	}
	return updates, nil
}

func (l *listener) handle(ctx context.Context, u update) error {
	if m, ours := u.Message, l.options.Chat.Chat; m != nil && ours != 0 {
		if m.MigrateTo != 0 && m.Chat.ID == ours {
			l.bot.follow(m.MigrateTo)
		} else if m.MigrateFrom == ours {
			l.bot.follow(m.Chat.ID)
		}
	}
	in, file := u.inbound()
	if in.Kind == "" || l.early[u.ID] || !l.bot.Localize(&in) {
		return nil
	}
	if in.From.Chat == l.options.Chat.Chat && !in.Edited && u.Message != nil {
		l.attach(ctx, &in, file, u.Message.quotedFile())
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	toast, err := l.inbox.Receive(in)
	if err != nil {
		return NotStored(err)
	}
	if u.Press != nil {
		l.toasts.Go(func() error { l.showToast(ctx, u.Press.ID, toast); return nil })
	}
	return nil
}

func (l *listener) showToast(ctx context.Context, press, toast string) {
	if text := []rune(toast); len(text) > maxToast {
		toast = string(text[:maxToast-1]) + "…"
	}
	if err := l.bot.ask(ctx, "answerCallbackQuery", map[string]any{"callback_query_id": press, "text": toast}, new(bool)); err != nil {
		l.options.Log.Info("a press was handled but its toast was not shown", "error", err)
	}
}
