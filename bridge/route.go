package bridge

import (
	"context"
	"sync"

	"kirohook/bridge/config"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// routeKey is all that a running route depends on. It is zero when none should run.
type routeKey struct {
	gateway, hookToken, botToken, api, proxy, lang string
	chat                                           state.Address
	topics                                         bool
}

func (c change) routeKey() routeKey {
	// With no chat, listening would confirm, and so lose, what is meant for one.
	if !c.hasChat() && c.pairing == nil {
		return routeKey{}
	}
	s := c.settings
	return routeKey{s.OpenClawURL, s.HookToken, s.TelegramToken, s.TelegramAPI, s.Proxy, s.Lang, s.Chat, s.Topics}
}

var chatUsed = store.Note[bool]{Name: "chat-used"}

// keepRoute runs the route that the settings call for, and replaces it when they change.
func (b *Bridge) keepRoute(ctx context.Context) {
	for ctx.Err() == nil {
		var key routeKey
		var settings config.Settings
		b.inMemory(func(c change) { key, settings = c.routeKey(), c.settings })
		running, stop := context.WithCancel(ctx)
		var workers sync.WaitGroup
		if key != (routeKey{}) {
			chat := b.options.Route(settings)
			workers.Go(func() { chat.Listen(running, inbox{b}) })
			if settings.Chat.Chat != 0 {
				workers.Go(func() { b.runOutbox(running, chat, settings) })
			}
		}
		b.awaitWork(ctx, func(c change) bool { return c.routeKey() != key })
		stop()
		workers.Wait()
		b.inMemory(func(c change) {
			c.outbox = nil
			delete(c.links, linkRoute)
			delete(c.links, linkSending)
			c.Wake()
		})
	}
}

func (b *Bridge) runOutbox(ctx context.Context, chat Chat, settings config.Settings) {
	var repaired string
	box := &outbox.Outbox{
		Store: b.options.Store, Send: chat.Send, To: settings.Chat, Topics: settings.Topics,
		Prepare: func(tx *store.Tx) {
			c := change{tx, b}
			if setAside, _ := tx.Trouble(); setAside != repaired {
				c.ensureCards()
				c.After(func() { repaired = setAside })
			}
			c.gatherReports()
		},
		Delivered: func(tx *store.Tx, d store.Delivery, part state.Message, posted store.Posted) {
			change{tx, b}.delivered(d, part, posted)
		},
		Tried: func(tx *store.Tx, fault *state.Fault) { change{tx, b}.tried(fault) },
	}
	b.insist(ctx, func(c change) {
		if used, _ := chatUsed.Get(c.Tx); !used {
			chatUsed.Put(c.Tx, true)
		}
		c.outbox = box
		c.ensureCards()
		box.Flush(c.Tx)
	})
	box.Run(ctx)
}
