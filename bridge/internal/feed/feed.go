// Package feed keeps each session's latest steps for the dashboard, with who allowed them.
// They are bounded and held in memory alone, since OpenCode has the whole transcript.
package feed

import (
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/clip"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	keptSteps    = 48
	keptSessions = 32
	resultLength = 160
)

// A feed is one session's steps, oldest first. The slice is replaced and never changed, so that a change can be undone.
type feed struct {
	steps   []state.Step
	touched time.Time
}

var feeds change.Memory[string, feed]

// Called records the start or the end of a tool call.
func Called(tx *change.Tx, session string, call state.ToolCall) {
	if call.Name == state.ToDoTool {
		return // The list itself shows beside the steps.
	}
	tx.Redact(&call.Subject, &call.Result)
	edit(tx, session, call.ID, func(s *state.Step) {
		// The end of a call whose start was not heard may name no subject.
		if s.Tool == "" || call.Subject != "" {
			s.Tool, s.Subject = call.Name, strings.Clone(call.Subject)
		}
		s.Status, s.Exit, s.Result = call.Status, call.Exit, strings.Clone(clip.Text(call.Result, resultLength))
		if call.Status != state.CallRunning {
			s.Took = tx.Now.Sub(s.Began)
		}
	})
}

// Settled records the answer to a call's request. A step's time counts from there, so that it leaves out the wait for a person.
func Settled(tx *change.Tx, r state.Request) {
	if r.Call == "" || r.Answer == nil {
		return
	}
	// OpenCode may tell of a call's end before it confirms the answer.
	f := feeds.Get(tx, r.Session)
	for i, s := range slices.Backward(f.steps) {
		if s.ID == r.Call && s.Status != state.CallRunning && s.Began.Add(s.Took).After(r.Asked) {
			f.steps = slices.Clone(f.steps)
			f.steps[i].Answer = Deciding(s.Answer, r)
			feeds.Put(tx, r.Session, f)
			return
		}
	}
	edit(tx, r.Session, r.Call, func(s *state.Step) { s.Answer, s.Began = Deciding(s.Answer, r), tx.Now })
}

// Deciding returns the answer to show for a call that has settled one more request. A call may ask
// twice, for a folder and then for itself. A refusal says the most, and a person more than a rule.
func Deciding(earlier *state.Answer, r state.Request) *state.Answer {
	a := r.Answer
	switch {
	case a == nil || r.Outcome != state.Approved && r.Outcome != state.Answered && r.Outcome != state.Rejected:
		return earlier
	case earlier != nil && a.Decision != state.Reject && (earlier.Decision == state.Reject || a.ByRule() && !earlier.ByRule()):
		return earlier
	}
	return &state.Answer{Decision: a.Decision, Place: a.Place, By: a.By, Rule: a.Rule}
}

// TurnOver ends the steps whose own end was never heard. Their status is left empty, since it is not known.
func TurnOver(tx *change.Tx, session string) {
	f := feeds.Get(tx, session)
	if !slices.ContainsFunc(f.steps, func(s state.Step) bool { return s.Status == state.CallRunning }) {
		return
	}
	f.steps = slices.Clone(f.steps)
	for i := range f.steps {
		if f.steps[i].Status == state.CallRunning {
			f.steps[i].Status, f.steps[i].Took = "", tx.Now.Sub(f.steps[i].Began)
		}
	}
	feeds.Put(tx, session, f)
}

// Forget drops the steps of a session that was deleted.
func Forget(tx *change.Tx, session string) { feeds.Delete(tx, session) }

// Latest returns a session's last steps, oldest first.
func Latest(tx *change.Tx, session string, limit int) []state.Step {
	kept := feeds.Get(tx, session).steps
	steps := append([]state.Step{}, kept[max(len(kept)-limit, 0):]...)
	waiting := WaitingCalls(tx, session)
	for i := range steps {
		steps[i].Waits = waiting[steps[i].ID]
	}
	// A request may be answered before its call is told of, and until then the step has no name.
	return slices.DeleteFunc(steps, func(s state.Step) bool { return s.Tool == "" })
}

// WaitingCalls are the ids of a session's calls that wait for a person.
func WaitingCalls(tx *change.Tx, session string) map[string]bool {
	calls := map[string]bool{}
	for _, r := range tx.Requests.Where(func(r store.Request) bool { return r.Session == session && !r.Quiet && r.Call != "" }) {
		calls[r.Call] = true
	}
	return calls
}

func edit(tx *change.Tx, session, call string, do func(*state.Step)) {
	steps := slices.Clone(feeds.Get(tx, session).steps)
	// Some providers give every step's first call the same id, so only a call that has not ended is meant.
	i := slices.IndexFunc(steps, func(s state.Step) bool { return s.ID == call && s.Status == state.CallRunning })
	if i < 0 {
		steps = append(steps[max(len(steps)+1-keptSteps, 0):], state.Step{ID: call, Status: state.CallRunning, Began: tx.Now})
		i = len(steps) - 1
	}
	do(&steps[i])
	feeds.Put(tx, session, feed{steps, tx.Now})
	if all := feeds.All(tx); len(all) > keptSessions {
		oldest := session
		for id, f := range all {
			if id != session && (oldest == session || f.touched.Before(all[oldest].touched)) {
				oldest = id
			}
		}
		feeds.Delete(tx, oldest)
	}
}
