package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"kirohook/bridge/state"
)

const (
	longPoll = 20 * time.Second
	// pollGrace is how long past its time a poll may be silent before its connection counts as dead.
	pollGrace = 10 * time.Second
	// retryPause keeps the return after an outage under 5 s.
	retryPause = 2 * time.Second
	maxToast   = 200
)

// listener is the state of one Listen.
type listener struct {
	*Route
	inbox state.Inbox
	link  state.Link
	// offset confirms the updates below it.
	offset int64
	// early holds the presses that were handled ahead of a download.
	early  map[int64]bool
	toasts errgroup.Group
}

// Listen implements bridge.Chat.
func (r *Route) Listen(ctx context.Context, inbox state.Inbox) {
	l := &listener{Route: r, inbox: inbox, early: map[int64]bool{}}
	l.toasts.SetLimit(16)
	defer r.client.CloseIdleConnections()
	defer func() { _ = l.toasts.Wait() }()
	// A first poll that does not wait shows at once whether polling works.
	for wait := time.Duration(0); ; {
		link, err := l.round(ctx, wait)
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			l.report(link)
			if wait = longPoll; link.Health == state.Down {
				wait = retryPause
			}
			continue
		}
		l.report(Down(routeName, err))
		pause := retryPause
		wait = 0
		if fault, ok := errors.AsType[*state.Fault](err); ok {
			pause = max(pause, fault.After)
			if strings.HasPrefix(fault.Result, "409") {
				// Only a poll that waits can be ended by a rival, and so show that it is still there.
				wait = retryPause
			}
		}
		if !sleep(ctx, pause) {
			return
		}
	}
}

func (l *listener) round(ctx context.Context, wait time.Duration) (state.Link, error) {
	started := time.Now()
	updates, err := l.poll(ctx, wait)
	if err != nil {
		return state.Link{}, err
	}
	// The offset has done its work. Kept, it could hide the lower ids that may follow a quiet week.
	l.offset = 0
	// This also learns the bot's name and the chat's new id, which the updates need.
	link := l.bot.Health(ctx)
	for _, u := range updates {
		if err := l.handle(ctx, u); err != nil {
			return link, err
		}
		l.offset = u.ID + 1
		delete(l.early, u.ID)
	}
	if len(updates) == 0 && wait > 0 {
		// A server that does not hold polls must not be asked in a tight loop.
		sleep(ctx, 100*time.Millisecond-time.Since(started))
	}
	if l.bot.Chat() != l.options.Chat.Chat && link.Health == state.Up {
		link = l.bot.moveLink(routeName)
	}
	return link, nil
}

func (l *listener) poll(ctx context.Context, wait time.Duration) ([]update, error) {
	ctx, cancel := context.WithTimeout(ctx, wait+pollGrace)
	defer cancel()
	response, err := l.carry(ctx, Call{Method: "getUpdates", Params: map[string]any{
		"offset": l.offset, "timeout": int(wait.Seconds()),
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
	if file != nil && in.Kind == state.Typed && in.From.Chat == l.options.Chat.Chat && !in.Edited {
		l.attach(ctx, &in, *file)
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

// NotStored describes an error from Inbox.Receive.
func NotStored(err error) *state.Fault {
	return &state.Fault{Cause: "A message from the chat could not be stored, and will be fetched again (" + err.Error() + ")", Fix: "Run `kirohook doctor`"}
}

func (l *listener) showToast(ctx context.Context, press, toast string) {
	if text := []rune(toast); len(text) > maxToast {
		toast = string(text[:maxToast-1]) + "…"
	}
	if err := l.bot.ask(ctx, "answerCallbackQuery", map[string]any{"callback_query_id": press, "text": toast}, new(bool)); err != nil {
		l.options.Log.Info("a press was handled but its toast was not shown", "error", err)
	}
}

func (l *listener) report(link state.Link) {
	if link != l.link {
		l.link = link
		l.options.Log.Info("route changed", "route", link.Name, "health", link.Health, "cause", link.Cause)
		l.inbox.Report(link)
	}
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
