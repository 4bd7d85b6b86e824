package tasks

import (
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
)

// An echo is the Prompted event that one of our own tasks is about to cause. Until it has come,
// any turn that is heard of is an earlier one, and the task's own is still to follow.
type echo struct {
	// until is when to stop waiting. A command that only starts a subagent causes no echo.
	until time.Time
	// doubtful is set for a repeated try, which may add nothing.
	doubtful bool
}

type echoKey struct{ agent, session string }

// echoes has those of each session, oldest first.
var echoes change.Memory[echoKey, []echo]

func dueEchoes(tx *change.Tx, key echoKey) []echo {
	return slices.DeleteFunc(slices.Clone(echoes.Get(tx, key)), func(e echo) bool { return !e.until.After(tx.Now) })
}

// ExpectEcho is called just before a try's prompt.
func ExpectEcho(tx *change.Tx, t Try) {
	key := echoKey{t.Task.Agent, t.Session.ID}
	echoes.Put(tx, key, append(dueEchoes(tx, key), echo{tx.Now.Add(startWithin), t.Again}))
}

// awaitEcho keeps a session reserved while an echo is due, and reports whether one is.
// Another turn may have begun and ended during the hand-over, and taken the first reservation away.
func awaitEcho(tx *change.Tx, agent, session string) bool {
	due := dueEchoes(tx, echoKey{agent, session})
	if len(due) > 0 {
		starting.Put(tx.Tx, due[len(due)-1].until, session)
	}
	return len(due) > 0
}

// awaitTurn keeps a free session reserved for the turn of a task that it has been given.
func awaitTurn(tx *change.Tx, agent, session string) {
	if s, _ := tx.Sessions.Get(session); !s.Busy() && len(dueEchoes(tx, echoKey{agent, session})) > 0 {
		expectTurn(tx, session)
	}
}

// ForgetEchoes is for a connection that has ended, whose events may never come.
func ForgetEchoes(tx *change.Tx, agent string) {
	echoes.DeleteWhere(tx, func(key echoKey) bool { return key.agent == agent })
}

// Prompted makes a session current that a person has given a task in OpenCode
// itself. The echo of one of ours does not, since the person may have moved on.
func Prompted(tx *change.Tx, agent, session string) {
	awaitTurn(tx, agent, session)
	key := echoKey{agent, session}
	due := dueEchoes(tx, key)
	if echoes.Delete(tx, key); len(due) > 1 {
		echoes.Put(tx, key, due[:len(due)-1]) // The oldest stays, since it runs out first if it never comes.
	}
	if len(due) == 0 || due[len(due)-1].doubtful {
		sessions.Choose(tx, sessions.Claim(tx, agent, session))
	}
}
