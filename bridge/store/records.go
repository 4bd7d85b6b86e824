package store

import (
	"time"

	"kirohook/bridge/state"
)

// Session is a session with the bridge's own notes on it.
type Session struct {
	state.Session
	// Chosen orders root sessions by when the person last chose one or gave it a task.
	Chosen int64 `json:"chosen,omitempty"`
	// NextModel and NextMode were picked in the chat, for the next task.
	NextModel string `json:"next_model,omitempty"`
	NextMode  string `json:"next_mode,omitempty"`
	// Reported says that the running turn has sent its own phase_complete.
	Reported bool `json:"reported,omitempty"`
	// Progress is the running turn's progress message.
	Progress Posted `json:"progress,omitzero"`
	// Paused says that a root session's turn has ended and its work has not:
	// its subagents run, or it is about to be prompted on.
	Paused bool `json:"paused,omitempty"`
	// Halted says that a person has stopped a root session's work, and has not written to it since.
	Halted bool `json:"halted,omitempty"`
	// Limited is the session in a root's work whose long wait for its provider the chat was told of.
	Limited string `json:"limited,omitempty"`
}

// InTurn reports whether the session's own turn runs.
func (s Session) InTurn() bool { return s.Busy() && !s.Paused }

// Posted is a message in the chat.
type Posted struct {
	state.Address
	Message int64     `json:"message"`
	At      time.Time `json:"at,omitzero"`
	// Bot is the bot to which Message was issued, or 0 for the first that this database used.
	Bot int64 `json:"bot,omitempty"`
	// Brief marks, among a request's cards, a reminder or a stub, which does not show all of it.
	Brief bool `json:"brief,omitempty"`
}

// Request is a request with the bridge's own notes on it.
type Request struct {
	state.Request
	// Phase is how far it has come, and Since when it got there.
	Phase string    `json:"phase,omitempty"`
	Since time.Time `json:"since,omitzero"`
	// WhyChinese is Why in the other language.
	WhyChinese string `json:"why_zh,omitempty"`
	// Cards are the messages that hold its buttons, oldest first.
	Cards []Posted `json:"cards,omitempty"`
	// Typed is the message that answered it, if one did.
	Typed Posted `json:"typed,omitzero"`
	// Handed says that Answer may have reached OpenCode.
	Handed bool `json:"handed,omitempty"`
	// Listed says that only a listing has shown it, so its place among the events is unknown.
	Listed bool `json:"listed,omitempty"`
	// Doubted is set only in the history of format 1. Phase has taken its place.
	Doubted bool `json:"doubted,omitempty"`
	// Draft has the chat's choices so far. Step is the question that its card shows.
	Draft [][]string `json:"draft,omitempty"`
	Step  int        `json:"step,omitempty"`
	// Quiet says that no person has been shown it, since a rule may answer it. ShownAt is when that ended.
	Quiet   bool      `json:"quiet,omitempty"`
	ShownAt time.Time `json:"shown,omitzero"`
	// AtDesk says that the person was active in tmux when it came.
	AtDesk bool `json:"-"`
	// Redacted says that a token was taken out of what it would do.
	Redacted bool `json:"redacted,omitempty"`
	// Harmless says that it is known to change nothing.
	Harmless bool `json:"harmless,omitempty"`
	// OwnRisk is the command's rating, where a script behind it has raised Risk.
	OwnRisk string `json:"own_risk,omitempty"`
	// Offer has the rules that "always" would make, and Used the ids of those that answered it.
	Offer []state.Rule `json:"offer,omitempty"`
	Used  []string     `json:"used,omitempty"`
}

// Shown is when the request began to wait for a person.
func (r Request) Shown() time.Time {
	if r.ShownAt.IsZero() {
		return r.Asked
	}
	return r.ShownAt
}

// RiskWhy is the risk's reason in every language.
func (r Request) RiskWhy() state.Text { return state.Text{English: r.Why, Chinese: r.WhyChinese} }

// Switch is a switch with the level that the settings named when it was made.
type Switch struct {
	state.Switch
	Over state.Level `json:"over"`
	// User is who made it in the chat, if that is where it was made.
	User int64 `json:"user,omitempty"`
}

