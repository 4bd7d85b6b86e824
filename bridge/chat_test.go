package bridge_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/speech"
	"kirohook/bridge/state"
)

// chat is Telegram, behind a route.
type chat struct {
	posts []*post
	// calls has the time of each message, edit and new topic.
	calls []time.Time
	// lastID numbers the messages, for each machine that shares the chat.
	lastID *atomic.Int64
	// here is where the person writes.
	here state.Address
	// overhear, if set, is given all that people send.
	overhear func(state.Inbound)
	topics   []string
	closed   []int64
	// heard is all that people sent, and unconfirmed what the bridge has yet to take.
	heard, unconfirmed []state.Inbound
	toast              string
	down               bool
	// refuse, if set, may fail a message before it has any effect.
	refuse func(state.Message) error
	// hang, if set, chooses messages whose call never returns.
	hang func(state.Message) bool
	// lag is how long the result of a message takes to come back.
	lag time.Duration
	// skew is how far Telegram's clock is ahead of the bridge's.
	skew time.Duration
	// bot is the id that the route gives for its bot, or 0 if it gives none.
	bot int64
	// firstPoll is how long a route that has just started takes to hear anything.
	firstPoll time.Duration
	// hear, if set, is the route's own speech service.
	hear func(context.Context, state.File) (string, error)
	// fetch is how long a file takes to fetch, and fetched counts those that were.
	fetch   time.Duration
	fetched int
}

// post is a message from the bot.
type post struct {
	state.Message
	w  *world
	id int64
	at time.Time
	// first is its plain text when it was sent, with any file's, and text what it is now.
	first, text string
	// offered has every button that it ever had.
	offered []state.Button
	read    bool
	removed bool
	// doubtful says that the bridge may not have learnt that it was sent.
	doubtful bool
}

type route struct{ *life }

func (r route) Send(ctx context.Context, m state.Message) (receipt state.Receipt, err error) {
	c := &r.w.chat
	var made *post
	var hangs bool
	var lag time.Duration
	err = r.call(ctx, func() error {
		if hangs = c.hang != nil && c.hang(m); hangs {
			return context.Canceled
		} else if c.down {
			return &state.Fault{Trouble: state.LinkDown, Route: "telegram", Cause: "No connection", Fix: "Check the network"}
		} else if c.refuse != nil {
			if err := c.refuse(m); err != nil {
				return err
			}
		}
		receipt, made = r.w.accept(m)
		lag = c.lag
		return nil
	})
	time.Sleep(lag)
	if hangs {
		<-ctx.Done()
	}
	if err != nil && made != nil {
		r.w.mu.Lock()
		defer r.w.mu.Unlock()
		made.doubtful = true
	}
	return receipt, err
}

func (w *world) accept(m state.Message) (state.Receipt, *post) {
	c := &w.chat
	c.calls = append(c.calls, w.now())
	if slices.Contains(c.closed, m.To.Topic) {
		m.To.Topic = 0
	}
	receipt := state.Receipt{Route: "telegram", Result: "200 OK", Topic: m.To.Topic, Message: m.Edit, Bot: c.bot, Date: w.now().Truncate(time.Second)}
	if m.NewTopic != "" {
		c.topics = append(c.topics, m.NewTopic)
		receipt.Topic = int64(1000 + len(c.topics))
		return receipt, nil
	}
	text := markup.Plain(m.HTML)
	if markup.Len(m.HTML) > 4096 {
		w.t.Errorf("Telegram would refuse a message of %d units", markup.Len(m.HTML))
	}
	if m.Edit != 0 {
		i := slices.IndexFunc(c.posts, func(p *post) bool { return p.id == m.Edit })
		if i < 0 {
			w.t.Errorf("message %d is not the bot's to edit into %q", m.Edit, text)
			return receipt, nil
		}
		p := c.posts[i]
		p.removed = p.removed || m.Remove
		p.text, p.Buttons, p.offered = text, m.Buttons, append(p.offered, slices.Concat(m.Buttons...)...)
		return receipt, nil
	}
	if m.File != nil {
		text += "\n" + string(m.File.Data)
	}
	receipt.Message = c.lastID.Add(1)
	p := &post{Message: m, w: w, id: receipt.Message, at: w.now(), first: text, text: text, offered: slices.Concat(m.Buttons...)}
	c.posts = append(c.posts, p)
	return receipt, p
}

