package bridge

import (
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// OpenCode does not say which turn a request is of, and it confirms a reply to an
// aborted turn's request though nothing runs. So a request that may have outlived
// its turn is doubted: it gets no answer and shows no approval, until a listing clears it.

// vanishedIn has, by session, the requests that vanished since its last turn ended.
var vanishedIn = store.Note[[]string]{Name: "vanished", Life: lateReply}

func (c change) noteVanished(r store.Request) {
	earlier, _ := vanishedIn.Get(c.Tx, r.Session)
	vanishedIn.Put(c.Tx, append(earlier, r.ID), r.Session)
}

// doubtVanished is for the end of a turn, which a reply that is still to come may have followed.
func (c change) doubtVanished(session string) {
	ids, some := vanishedIn.Get(c.Tx, session)
	for _, id := range ids {
		if r, _ := c.FindRequest(id); r.Outcome == state.Vanished {
			r.Doubted = true
			c.Archive(r)
		}
	}
	if some {
		vanishedIn.Delete(c.Tx, session)
	}
}

// withdrawOrDoubt sees to a session's open requests at the end of a turn. repeated
// says that this end was heard of before, and that another turn seems to run.
func (c change) withdrawOrDoubt(conn *connection, session string, repeated bool) {
	if repeated {
		c.After(conn.listSoon)
	}
	for _, r := range c.openRequests(func(r store.Request) bool { return r.Session == session && r.Kind != state.KindConfirm }) {
		switch {
		case r.Agent != conn.id:
			// Two OpenCodes can each run a turn in one session, and the other's goes on.
			if other := c.connections[r.Agent]; other != nil {
				c.After(other.listSoon)
			}
		case r.Listed || repeated:
			// It may belong to a later turn than this one. Only OpenCode can say.
			r.Doubted = true
			c.Requests.Put(r.ID, r)
			c.After(conn.listSoon)
		default:
			c.settle(r, state.Withdrawn)
		}
	}
}
