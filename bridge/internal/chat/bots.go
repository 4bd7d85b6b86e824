package chat

import (
	"strconv"
	"strings"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A message's id means something only to the bot that it was issued to. So each
// stored id has its bot's beside it, or 0 for the first bot, as all do in format 1.
type bots struct {
	First   int64 `json:"first"`
	Present int64 `json:"present"`
	// Own says that the present bot is the person's own, and not a gateway's.
	Own bool `json:"own,omitempty"`
}

// unnamedBot stands for the bot of a gateway that has not said which it is.
const unnamedBot = -1

var botsNote = store.Note[bots]{Name: "bots"}

// StartRoute records the bot that the settings call for, before anything is sent or received.
func StartRoute(tx *change.Tx) {
	b, known := botsNote.Get(tx.Tx)
	id, _, _ := strings.Cut(tx.Settings.TelegramToken, ":")
	if own, err := strconv.ParseInt(id, 10, 64); err == nil {
		b.Present, b.Own = own, true
	} else if b.Own || !known {
		b.Present, b.Own = unnamedBot, false
	}
	if !known {
		b.First = b.Present
	}
	botsNote.Put(tx.Tx, b)
}

// BotIsGateways reports whether the present bot is one that a gateway has named.
// The settings do not show when a gateway is given another bot.
func BotIsGateways(tx *change.Tx) bool {
	b, _ := botsNote.Get(tx.Tx)
	return !b.Own && b.Present != unnamedBot
}

// UseBot records the bot that a route says it is, and reports whether that is news.
func UseBot(tx *change.Tx, id int64) bool {
	b, _ := botsNote.Get(tx.Tx)
	if b.Present == id {
		return false
	}
	if b.Present == unnamedBot && b.First == unnamedBot {
		b.First = id // The gateway has now named the bot that it had all along.
	}
	b.Present = id
	botsNote.Put(tx.Tx, b)
	return true
}

// presentBot is what stands beside an id that is issued now.
func presentBot(tx *change.Tx) int64 {
	if b, _ := botsNote.Get(tx.Tx); b.Present != b.First {
		return b.Present
	}
	return 0
}

// presentChat is where a message goes that replies to nothing.
func presentChat(tx *change.Tx) store.Posted {
	return store.Posted{Address: tx.Settings.Chat, Bot: presentBot(tx)}
}

// PostedOf is where something that was received stands in the chat.
func PostedOf(tx *change.Tx, in state.Inbound) store.Posted {
	return store.Posted{Address: in.From, Message: in.Message, At: in.Sent, Bot: presentBot(tx)}
}

// reachable reports whether a message is in the present chat, and of the present bot.
func reachable(tx *change.Tx, posted store.Posted) bool {
	return posted.Chat == tx.Settings.Chat.Chat && posted.Bot == presentBot(tx)
}

// messageKey names a message of the present bot. A supergroup, whose id is
// below this bound, numbers its messages alike for every bot.
func messageKey(tx *change.Tx, chat, message int64) []any {
	const supergroups = -1_000_000_000_000
	if bot := presentBot(tx); bot != 0 && chat > supergroups {
		return []any{chat, message, bot}
	}
	return []any{chat, message}
}

// byBot has each delivery under the bot that it is tied to, or under "" if any bot may send it.
var byBot = indexed.Index[store.Delivery]{Key: func(d *store.Delivery) (string, bool) {
	if d.To.Chat == 0 && d.Slot != cardSlot(d.Request) {
		return "", true
	}
	return strconv.FormatInt(d.Bot, 10), true
}}

// detachOtherBots makes the outbox treat another bot's messages as it does
// another chat's: it drops an edit of one, and sends a reply to one plain.
func detachOtherBots(tx *change.Tx) {
	if tx.Backlog() == 0 {
		return
	}
	bot := presentBot(tx)
	if tx.BacklogUnder(&byBot, "")+tx.BacklogUnder(&byBot, strconv.FormatInt(bot, 10)) == tx.Backlog() {
		return
	}
	for _, d := range tx.Outbox(func(d store.Delivery) bool { return d.Bot != bot && d.To.Chat != 0 }) {
		d.To = state.Address{}
		tx.PutDelivery(d)
	}
	// A card that has not been begun is the present bot's to send.
	for _, d := range tx.Outbox(func(d store.Delivery) bool { return d.Bot != bot && d.Slot == cardSlot(d.Request) && d.Sent == 0 }) {
		d.Bot = bot
		tx.PutDelivery(d)
	}
	// The person must see a long command whole, in the same chat as its buttons.
	halfSent := func(d store.Delivery) bool { return d.Bot != bot && d.Slot == cardSlot(d.Request) && d.Sent > 0 }
	if len(tx.Outbox(halfSent)) > 0 {
		outbox.Drop(tx.Tx, "another bot sent its first part", halfSent)
		EnsureCards(tx)
	}
}
