package bridge

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// received marks what has been handled, for longer than any route keeps it.
var received = store.Note[bool]{Name: "received", Life: 30 * 24 * time.Hour}

// inbox is the bridge, as a route sees it.
type inbox struct{ *Bridge }

func (i inbox) Report(link state.Link) {
	_ = i.change(func(c change) { c.routeReported(link) }) // The outbox retries by itself, should the flush fail.
}

// Receive stores and handles something in one transaction, so it is handled once.
func (i inbox) Receive(in state.Inbound) (string, error) {
	if in.ReplyTo != 0 {
		i.awaitReceipt(in)
	}
	return decide(i.Bridge, func(c change) (string, error) {
		if !c.meantForUs(in) {
			return "", nil
		}
		if handled, _ := received.Get(c.Tx, in.Key); handled {
			return "", nil
		}
		if in.Sent.IsZero() {
			in.Sent = c.Now
		}
		toast, ignored := c.receive(in)
		received.Put(c.Tx, true, in.Key)
		c.record(in, ignored)
		return toast, nil
	})
}

// awaitReceipt waits a moment if a reply may have overtaken the result of the
// call that sent its message, without which it would go to the wrong session.
func (i inbox) awaitReceipt(in state.Inbound) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	i.awaitWork(ctx, func(c change) bool {
		_, known := subjectOf.Get(c.Tx, in.From.Chat, in.ReplyTo)
		return known || c.outbox == nil || !c.outbox.Sending()
	})
}

func (c change) meantForUs(in state.Inbound) bool {
	if in.Kind == state.Noticed || in.Kind == state.Gateway {
		return true
	}
	if _, ok := pairCode(in); ok && c.pairing != nil {
		return true
	}
	ours := c.settings.Chat
	if in.From.Chat != ours.Chat || !c.hasChat() {
		return false
	}
	if ours.Topic == 0 || in.From.Topic == ours.Topic {
		return true
	}
	// Our messages also land in projects' topics, and in the main chat when ours is closed.
	_, underOurs := subjectOf.Get(c.Tx, ours.Chat, in.ReplyTo)
	return in.Kind == state.Pressed || underOurs || outbox.Directory(c.Tx, in.From) != ""
}

// receive returns a pressed button's toast, and why the thing was ignored, if it was.
func (c change) receive(in state.Inbound) (toast, ignored string) {
	switch in.Kind {
	case state.Gateway:
		if in.Text == "startup" {
			c.flush()
		}
		return "", ""
	case state.Noticed:
		return "", c.gatewayNotice(in.Text)
	}
	if code, ok := pairCode(in); ok && c.pairing != nil {
		return "", c.guess(in, code)
	}
	if in.Anonymous || !slices.Contains(c.settings.AllowedUsers, in.User) {
		if _, isAnswer := message.ReadAnswer(in.Text); isAnswer && in.Anonymous {
			c.say(posted(in), words.NotOwn)
		}
		return words.NotAllowed.Label(c.settings.Lang), "not from an allowed user"
	}
	switch in.Kind {
	case state.Pressed:
		return c.pressed(in).Label(c.settings.Lang), ""
	case state.Voice:
		c.say(posted(in), words.NoVoice)
	case state.Reset:
		c.addTask(c.taskFrom(in, taskNew, ""))
	case state.Typed:
		return "", c.typed(in)
	}
	return "", ""
}

func (c change) typed(in state.Inbound) (ignored string) {
	on, _ := subjectOf.Get(c.Tx, in.From.Chat, in.ReplyTo)
	answer, isAnswer := c.asAnswer(in, on)
	command, args, isCommand := message.ReadCommand(in.Text)
	switch {
	case (in.Edited || in.Forwarded) && (isAnswer || isCommand):
		c.say(posted(in), words.NotOwn)
		return "an edited or forwarded message answers nothing"
	case in.Edited:
		return "an edit changes no task"
	case in.Problem != "":
		c.say(posted(in), words.NoFile, in.Problem)
		return in.Problem
	case isAnswer:
		c.typedAnswer(in, answer, on)
	case isCommand:
		c.command(in, command, args)
	case strings.TrimSpace(in.Text) == "" && len(in.Files) == 0:
		return "it has no text and no file"
	case !in.Forwarded && len(in.Files) == 0 && c.typedChoice(in, on):
	default:
		c.addPrompt(in)
	}
	return ""
}

// record lists something received among the deliveries.
func (c change) record(in state.Inbound, ignored string) {
	text := cmp.Or(in.Text, in.Data)
	if _, ok := pairCode(in); ok {
		text = "/kiro pair •••"
	} else if press, ok := message.ReadPress(in.Data); ok {
		text = string(press.Verb) + " " + press.ID
	} else if in.Kind == state.Gateway {
		text = "gateway " + text
	}
	for _, file := range in.Files {
		text += " [" + file.Name + "]"
	}
	if in.Name != "" {
		text = in.Name + ": " + text
	}
	c.hide(&text)
	d := state.Delivery{
		In: true, Kind: string(in.Kind), Route: in.Route, State: state.DeliveryDone, Attempts: 1,
		Text: outbox.Headline(text), Created: c.Now, Latency: max(c.Now.Sub(in.Sent), 0),
	}
	if ignored != "" {
		d.State, d.Error = state.DeliveryDropped, ignored
	}
	c.AddDelivery(store.Delivery{Delivery: d}, store.Body{Texts: []string{message.Clip(text, 16<<10)}})
}

// posted is where an inbound message stands in the chat.
func posted(in state.Inbound) store.Posted {
	return store.Posted{Address: in.From, Message: in.Message, At: in.Sent}
}
