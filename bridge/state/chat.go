package state

import "time"

// Address is a Telegram chat, and a topic in it or 0.
type Address struct {
	Chat  int64 `json:"chat"`
	Topic int64 `json:"topic,omitempty"`
}

// MaxText is the most UTF-16 units of visible text in one message. OpenClaw
// splits at 4,000, and a route may add a line.
const MaxText = 3800

// Message is one call to a chat: a new message, a file, an edit or a new topic.
type Message struct {
	// HTML is in Telegram's subset. With a File it is the caption.
	HTML    string     `json:"html"`
	Buttons [][]Button `json:"buttons,omitempty"`
	// OneWay replaces HTML on a route that carries no answers back.
	OneWay string `json:"one_way,omitempty"`
	File   *File  `json:"file,omitempty"`
	Silent bool   `json:"silent,omitempty"`
	// ReplyTo is the message that this answers. It is sent even if that is gone.
	ReplyTo int64 `json:"reply_to,omitempty"`
	// Edit is the message whose text and buttons this replaces.
	Edit int64 `json:"edit,omitempty"`
	// Remove has the message that Edit names deleted. Where that cannot be done, it is edited.
	Remove bool `json:"remove,omitempty"`
	// Photo has File shown as a picture. Where that cannot be done, it goes as a document.
	Photo bool `json:"photo,omitempty"`
	// Fetch names a file to send, and Offer those to give a button each. The
	// bridge turns them into File and Buttons before a route sees the message.
	Fetch *ProjectFiles `json:"fetch,omitempty"`
	Offer *ProjectFiles `json:"offer,omitempty"`

	// The outbox fills in the rest.

	To Address `json:"-"`
	// Key is the same on each try of this message.
	Key string `json:"-"`
	// NewTopic asks for a forum topic of this name, and for nothing else.
	NewTopic string `json:"-"`
}

// Button is an inline button. Data is at most 56 bytes, so that a route can
// put a namespace before it.
type Button struct {
	Label string `json:"label"`
	Data  string `json:"data"`
	// Style is Approving, Refusing or empty.
	Style string `json:"style,omitempty"`
}

// The styles of a button, which Telegram draws in green and in red.
const (
	Approving = "success"
	Refusing  = "danger"
)

// File is an attachment, in either direction.
type File struct {
	Name string `json:"name"`
	MIME string `json:"mime,omitempty"`
	Data []byte `json:"data,omitempty"`
	// Spooled names the bytes of a file from the chat, which the bridge keeps on the
	// disk and not in Data. Size is their count, and Path is where an Agent reads them.
	Spooled string `json:"spooled,omitempty"`
	Size    int64  `json:"size,omitempty"`
	Path    string `json:"-"`
}

// Len is the file's size, wherever its bytes are.
func (f File) Len() int { return len(f.Data) + int(f.Size) }

// Receipt is a route's word that a message was delivered.
type Receipt struct {
	// Route is the name of the route that it took.
	Route string
	// Message is its id in the chat: 0 on a route that cannot edit it later.
	Message int64
	// Bot is the id of the bot that posted it, or 0 if that is not known. Two
	// bots may give the same Message id to different messages.
	Bot int64
	// Topic is the topic that it went to, or that was made. It is 0 if the
	// message fell back to the main chat.
	Topic int64
	// Date is when Telegram says that it was posted, if it says.
	Date time.Time
	// Result is the HTTP result in a few words, such as "200 OK".
	Result string
}

// Trouble says how far a Fault reaches.
type Trouble int

// The kinds of trouble.
const (
	// Passing trouble may not happen again: a 5xx, a time-out.
	Passing Trouble = iota
	// LinkDown stops every message until something changes: no connection, a
	// wrong token, an unknown chat, a 429.
	LinkDown
	// Refused means that this message will never be taken.
	Refused
	// Unsupported means that the route has no such call, as a webhook has no edit.
	Unsupported
)

// Fault is a route's error. It holds no token.
type Fault struct {
	Trouble    Trouble
	Route      string
	Cause, Fix string
	// Result is the HTTP result, if there was one.
	Result string
	// After is how long the other side asked us to wait.
	After time.Duration
	// Problem is Cause and Fix in every language. It may be zero.
	Problem Problem
}

func (f *Fault) Error() string {
	if f.Fix == "" {
		return f.Cause
	}
	return f.Cause + ". " + f.Fix
}

