package bridge

import (
	"context"
	"errors"
	"time"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// confirmWithin is how long OpenCode has to confirm an answer that it took.
const confirmWithin = 3 * time.Second

// handOverAnswers gives an OpenCode the stored answers to its requests, in the
// order that they were given, and has each checked if no confirmation follows.
func (b *Bridge) handOverAnswers(ctx context.Context, conn *connection) {
	for {
		var r store.Request
		if !b.awaitWork(ctx, func(c change) (found bool) { r, found = c.nextAnswer(conn); return found }) {
			return
		}
		b.handOver(ctx, conn, r)
		b.inMemory(func(c change) {
			if _, open := c.Requests.Get(r.ID); open {
				conn.handed[r.ID] = c.Now
			}
		})
		time.AfterFunc(confirmWithin, func() {
			b.inMemory(func(change) {
				if _, unconfirmed := conn.handed[r.ID]; unconfirmed {
					conn.listSoon()
				}
			})
		})
	}
}

// handOver tries only a few times, since other answers wait. The listing that
// follows shows whether the answer counted.
func (b *Bridge) handOver(ctx context.Context, conn *connection, r store.Request) {
	for tries := 0; tries < 3 && ctx.Err() == nil; tries++ {
		call, cancel := context.WithTimeout(ctx, callTimeout)
		err := conn.Reply(call, r.Request, *r.Answer)
		cancel()
		if err == nil || errors.Is(err, state.ErrNotFound) || errors.Is(err, state.ErrRefused) {
			return
		}
		b.options.Log.Warn("an answer did not reach OpenCode", "request", r.ID, "error", err)
		wait.For(ctx, time.Second)
	}
}

func (c change) nextAnswer(conn *connection) (next store.Request, found bool) {
	if c.ready(conn.id) != conn {
		return next, false
	}
	for _, r := range c.Requests.Where(func(r store.Request) bool { return r.Answer != nil && r.Agent == conn.id }) {
		_, handed := conn.handed[r.ID]
		if !handed && !c.hasAlarm(alarmVanish, r.ID) && !r.Doubted && (!found || r.Answer.At.Before(next.Answer.At)) {
			next, found = r, true
		}
	}
	if found && !next.Handed {
		next.Handed = true
		c.Requests.Put(next.ID, next)
	}
	return next, found
}

// noEffect opens a request again whose answer OpenCode took and did nothing with.
func (c change) noEffect(conn *connection, r store.Request) {
	if r.Answer.Place == state.InChat {
		c.tellOf(r, words.NoEffect.HTML(c.settings.Lang, words.Safe(message.Entry(r.Request))), false)
	}
	r.Answer, r.Handed, r.Typed, r.NoEffect = nil, false, store.Posted{}, true
	c.Requests.Put(r.ID, r)
	c.After(func() { delete(conn.handed, r.ID) })
}
