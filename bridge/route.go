package bridge

import (
	"context"
	"strings"
	"sync"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/inbox"
	"kirohook/bridge/internal/links"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// pairingLife is how long a pairing code is good for.
const pairingLife = 10 * time.Minute

// routeKey is all that a running route depends on. It is zero when none should run.
type routeKey struct {
	gateway, hookToken, botToken, api, proxy, lang string
	chat                                           state.Address
	topics                                         bool
}

func wantedRoute(tx *change.Tx) routeKey {
	// With no chat, listening would confirm, and so lose, what is meant for one.
	if s := tx.Settings; tx.HasChat() || inbox.Pairing(tx) {
		return routeKey{s.OpenClawURL, s.HookToken, s.TelegramToken, s.TelegramAPI, s.Proxy, s.Lang, s.Chat, s.Topics}
	}
	return routeKey{}
}

// outboxes has the running route's outbox, if there is one, under the empty key.
var outboxes change.Memory[string, *outbox.Outbox]

// flush ends the outbox's waits for a retry.
func flush(tx *change.Tx) {
	if box := outboxes.Get(tx, ""); box != nil {
		box.Flush(tx.Tx)
	}
}

// keepRoute runs the route that the settings call for, and replaces it when they change.
func (b *Bridge) keepRoute(ctx context.Context) {
	var key routeKey
	var settings config.Settings
	for b.await(ctx, func(tx *change.Tx) bool {
		if key, settings = wantedRoute(tx), tx.Settings; key != (routeKey{}) {
			chat.StartRoute(tx)
		}
		return key != routeKey{}
	}) {
		running, stop := context.WithCancel(ctx)
		route := b.options.Route(settings)
		var workers sync.WaitGroup
		workers.Go(func() { route.Listen(running, receiver{b}) })
		if settings.Chat.Chat != 0 {
			workers.Go(func() { b.runOutbox(running, route, settings) })
			workers.Go(func() { b.hearVoices(running, route) })
		}
		b.await(ctx, func(tx *change.Tx) bool { return wantedRoute(tx) != key })
		stop()
		workers.Wait()
		b.inMemory(func(tx *change.Tx) {
			outboxes.Delete(tx, "")
			links.Known.Delete(tx, links.Listening)
			links.Known.Delete(tx, links.Sending)
		})
	}
}

func (b *Bridge) runOutbox(ctx context.Context, route Chat, settings config.Settings) {
	var repaired string
	courier := chat.Courier{Route: route.Send, Lang: settings.Lang, Tokens: func() (tokens *strings.Replacer) {
		b.inMemory(func(tx *change.Tx) { tokens = tx.Tokens() })
		return tokens
	}}
	box := &outbox.Outbox{
		Store: b.options.Store, Send: courier.Send, To: settings.Chat, Topics: settings.Topics,
		Prepare: func(stored *store.Tx) {
			// The queue is lost with a database that was damaged and set aside.
			if setAside, _ := stored.Trouble(); setAside != repaired {
				b.shared.Run(stored, chat.EnsureCards)
				stored.After(func() { repaired = setAside })
			}
			b.shared.Run(stored, chat.Prepare)
		},
		Delivered: func(stored *store.Tx, d store.Delivery, part state.Message, posted store.Posted) {
			b.shared.Run(stored, func(tx *change.Tx) { chat.Delivered(tx, d, part, posted) })
		},
		Lang: message.Lang(settings.Lang),
		Failed: func(stored *store.Tx, d store.Delivery, part state.Message, fault *state.Fault) {
			b.shared.Run(stored, func(tx *change.Tx) { chat.Failed(tx, d, part, fault) })
		},
		Tried: func(stored *store.Tx, fault *state.Fault) {
			b.shared.Run(stored, func(tx *change.Tx) { links.Tried(tx, fault) })
		},
	}
	b.updateWithRetry(ctx, func(tx *change.Tx) {
		links.ChatUsed.Put(tx.Tx, true)
		outboxes.Put(tx, "", box)
		chat.EnsureCards(tx)
		flush(tx)
	})
	// A gateway names its bot in its first poll, which ends in a report. An edit
	// sent before that could change another bot's message of the same id.
	b.awaitFor(ctx, 5*time.Second, func(tx *change.Tx) bool {
		return !chat.BotIsGateways(tx) || links.Known.Get(tx, links.Listening).Health != ""
	})
	box.Run(ctx)
}

// receiver is the bridge, as a listening route sees it.
type receiver struct{ b *Bridge }

// Receive stores and handles something in one change, so that it is handled once.
func (r receiver) Receive(in state.Inbound) (string, error) {
	// A reply may overtake the result of the call that sent its message, and would then go to the wrong session.
	r.b.awaitFor(context.Background(), 2*time.Second, func(tx *change.Tx) bool {
		_, known := chat.SubjectOf(tx, in)
		box := outboxes.Get(tx, "")
		return in.ReplyTo == 0 || known || !inbox.Allowed(tx, in) || box == nil || !box.Sending()
	})
	if r.b.mayNameProject(in) {
		r.b.readProjects()
	}
	return update(r.b, func(tx *change.Tx) (string, error) {
		if in.Kind == state.Gateway && in.Text == "startup" {
			flush(tx)
		}
		return inbox.Receive(tx, in), nil
	})
}

// Fetching is how a route asks whether a message's file is wanted. If the change fails, it is.
func (r receiver) Fetching(in state.Inbound) bool {
	wanted, err := update(r.b, func(tx *change.Tx) (bool, error) { return inbox.Fetching(tx, in), nil })
	return wanted || err != nil
}

// Identify is how a route names its bot, before it hands over what that bot received.
func (r receiver) Identify(bot int64) error {
	_, err := update(r.b, func(tx *change.Tx) (any, error) {
		if chat.UseBot(tx, bot) {
			chat.EnsureCards(tx)
		}
		return nil, nil
	})
	return err
}

// Report takes the route's health. The outbox retries by itself, should the second change fail.
func (r receiver) Report(link state.Link) {
	var was state.Link
	r.b.inMemory(func(tx *change.Tx) { was = links.Known.Get(tx, links.Listening); links.Set(tx, links.Listening, link) })
	if was.Health == state.Down && link.Health != state.Down {
		_, _ = update(r.b, func(tx *change.Tx) (any, error) { flush(tx); return nil, nil })
	}
}

// Pair waits for someone to send "/kiro pair CODE" in any chat. It changes no setting.
func (b *Bridge) Pair(ctx context.Context, code string) (state.Pairing, error) {
	if _, err := update(b, func(tx *change.Tx) (any, error) { return nil, inbox.BeginPairing(tx, code) }); err != nil {
		return state.Pairing{}, err
	}
	b.awaitFor(ctx, pairingLife, func(tx *change.Tx) bool { return inbox.PairingOver(tx, code) })
	paired, err := update(b, func(tx *change.Tx) (state.Pairing, error) { return inbox.EndPairing(tx, code) })
	if err == nil && b.options.Paired != nil {
		err = b.options.Paired(paired.From)
	}
	return paired, err
}
