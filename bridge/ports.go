// Package bridge is the API of KiroHook's core, its workers, and the wiring
// between the rules, which are in the packages under internal. It reaches OpenCode
// through Agent and Telegram through Chat, and knows the wire format of neither.
package bridge

import (
	"context"

	"kirohook/bridge/state"
)

// Agent is one connection to one OpenCode. Its methods are called from
// several goroutines, and never wait for Events to be read.
type Agent interface {
	// Info may gain warnings later: it is read again after each List.
	Info() state.Agent
	// Events come in order. The channel closes when the connection ends, which
	// it must if an event was lost, so that the bridge lists again.
	Events() <-chan state.Event
	// List reads what is true now, for the known sessions among others.
	List(ctx context.Context, known []state.Session) (state.Listing, error)
	// Reply hands over an answer. Only a Replied event shows that it counted.
	Reply(ctx context.Context, request state.Request, answer state.Answer) error
	// Open makes a root session and puts it on OpenCode's screen. With no
	// directory and several to choose from, its error is a *state.ProjectsError.
	Open(ctx context.Context, directory string) (state.Session, error)
	// Prompt gives a session a task, at most once for each key, and puts the
	// session on OpenCode's screen. It returns when the task is taken.
	Prompt(ctx context.Context, prompt state.Prompt) error
	Abort(ctx context.Context, session state.Session) error
	Choices(ctx context.Context, directory string) (state.Choices, error)
	// Diff is all that the session changed, as a unified diff.
	Diff(ctx context.Context, session state.Session) (string, error)
	// Transcript is the session's last messages, oldest first.
	Transcript(ctx context.Context, session state.Session, limit int) ([]state.Line, error)
	// Stream turns Said and Thought events on or off. It does not block.
	Stream(on bool)
}

// grantKeeper is an Agent that saves the "always" answers of its own dialog, as OpenCode 2 does.
type grantKeeper interface {
	// Grants lists them for every project, as rules whose IDs stay the same.
	Grants(ctx context.Context) ([]state.Rule, error)
	// Revoke takes back one that Grants listed.
	Revoke(ctx context.Context, grant state.Rule) error
}

// noteTaker is an Agent that can add words to a session without starting a turn.
type noteTaker interface {
	// Note leaves text for the model to read with the session's next task, wherever that is typed.
	Note(ctx context.Context, session state.Session, text string) error
}

// Chat is one route to Telegram.
type Chat interface {
	// Send makes one try. It repairs what it can (markup that is refused goes
	// plain, a lost topic falls back to the main chat, an edit that changes
	// nothing is delivered), and otherwise returns a *state.Fault. Pacing and
	// retrying are the outbox's.
	Send(ctx context.Context, message state.Message) (state.Receipt, error)
	// Listen hands over what arrives, in order, until ctx ends. It recovers
	// from every failure by itself.
	Listen(ctx context.Context, inbox state.Inbox)
}
