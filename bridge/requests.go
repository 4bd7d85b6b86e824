package bridge

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"kirohook/bridge/message"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// openRequests lists the open requests that match, oldest first.
func (c change) openRequests(match func(store.Request) bool) []store.Request {
	requests := c.Requests.Where(match)
	slices.SortFunc(requests, func(a, b store.Request) int {
		return cmp.Or(a.Asked.Compare(b.Asked), cmp.Compare(a.Source, b.Source), cmp.Compare(a.ID, b.ID))
	})
	return requests
}

func unanswered(r store.Request) bool { return r.Answer == nil }

// asked opens a request of OpenCode's, unless it is known already.
func (c change) asked(conn *connection, asked state.Request, listed, atDesk bool) {
	if known, ok := c.FindRequest(asked.Source); ok {
		if known.Outcome == "" && known.Agent != conn.id {
			known.Agent = conn.id
			c.Requests.Put(known.ID, known)
		}
		return
	}
	if over, _ := repliedEarly.Get(c.Tx, asked.Source); over {
		return
	}
	if asked.Kind == state.KindQuestion && len(asked.Questions) == 0 {
		asked.Questions = []state.Question{{Text: asked.Command, Custom: true}}
	}
	s := c.owned(conn, asked.Session)
	if !s.Busy() {
		s = c.turnGoes(s, state.Working, "")
	}
	asked.Agent = conn.id
	var delay time.Duration
	if atDesk {
		delay = c.settings.DeskDelay
	}
	c.sendCard(c.open(store.Request{Request: asked, Listed: listed}, s), delay)
}

// open names, rates and stores a new request. A risk that it comes with can only raise ours.
func (c change) open(r store.Request, s store.Session) store.Request {
	for taken := true; taken; {
		r.ID = message.ID(rand.Uint64())
		_, taken = c.FindRequest(r.ID)
	}
	root := c.root(s)
	r.Root, r.Title, r.Project = root.ID, root.Title, state.Project(root.Directory)
	r.Directory, r.Asked = cmp.Or(r.Directory, s.Directory), c.Now
	c.hide(&r.Command, &r.Diff, &r.Reason)
	r.Always, r.Targets = c.hideEach(r.Always), c.hideEach(r.Targets)
	r.Questions = c.hideQuestions(r.Questions)
	if !message.CanAlways(r.Request) {
		r.Always = nil
	}
	rating := rateRequest(r.Request, root.Directory, c.settings.Risk)
	r.Risk = string(risk.Higher(rating.Level, risk.Level(r.Risk)))
	if r.Kind != state.KindQuestion && r.Risk == string(rating.Level) {
		r.Why, r.WhyChinese, r.Marks = rating.Why("en"), rating.Why("zh"), rating.Marks
	}
	c.Requests.Put(r.ID, r)
	if c.settings.Remind > 0 {
		c.setAlarm(alarmRemind, r.ID, c.settings.Remind)
	}
	return r
}

func rateRequest(r state.Request, project string, rules []risk.Rule) risk.Rating {
	switch r.Kind {
	case state.KindQuestion:
		return risk.Rating{Level: risk.Low}
	case state.KindBash, state.KindConfirm:
		return risk.Command(r.Command, rules)
	case state.KindEdit:
		return risk.Edit(r.Targets, project, rules)
	default:
		return risk.Access(r.Kind, r.Targets, project, rules)
	}
}