// InboundKind names something that a route received.
type InboundKind string

// The kinds of inbound.
const (
	// Typed is a message, with Text or Files or both.
	Typed InboundKind = "message"
	// Pressed is a button press: Data is the button's, Message the one it is under.
	Pressed InboundKind = "press"
	// Voice is a voice or video note, with its recording in Files.
	Voice InboundKind = "voice"
	// Sticker has the sticker's emoji in Text.
	Sticker InboundKind = "sticker"
	// Other is a message that is none of these, such as a location or a poll.
	Other InboundKind = "other"
	// Noticed is a body posted to the gateway's /api/notify, in Text.
	Noticed InboundKind = "notice"
	// Reset is a /new or /reset that the gateway's hook saw.
	Reset InboundKind = "reset"
	// Gateway has "startup", "shutdown" or "restart" in Text.
	Gateway InboundKind = "gateway"
)

// Inbound is one thing that came through a route.
type Inbound struct {
	// Key is the same each time that this very thing is handed over.
	Key   string      `json:"key"`
	Kind  InboundKind `json:"kind"`
	Route string      `json:"route"`
	From  Address     `json:"from"`
	User  int64       `json:"user,omitempty"`
	Name  string      `json:"name,omitempty"`
	// Sent is when the person sent it, rounded down to Telegram's whole seconds.
	Sent    time.Time `json:"sent,omitzero"`
	Message int64     `json:"message,omitempty"`
	// ReplyTo is 0 unless the person replied: a topic's opening message is no reply.
	ReplyTo int64 `json:"reply_to,omitempty"`
	// Text is as typed, less a mention of the bot at its start or on a command.
	Text  string `json:"text,omitempty"`
	Data  string `json:"data,omitempty"`
	Files []File `json:"files,omitempty"`
	// Album is shared by files that were sent together.
	Album string `json:"album,omitempty"`
	// Problem says why an attachment could not be fetched.
	Problem   string `json:"problem,omitempty"`
	Edited    bool   `json:"edited,omitempty"`
	Forwarded bool   `json:"forwarded,omitempty"`
	Anonymous bool   `json:"anonymous,omitempty"`
	// Markdown is Text with its formatting and hidden links, where that is not Text itself.
	Markdown string `json:"markdown,omitempty"`
	Quote    *Quote `json:"quote,omitempty"`
	// Origin names whose words a forward holds.
	Origin string `json:"origin,omitempty"`
	// Unsure says that Forwarded is set only because the route cannot rule it out.
	Unsure bool `json:"unsure,omitempty"`
	// Transcript is the words of a voice note, if the route has them already.
	Transcript string `json:"transcript,omitempty"`
	// Linger is how long the route may take to bring a message that was sent
	// together with this one, as a forward is with the comment before it.
	Linger time.Duration `json:"-"`
}

// Quote is the message that another replies to.
type Quote struct {
	Text string `json:"text,omitempty"`
	File *File  `json:"file,omitempty"`
	// Author names whose words they are. User is that person's id, or 0 for a forward.
	Author string `json:"author,omitempty"`
	User   int64  `json:"user,omitempty"`
	// Part says that Text is only the part that the person picked.
	Part bool `json:"part,omitempty"`
}

// Inbox is the bridge, as a listening route sees it.
type Inbox interface {
	// Receive stores and handles one thing, and returns a short text for a
	// pressed button to show. The route confirms it only if err is nil, and
	// else hands it over again later.
	Receive(Inbound) (toast string, err error)
	// Report gives the route's health, whenever that changes.
	Report(Link)
}

// Health is how a link is doing.
type Health string

// The healths. Limited works, with a catch.
const (
	Up      Health = "up"
	Limited Health = "limited"
	Down    Health = "down"
)

// Link is the health of one connection or part.
type Link struct {
	// Name is a route ("telegram", "openclaw", "webhook") or a part, such as "settings".
	Name   string    `json:"name"`
	Health Health    `json:"health"`
	Cause  string    `json:"cause,omitempty"`
	Fix    string    `json:"fix,omitempty"`
	Since  time.Time `json:"since,omitzero"`
	// Problem is Cause and Fix in every language. An older bridge leaves it zero.
	Problem Problem `json:"problem,omitzero"`
}

// Pairing is who sent the right code, and where.
type Pairing struct {
	From Address `json:"from"`
	User int64   `json:"user"`
	Name string  `json:"name"`
}
