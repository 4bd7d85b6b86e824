// Package requests holds the life of a request, from the agent's asking to its
// outcome. The first answer wins, and OpenCode's own word settles it.
package requests

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	// mostConfirms bounds the open requests that came as notices.
	mostConfirms = 100
	// mostQuestions bounds those of one request, and mostOptions those of one question.
	mostQuestions, mostOptions = 20, 100
)

// Asked is the fact that an OpenCode has a new request. It is quiet until Show is called.
type Asked struct{ Request store.Request }

// Opened is the fact that a request waits for a person.
type Opened struct{ Request store.Request }

// Find finds a request by the id that a person gave: the short one, or OpenCode's if only one agent has used it.
func Find(tx *change.Tx, id string) (store.Request, error) {
	if r, known := tx.FindRequest(strings.ToLower(id)); known && r.ID == strings.ToLower(id) {
		return r, nil
	}
	switch found := tx.RequestsBySource(id); {
	case id == "" || len(found) == 0:
		return store.Request{}, fmt.Errorf("no request has the id %q: `kirohook status` lists those that wait", id)
	case len(found) > 1:
		return store.Request{}, fmt.Errorf("several OpenCodes have used the id %q: give the short id that `kirohook status` shows", id)
	default:
		return found[0], nil
	}
}

// issued finds a request by the agent that issued it and the id that it gave.
func issued(tx *change.Tx, agent, source string) (store.Request, bool) {
	for _, r := range tx.RequestsBySource(source) {
		if r.Agent == agent {
			return r, true
		}
	}
	return store.Request{}, false
}

// Ask opens a request of an OpenCode's, unless it is known already.
func Ask(tx *change.Tx, agent string, r store.Request, atDesk bool) {
	if _, known := issued(tx, agent, r.Source); known {
		return
	}
	if r.Agent = agent; r.Kind == state.KindQuestion && len(r.Questions) == 0 {
		r.Questions = []state.Question{{Text: r.Command, Custom: true}}
	}
	if len(r.Questions) > mostQuestions || slices.ContainsFunc(r.Questions, func(q state.Question) bool { return len(q.Options) > mostOptions }) {
		r.Questions, r.Unseen = []state.Question{{Text: r.Command}}, "it has over 20 questions, or one with over 100 options"
	}
	s := sessions.Claim(tx, agent, r.Session)
	if !s.InTurn() {
		s = sessions.Running(tx, s, state.Working, "")
	}
	if known, _ := tx.Agents.Get(agent); known.ApprovesAll != r.Automatic && r.Kind != state.KindQuestion && !r.Listed {
		tx.Emit(NeedsListing{agent}) // That also reads what the OpenCode now says of itself.
	}
	// OpenCode's own patterns are never offered, since it would apply them blind.
	r.Quiet, r.AtDesk, r.Always, r.Lasting = true, atDesk, nil, false
	tx.Emit(Asked{open(tx, r, s)})
}

// Show makes a request wait for a person, with why no rule covers it and the rules that "always"
// would make. A request keeps its first offer, so that no press confirms more than its card showed.
func Show(tx *change.Tx, r store.Request, uncovered state.Text, offer []state.Rule) {
	tx.Redact(&uncovered.English, &uncovered.Chinese)
	offers := len(r.Offer) == 0 && len(offer) > 0
	if !r.Quiet && !offers && r.Uncovered == uncovered {
		return
	}
	if r.Uncovered = uncovered; offers {
		r.Offer, r.Always, r.Lasting = offer, nil, true
		for _, rule := range offer {
			r.Always = append(r.Always, rule.Pattern())
		}
	}
	if r.Quiet {
		r.Quiet, r.ShownAt = false, tx.Now
		tx.Emit(Opened{r})
	}
	tx.Requests.Put(r.ID, r)
}

// Confirm opens the request of a confirm_request notice, which has no request of OpenCode's behind it.
func Confirm(tx *change.Tx, n state.Notice, s store.Session) (store.Request, error) {
	if len(tx.Requests.Where(func(r store.Request) bool { return r.Kind == state.KindConfirm })) >= mostConfirms {
		return store.Request{}, state.ErrTooMany
	}
	// The level is the first word of risk_level, since why may follow it.
	level := strings.ToLower(strings.TrimSpace(n.RiskLevel))
	level = strings.TrimSuffix(level, strings.TrimLeft(level, "abcdefghijklmnopqrstuvwxyz"))
	asked := state.Request{Kind: state.KindConfirm, Session: s.ID, Command: cmp.Or(n.Command, n.Action, n.Reason, "—"), Reason: n.Reason, Risk: level}
	if asked.Reason == "" && n.Command != "" && !strings.EqualFold(n.Action, "RUN") {
		asked.Reason = n.Action
	}
	asked.Test = n.Action == state.TestAction && n.Command == state.TestCommand && s.ID == ""
	r := open(tx, store.Request{Request: asked}, s)
	tx.Emit(Opened{r})
	return r, nil
}

// open names, rates and stores a new request.
func open(tx *change.Tx, r store.Request, s store.Session) store.Request {
	for taken := true; taken; {
		r.ID = shortid.New()
		_, taken = tx.FindRequest(r.ID)
	}
	root := sessions.Root(tx, s)
	r.Root, r.Title, r.Project = root.ID, root.Title, state.Project(root.Directory)
	r.Directory, r.Asked = cmp.Or(r.Directory, s.Directory), tx.Now
	r = assess(tx, r, root.Directory)
	move(tx, r, phaseOpen)
	r, _ = tx.Requests.Get(r.ID)
	return r
}

// Retitle gives a root session's open requests its new title.
func Retitle(tx *change.Tx, s store.Session) {
	for _, r := range tx.Requests.Where(func(r store.Request) bool { return r.Root == s.ID && r.Title != s.Title }) {
		r.Title = s.Title
		tx.Requests.Put(r.ID, r)
	}
}

// AddCard records a message that holds an open request's buttons.
func AddCard(tx *change.Tx, r store.Request, card store.Posted) {
	r.Cards = append(slices.Clip(r.Cards), card)
	tx.Requests.Put(r.ID, r)
}

// SaveDraft records the chat's choices so far, and the question that it has come to.
func SaveDraft(tx *change.Tx, r store.Request, draft [][]string, step int) store.Request {
	r.Draft, r.Step = draft, step
	tx.Requests.Put(r.ID, r)
	return r
}
