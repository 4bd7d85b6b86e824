package tasks

import (
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
)

// An echo is the Prompted event that one of our own tasks causes in a session.
type echo struct{ agent, session string }

// echoes has, for each session, when the tasks were handed over whose echoes are still to come.
var echoes change.Memory[echo, []time.Time]

// dueEchoes leaves out those that are too old to come. A command that only starts a subagent causes none.
func dueEchoes(tx *change.Tx, key echo) []time.Time {
	return slices.DeleteFunc(slices.Clone(echoes.Get(tx, key)), func(at time.Time) bool { return tx.Now.Sub(at) > startWithin })
}

// ExpectEcho is called just before a try's prompt. A repeated try may add nothing, and so cause no event.
func ExpectEcho(tx *change.Tx, t Try) {
	if key := (echo{t.Task.Agent, t.Session.ID}); !t.Again {
		echoes.Put(tx, key, append(dueEchoes(tx, key), tx.Now))
	}
}

// awaitTurn keeps a session reserved while a task's echo is due, and so its turn is yet to be heard of.
// Another turn may have begun and ended during the hand-over, and taken the first reservation away.
// A repeated try counts on no echo, and yet it may be the one that starts the turn.
func awaitTurn(tx *change.Tx, agent, session string, repeated bool) {
	if s, _ := tx.Sessions.Get(session); !s.Busy() && (repeated || len(dueEchoes(tx, echo{agent, session})) > 0) {
		expectTurn(tx, session)
	}
}

// turnHeard ends a session's reservation now that a turn has begun or stopped there.
// While a task's echo is due, that was an earlier turn which is heard of late.
func turnHeard(tx *change.Tx, agent, session string) {
	if len(dueEchoes(tx, echo{agent, session})) == 0 {
		forgetTurn(tx, session)
	}
}

// ForgetEchoes is for a connection that has ended, whose events may never come.
func ForgetEchoes(tx *change.Tx, agent string) {
	echoes.DeleteWhere(tx, func(key echo) bool { return key.agent == agent })
}

// Prompted makes a session current that a person has given a task in OpenCode
// itself. The echo of one of ours does not, since the person may have moved on.
func Prompted(tx *change.Tx, agent, session string) {
	awaitTurn(tx, agent, session, false)
	key := echo{agent, session}
	switch due := dueEchoes(tx, key); len(due) {
	case 0:
		echoes.Delete(tx, key)
		sessions.Choose(tx, sessions.Claim(tx, agent, session))
	case 1:
		echoes.Delete(tx, key)
	default:
		echoes.Put(tx, key, due[:len(due)-1]) // The oldest stays, since it runs out first if it never comes.
	}
}