// Task is work that has not reached OpenCode yet.
type Task struct {
	state.Task
	ID   string `json:"id"`
	Seq  int64  `json:"seq"`
	Kind string `json:"kind"`
	// Command is the name of one of OpenCode's slash commands.
	Command string `json:"command,omitempty"`
	Stage   string `json:"stage"`
	Agent   string `json:"agent,omitempty"`
	// From is the message that gave it, with the time of its last part.
	From  Posted `json:"from,omitzero"`
	User  int64  `json:"user,omitempty"`
	Album string `json:"album,omitempty"`
	// Parts are the chat messages that Text was put together from.
	Parts []Part `json:"parts,omitempty"`
	// Tail is the length of its last part.
	Tail int `json:"tail,omitempty"`
	// Wanted is when the person last said that it should run.
	Wanted time.Time `json:"wanted"`
	// Began is set before the first try, and never changed.
	Began time.Time `json:"began,omitzero"`
	// Queued is when it was first promised a place in the queue, and At the time that it is held for.
	Queued time.Time `json:"queued,omitzero"`
	At     time.Time `json:"at,omitzero"`
	// Checked says that OpenCode is known to have its Command.
	Checked bool `json:"checked,omitempty"`
	// Unaddressed says that it named no session and no project.
	Unaddressed bool `json:"unaddressed,omitempty"`
	// Rested says that it was set aside after its last try.
	Rested bool `json:"rested,omitempty"`
	// Told says that the chat knows that it waits.
	Told bool `json:"told,omitempty"`
	// Local says that it came from the keyboard, the command line or an ACP client.
	Local bool `json:"local,omitempty"`
	// Pinned says that its caller named a session, and that no other will do.
	Pinned bool `json:"pinned,omitempty"`
	// Replaces says that it opens a session in place of one that was deleted.
	Replaces bool `json:"replaces,omitempty"`
	// Failures counts the tries in a row that OpenCode failed.
	Failures int `json:"failures,omitempty"`
}

// Trying reports whether the task is being handed over, and so may have reached OpenCode.
func (t Task) Trying() bool { return !t.Began.IsZero() && !t.Rested }

// Part is what one chat message adds to a task.
type Part struct {
	Message int64  `json:"message"`
	Text    string `json:"text,omitempty"`
	Forward bool   `json:"forward,omitempty"`
}

// Control is a chat command that needs an OpenCode but gives it no work: a stop, a diff or a menu.
type Control struct {
	ID   string `json:"id"`
	Seq  int64  `json:"seq"`
	Kind string `json:"kind"`
	// Text is what followed the command.
	Text      string `json:"text"`
	Session   string `json:"session,omitempty"`
	Directory string `json:"directory,omitempty"`
	Agent     string `json:"agent,omitempty"`
	From      Posted `json:"from,omitzero"`
	// Behind has the ids of the tasks that were waiting when it came.
	Behind []string `json:"behind,omitempty"`
}

// Alarm is something to do at a set time.
type Alarm struct {
	Kind    string    `json:"kind"`
	Subject string    `json:"subject"`
	At      time.Time `json:"at"`
}

// Delivery is a delivery with what the outbox needs to send it.
type Delivery struct {
	state.Delivery
	Class state.Class `json:"class"`
	// Slot is shared by deliveries of which only the newest is worth sending.
	Slot    string `json:"slot,omitempty"`
	Request string `json:"request,omitempty"`
	Session string `json:"session,omitempty"`
	// To is the chat that its edits and replies refer to, and any topic that it must go to.
	To state.Address `json:"to,omitzero"`
	// Bot is the bot to which the ids in its edits and replies were issued, as in Posted.
	Bot int64 `json:"bot,omitempty"`
	// Directory chooses the topic, where each project has one.
	Directory string `json:"directory,omitempty"`
	// Sent counts the Parts that are delivered.
	Parts int `json:"parts,omitempty"`
	Sent  int `json:"sent,omitempty"`
	// Held keeps a report back while the chat is muted.
	Held bool `json:"held,omitempty"`
	// Missed says that the person lacks something if it has failed. It then stays in view until it is retried or dropped.
	Missed bool `json:"missed,omitempty"`
}

// Live reports whether the delivery is still to be sent.
func (d Delivery) Live() bool {
	return d.State == state.DeliveryQueued || d.State == state.DeliveryRetrying
}

// Body is the bulk of a delivery, which stays on disk until it is needed.
type Body struct {
	Parts []state.Message `json:"parts,omitempty"`
	// Texts is the plain text of a received message, or of each report in a digest.
	Texts []string `json:"texts,omitempty"`
	// Gathered has the ids of a digest's reports, whose texts have Bytes bytes in all. An older version's digest has Texts instead.
	Gathered []int64 `json:"gathered,omitempty"`
	Bytes    int     `json:"bytes,omitempty"`
}
