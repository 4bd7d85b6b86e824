package bridge

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"kirohook/bridge/internal/phrase"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// lateReply is how long after a request vanished its reply can still say what became of it.
const lateReply = time.Minute

// vanishedIn has, by session, the requests that vanished since its last turn ended.
var vanishedIn = store.Note[[]string]{Name: "vanished", Life: lateReply}

// repliedEarly marks a request whose end was heard of before the request itself.
var repliedEarly = store.Note[bool]{Name: "replied", Life: 24 * time.Hour}

// openRequests lists the open requests that match, oldest first.
func (c change) openRequests(match func(store.Request) bool) []store.Request {
	requests := c.Requests.Where(match)
	slices.SortFunc(requests, func(a, b store.Request) int {
		return cmp.Or(a.Asked.Compare(b.Asked), cmp.Compare(a.Source, b.Source), cmp.Compare(a.ID, b.ID))
	})
	return requests
}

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

func (c change) hideEach(texts []string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		c.hide(&texts[i])
	}
	return texts
}

func (c change) hideQuestions(questions []state.Question) []state.Question {
	questions = slices.Clone(questions)
	for i := range questions {
		q := &questions[i]
		c.hide(&q.Header, &q.Text)
		q.Options = slices.Clone(q.Options)
		for j := range q.Options {
			c.hide(&q.Options[j].Label, &q.Options[j].Description)
		}
	}
	return questions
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

// replied settles a request by OpenCode's own word, which alone can approve one.
func (c change) replied(source string, reply state.Answer) {
	r, known := c.FindRequest(source)
	if !known {
		repliedEarly.Put(c.Tx, true, source)
		return
	}
	if r.Outcome != "" && (r.Outcome != state.Vanished || c.Now.Sub(r.Settled) > lateReply) {
		return
	}
	if !r.Handed || r.Answer.Decision != reply.Decision || len(reply.Choices) > 0 && !slices.EqualFunc(reply.Choices, r.Answer.Choices, sameLabels) {
		r.Answer, r.Handed = c.whoReplied(r, reply), false
	}
	if !r.Doubted || reply.Decision == state.Reject {
		c.settle(r, outcomeOf(r))
	} else if r.Outcome == "" {
		// OpenCode confirms a reply to an aborted turn's request too, and runs nothing.
		c.settle(r, state.Vanished)
	}
}

func sameLabels(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// whoReplied explains a reply that was not ours. OpenCode applies a rejection
// or an "always" to a session's other requests too; else it was its own dialog.
func (c change) whoReplied(r store.Request, reply state.Answer) *state.Answer {
	reply.Place, reply.At = state.InOpenCode, c.Now
	if reply.Decision == state.Once || r.Kind == state.KindQuestion {
		return &reply
	}
	for _, other := range append(c.SettledSince(c.Now.Add(-time.Second)), c.openRequests(nil)...) {
		if other.ID != r.ID && other.Session == r.Session && other.Handed && other.Answer.Decision == reply.Decision {
			reply.Place, reply.By, reply.User, reply.Via = other.Answer.Place, other.Answer.By, other.Answer.User, other.ID
		}
	}
	return &reply
}

func outcomeOf(r store.Request) state.Outcome {
	switch {
	case r.Answer.Decision == state.Reject:
		return state.Rejected
	case r.Kind == state.KindQuestion:
		return state.Answered
	default:
		return state.Approved
	}
}

// settle ends a request, and has its cards say how.
func (c change) settle(r store.Request, outcome state.Outcome) {
	r.Outcome, r.Settled = outcome, c.Now
	c.Archive(r)
	if outcome == state.Vanished {
		earlier, _ := vanishedIn.Get(c.Tx, r.Session)
		vanishedIn.Put(c.Tx, append(earlier, r.ID), r.Session)
	}
	for _, kind := range []string{alarmVanish, alarmExpire, alarmRemind} {
		c.clearAlarm(kind, r.ID)
	}
	if conn := c.connections[r.Agent]; conn != nil {
		c.After(func() { delete(conn.handed, r.ID) })
	}
	outbox.Drop(c.Tx, "its request was settled first", func(d store.Delivery) bool {
		return d.Request == r.ID && (d.Kind == kindCard || d.Kind == kindReminder)
	})
	for _, card := range r.Cards {
		c.closeCard(r, card)
	}
	if r.Typed.Message != 0 {
		c.post(aboutRequest(r, kindOutcome, state.ClassOutcome, r.Typed), state.Message{HTML: c.lang.Outcome(r.Request), ReplyTo: r.Typed.Message, Silent: true})
	}
}

func (c change) requestAlarm(kind string, r store.Request) {
	switch {
	case kind == alarmVanish:
		c.settle(r, state.Vanished)
	case kind == alarmExpire:
		c.settle(r, state.Expired)
		c.tellAgent(r, "Nobody answered in time, so it is not approved.")
	case r.Answer == nil && len(r.Cards) == 0:
		c.sendCard(r, 0)
	case r.Answer == nil:
		card := r.Cards[len(r.Cards)-1]
		text := phrase.Reminder.In(c.lang, message.Duration(c.Now.Sub(r.Asked).Round(time.Second)), phrase.HTML(message.Entry(r.Request)))
		c.post(aboutRequest(r, kindReminder, state.ClassOutcome, card), state.Message{HTML: text, ReplyTo: card.Message})
	}
}
