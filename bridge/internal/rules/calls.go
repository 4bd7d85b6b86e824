package rules

import (
	"cmp"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/store"
)

// A call is a tool call that has asked and has not ended. One call may ask twice.
type call struct{ session, id string }

type callState struct {
	// order is its place among the calls that are under way.
	order int
	// harmless says that it is known to change nothing.
	harmless bool
}

var (
	calls     change.Memory[call, callState]
	lastOrder change.Memory[string, int]
	// lastMoved has when a request of a session last settled, or one of its calls ended.
	lastMoved change.Memory[string, time.Time]
	// unanswered has, by the id of their call, the requests that have no answer.
	unanswered = indexed.Index[store.Request]{
		Key:     func(r *store.Request) (string, bool) { return callOf(*r).id, r.Answer == nil },
		Compare: requests.ByAge,
	}
)

// callOf stands a request in for its call where OpenCode names none.
func callOf(r store.Request) call { return call{r.Session, cmp.Or(r.Call, r.ID)} }

func track(tx *change.Tx, r store.Request) {
	if _, known := calls.All(tx)[callOf(r)]; known {
		return
	}
	order := lastOrder.Get(tx, "") + 1
	lastOrder.Put(tx, "", order)
	calls.Put(tx, callOf(r), callState{order: order, harmless: len(r.Questions) > 0})
}

func noteChanges(tx *change.Tx, r store.Request, changes bool) {
	if c, known := calls.All(tx)[callOf(r)]; known && c.harmless == changes {
		c.harmless = !changes
		calls.Put(tx, callOf(r), c)
	}
}

// diskMayChange reports whether another call of the session may change the
// disk before a request runs: one that came earlier, or one that goes ahead
// already. One that is about to be refused does not count.
func diskMayChange(tx *change.Tx, r store.Request) bool {
	own := calls.Get(tx, callOf(r))
	for id, c := range calls.All(tx) {
		if id.session != r.Session || id == callOf(r) || c.harmless {
			continue
		}
		var waiting store.Request
		for other := range tx.Requests.Under(&unanswered, id.id) {
			if beside(r, other) {
				waiting = other
			}
		}
		if _, refused := refusal(tx, waiting); waiting.ID == "" || c.order < own.order && !refused {
			return true
		}
	}
	return false
}

// CallEnded records that a tool call no longer runs.
func CallEnded(tx *change.Tx, session, id string) {
	if _, known := calls.All(tx)[call{session, id}]; known {
		calls.Delete(tx, call{session, id})
		lastMoved.Put(tx, session, tx.Now)
	}
}

// forgetCalls is for a session in which nothing runs any more.
func forgetCalls(tx *change.Tx, session string) {
	calls.DeleteWhere(tx, func(c call) bool { return c.session == session })
	lastMoved.Delete(tx, session)
}
