package openclaw

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

const (
	// stockPause is how often a gateway with no plugin is asked again. It throttles 20 wrong tokens a minute.
	stockPause = 15 * time.Second
	fileTime   = 2 * time.Minute
	// leaveTime is how long a listener that has ended may take to confirm what it stored.
	leaveTime = time.Second
	// linger is how long OpenClaw may take to pass on a forward, after the comment that was sent with it.
	linger = 2 * time.Second
)

// entry is one thing in the plugin's inbox.
type entry struct {
	state.Inbound
	// Bot is the bot that received it, which may not be the gateway's bot any more.
	// An older plugin leaves it out.
	Bot         int64        `json:"bot"`
	Attachments []attachment `json:"attachments"`
}

// readOlderDoubt is for a gateway that hides forwards. There an older plugin calls every message
// a forward from nobody, but for commands, and it does not know those that work with one tap.
func (e *entry) readOlderDoubt() {
	if e.Forwarded && !e.Unsure && e.Origin == "" {
		tapped := strings.HasPrefix(e.Text, "/kiro_")
		e.Forwarded, e.Unsure = !tapped, !tapped
	}
}

// attachment is a file that the plugin keeps for an entry.
type attachment struct {
	ID, Name, MIME string
	// Quoted says that it belongs to the message that the entry replies to.
	Quoted bool
}

// pollRequest confirms entries, and asks for more.
type pollRequest struct {
	caller
	Confirm []string `json:"confirm"`
	Wait    int64    `json:"wait"`
	// Users are those whose messages count, if the inbox says.
	Users []int64 `json:"users,omitempty"`
	// Pairing asks for the pairing codes of every chat.
	Pairing bool `json:"pairing,omitempty"`
	Leaving bool `json:"leaving,omitempty"`
}

// pairer is an inbox that says when it waits for a pairing code.
type pairer interface {
	Pairing() bool
	AwaitPairing(context.Context) bool
}

// errPairing ends a held poll, so that the next one can say that a pairing has begun.
var errPairing = errors.New("a pairing has begun")

// listener is the state of one Listen.
type listener struct {
	*Route
	inbox state.Inbox
	// stock says that the last poll found no plugin.
	stock bool
	// deaf says that the gateway does not listen to Telegram, though it sends.
	deaf bool
	// stored holds the keys that the next poll confirms.
	stored []string
	// identified is the bot that the inbox was last told of.
	identified int64
}

// Listen implements bridge.Chat.
func (r *Route) Listen(ctx context.Context, inbox state.Inbox) {
	l := &listener{Route: r, inbox: inbox}
	defer r.client.CloseIdle()
	telegram.KeepPolling(ctx, pluginRoute, inbox, r.options.Log, l.round)
	l.leave(ctx)
}

// leave confirms what was stored last, which an older plugin would hand to whichever bridge polls next.
func (l *listener) leave(ctx context.Context) {
	if len(l.stored) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTime)
	defer cancel()
	_, _ = l.post(ctx, "/kirohook/poll", "", pollRequest{caller: l.caller(), Confirm: l.stored, Leaving: true}) // If it fails, they come again.
}

func (l *listener) round(ctx context.Context, hold time.Duration) (state.Link, error) {
	if l.stock {
		select {
		case <-ctx.Done():
		case <-l.found:
		case <-time.After(stockPause):
		}
		hold = 0
	}
	if err := l.ensureID(); err != nil {
		return state.Link{}, err
	}
	link, err := l.poll(ctx, hold)
	if errors.Is(err, errPairing) {
		link, err = l.poll(ctx, 0)
	}
	if l.stock = errors.Is(err, errNoPlugin); l.stock {
		return webhookLink(l.probeWebhook(ctx)), nil
	}
	return link, err
}

// await makes one poll, which it gives up if a pairing begins while it is held.
func (l *listener) await(ctx context.Context, hold time.Duration, answer any) error {
	request := pollRequest{caller: l.caller(), Confirm: l.stored, Wait: hold.Milliseconds()}
	if inbox, ok := l.inbox.(interface{ Users() []int64 }); ok {
		request.Users = inbox.Users()
	}
	var watcher sync.WaitGroup
	defer watcher.Wait()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if inbox, ok := l.inbox.(pairer); ok {
		if request.Pairing = inbox.Pairing(); !request.Pairing && hold > 0 {
			watcher.Go(func() {
				if inbox.AwaitPairing(ctx) {
					cancel(errPairing)
				}
			})
		}
	}
	err := l.ask(ctx, "poll", request, answer)
	if err != nil && errors.Is(context.Cause(ctx), errPairing) {
		return errPairing
	}
	return err
}