func (r route) Listen(ctx context.Context, inbox state.Inbox) {
	c := &r.w.chat
	r.w.mu.Lock()
	firstPoll := c.firstPoll
	r.w.mu.Unlock()
	time.Sleep(firstPoll)
	for ctx.Err() == nil {
		r.w.mu.Lock()
		down, waiting, bot := c.down, c.unconfirmed, c.bot
		r.w.mu.Unlock()
		if bot != 0 && !down && inbox.(interface{ Identify(int64) error }).Identify(bot) != nil {
			down = true
		}
		inbox.Report(state.Link{Name: "telegram", Health: map[bool]state.Health{true: state.Down, false: state.Up}[down]})
		var again <-chan time.Time
		if !down && len(waiting) > 0 {
			toast, err := inbox.Receive(r.fetch(inbox, waiting[0]))
			if err == nil && r.call(ctx, func() error { c.unconfirmed, c.toast = c.unconfirmed[1:], toast; return nil }) == nil {
				continue
			}
			again = time.After(time.Second)
		}
		select {
		case <-r.mail:
		case <-again:
		case <-ctx.Done():
		}
	}
}

// fetch leaves a message's files off unless the bridge wants them.
func (r route) fetch(inbox state.Inbox, in state.Inbound) state.Inbound {
	if len(in.Files) == 0 || !inbox.(interface{ Fetching(state.Inbound) bool }).Fetching(in) {
		in.Files = nil
		return in
	}
	r.w.mu.Lock()
	r.w.chat.fetched++
	takes := r.w.chat.fetch
	r.w.mu.Unlock()
	time.Sleep(takes)
	return in
}

func (r route) Transcribe(ctx context.Context, recording state.File) (string, error) {
	r.w.mu.Lock()
	hear := r.w.chat.hear
	r.w.mu.Unlock()
	if hear == nil {
		return "", speech.ErrNoService
	}
	return hear(ctx, recording)
}

// now is the time by Telegram's clock.
func (w *world) now() time.Time { return time.Now().Add(w.chat.skew) }

func (w *world) ring() {
	select {
	case w.mail <- struct{}{}:
	default:
	}
}

func (w *world) outage(down bool) { w.do(func() { w.chat.down = down; w.ring() }) }

func (w *world) refuse(how func(state.Message) error) { w.do(func() { w.chat.refuse = how }) }

// manner changes who sends something, or how.
type manner func(*state.Inbound)

func byStranger(in *state.Inbound)  { in.User, in.Name = stranger, "Mallory" }
func byColleague(in *state.Inbound) { in.User, in.Name = colleague, "Wei" }
func edited(in *state.Inbound)      { in.Edited = true }
func forwarded(in *state.Inbound)   { in.Forwarded = true }
func anonymous(in *state.Inbound)   { in.Anonymous = true }
func elsewhere(in *state.Inbound)   { in.From.Chat = group - 1 }
func inTopic(topic int64) manner    { return func(in *state.Inbound) { in.From.Topic = topic } }

// say is a message from the owner.
func (w *world) say(text string, manners ...manner) (in state.Inbound) {
	w.do(func() {
		in = state.Inbound{
			Key: fmt.Sprint("update-", len(w.chat.heard)), Kind: state.Typed, Route: "telegram", From: w.chat.here,
			User: owner, Name: "Lin", Sent: w.now().Truncate(time.Second), Message: w.chat.lastID.Add(1), Text: text,
		}
		for _, change := range manners {
			change(&in)
		}
		w.chat.heard = append(w.chat.heard, in)
	})
	if w.redeliver(in); w.chat.overhear != nil {
		w.chat.overhear(in)
	}
	return in
}

func (w *world) redeliver(in state.Inbound) {
	w.do(func() { w.chat.unconfirmed = append(w.chat.unconfirmed, in); w.ring() })
}

func (p *post) reply(text string, manners ...manner) {
	p.w.say(text, append(manners, func(in *state.Inbound) { in.ReplyTo, in.From.Topic = p.id, p.To.Topic })...)
}

// press presses a button that the message has or, as on a phone that is behind, once had.
func (p *post) press(label string, manners ...manner) {
	p.w.t.Helper()
	for _, button := range slices.Backward(p.offered) {
		if strings.Contains(button.Label, label) {
			p.pressButton(button, manners...)
			return
		}
	}
	p.w.fail("message %d has no button %q among %v", p.id, label, p.offered)
}

func (p *post) pressButton(button state.Button, manners ...manner) {
	p.w.say("", append(manners, func(in *state.Inbound) {
		in.Kind, in.Data, in.Message, in.From.Topic, in.Sent = state.Pressed, button.Data, p.id, p.To.Topic, time.Time{}
	})...)
}