func (l *listener) poll(ctx context.Context, hold time.Duration) (state.Link, error) {
	var answer struct {
		standing
		Bot     int64
		Entries []json.RawMessage
	}
	limited, cancel := context.WithTimeout(ctx, hold+telegram.Grace)
	defer cancel()
	if err := l.await(limited, hold, &answer); err != nil {
		return state.Link{}, err
	}
	l.stored = nil
	l.setLabel(answer.Label)
	// This also learns the bot's name and the chat's new id, which the entries need.
	link := l.bot.Health(ctx)
	// An older plugin does not name its bot, so then Telegram's last word on it counts.
	bot := cmp.Or(answer.Bot, l.bot.ID())
	for _, raw := range answer.Entries {
		if err := l.handle(ctx, raw, bot, answer.Hidden); err != nil {
			return state.Link{}, err
		}
	}
	if bot != l.identified {
		if err := l.identify(bot); err != nil {
			return state.Link{}, err
		}
	}
	// Only an empty poll is followed by this call, so that it holds up no burst of messages.
	if len(answer.Entries) == 0 {
		if ready, err := l.readiness(limited); err == nil {
			l.deaf = isDeaf(ready)
		}
	}
	answer.deaf = l.deaf
	for _, other := range l.links(answer.standing) {
		if link.Health == state.Up || link.Health == state.Limited && other.Health == state.Down {
			link = other
		}
	}
	link.Name = pluginRoute
	return link, nil
}

func (l *listener) identify(bot int64) error {
	err := telegram.Identify(l.inbox, bot)
	if err == nil {
		l.identified = bot
	}
	return err
}

// handle hands one entry over. If the entry names no bot, it counts as the present one's.
// hidden says that the gateway does not tell forwards from other messages.
func (l *listener) handle(ctx context.Context, raw json.RawMessage, present int64, hidden bool) error {
	var e entry
	if err := json.Unmarshal(raw, &e); err != nil {
		l.options.Log.Warn("skipped a malformed entry of the gateway's inbox", "error", err)
		// Reading may have stopped before the key, without which the entry would come for ever.
		var keyed struct{ Key string }
		_ = json.Unmarshal(raw, &keyed)
		l.stored = append(l.stored, keyed.Key)
		return nil
	}
	if e.Linger = linger; l.bot.Localize(&e.Inbound) {
		if hidden {
			e.readOlderDoubt()
		}
		// This is repeated for each entry, since a receipt may have named another bot in between.
		if err := l.identify(cmp.Or(e.Bot, present)); err != nil {
			return err
		}
		if err := l.attach(ctx, &e); err != nil {
			return err
		}
		// OpenClaw has answered a press before the plugin sees it, so no toast can be shown.
		if _, err := l.inbox.Receive(e.Inbound); err != nil {
			return telegram.NotStored(err)
		}
	}
	l.stored = append(l.stored, e.Key)
	return nil
}

func (l *listener) attach(ctx context.Context, e *entry) error {
	if len(e.Attachments) == 0 || e.From.Chat != l.options.Chat.Chat || !telegram.Fetching(l.inbox, e.Inbound) {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, fileTime)
	defer cancel()
	for _, attachment := range e.Attachments {
		file, err := l.fetch(limited, attachment.ID)
		file.Name, file.MIME = attachment.Name, attachment.MIME
		fault, _ := errors.AsType[*state.Fault](err)
		switch {
		case err != nil && (fault == nil || fault.Trouble == state.LinkDown):
			return err
		case err != nil:
			e.Problem = fault.Cause
		case file.Len() > telegram.MaxDownload:
			e.Problem = "the file is over 20 MB"
		case attachment.Quoted && e.Quote != nil:
			e.Quote.File = &file
		default:
			e.Files = append(e.Files, file)
		}
	}
	return nil
}

// fetch gives the inbox a file as it arrives. If anything goes wrong it asks
// again in the usual way, which tells each kind of trouble from the others.
func (l *listener) fetch(ctx context.Context, id string) (file state.File, err error) {
	wanted := object{"id": id, "machine": l.caller().Machine}
	body, _ := json.Marshal(wanted) // It holds two strings.
	if request, err := http.NewRequestWithContext(ctx, http.MethodPost, l.options.URL+"/kirohook/file", bytes.NewReader(body)); err == nil {
		request.Header = l.header()
		if kept, reply, err := l.client.Download(request, l.inbox); err == nil && reply.Status == http.StatusOK && protocolOf(reply) == protocol {
			return kept, nil
		}
	}
	err = l.ask(ctx, "file", wanted, &file.Data)
	return file, err
}
