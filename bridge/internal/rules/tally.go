package rules

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/clip"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Tally is what was answered for the person in a root session since its last report.
type Tally struct {
	Allowed int `json:"allowed,omitempty"`
	Denied  int `json:"denied,omitempty"`
	// Skipped has the ids of the requests that waited too long.
	Skipped []string `json:"skipped,omitempty"`
	// Refusal is what the agent was told, if the session's last answer was a deny or a skip.
	Refusal string `json:"refusal,omitempty"`
}

// Ended is the fact that a root session's work has stopped, with what was answered for the person during it.
type Ended struct {
	sessions.Stopped
	Tally Tally
}

var (
	tallies = store.Note[Tally]{Name: "tally", Life: 30 * 24 * time.Hour}
	takenUp = store.Note[bool]{Name: "taken up", Life: 365 * 24 * time.Hour}
)

// Settled keeps the record of a request that has its outcome, and makes the rules of an "always".
func Settled(tx *change.Tx, r store.Request) {
	standings.Delete(tx, r.ID)
	if r.Outcome != state.Approved || r.Call == "" {
		calls.Delete(tx, callOf(r))
	}
	if s, _ := tx.Sessions.Get(r.Session); s.Busy() {
		lastMoved.Put(tx, r.Session, tx.Now)
	}
	if r.Kind == state.KindConfirm || r.Outcome != state.Approved && r.Outcome != state.Rejected {
		return
	}
	if r.Handed && r.Answer.Decision == state.Always {
		adopt(tx, r)
	}
	count(tx, r)
}

func count(tx *change.Tx, r store.Request) {
	tally, _ := tallies.Get(tx.Tx, r.Root)
	own := r.Answer.ByRule() && r.Answer.Via == ""
	if !own && (tally.Refusal == "" || r.Answer.ByRule() || r.Session != r.Root) {
		return
	}
	// A gated call is refused by itself and ends no turn, so a rejection that then ends one is not a rule's.
	if r.Session == r.Root && (r.Gated == "" || !own) {
		if tally.Refusal = ""; own {
			tally.Refusal = r.Answer.Message
		}
	}
	switch {
	case !own:
	case r.Answer.Place == state.BySkip:
		tally.Skipped = append(tally.Skipped, r.ID)
	case r.Outcome == state.Rejected:
		tally.Denied++
	case r.Kind != state.KindOutside || r.Behind == nil || r.Behind.Kind != state.KindBash && r.Behind.Kind != state.KindEdit:
		tally.Allowed++ // A command or an edit asks again after its folder has, and counts then.
	}
	tallies.Put(tx.Tx, tally, r.Root)
	if own {
		for _, id := range r.Used {
			used, _ := uses.Get(tx.Tx, id)
			uses.Put(tx.Tx, used+1, id)
		}
	}
}

// TakeTally returns a root session's tally for its report, and starts a new one.
func TakeTally(tx *change.Tx, root string) Tally {
	tally, kept := tallies.Get(tx.Tx, root)
	if kept {
		tallies.Delete(tx.Tx, root)
	}
	return tally
}

// TurnOver acts on the end of a session's own turn. OpenCode ends a turn when it rejects one
// request along with another. If no person asked for that, the session is prompted to go on.
func TurnOver(tx *change.Tx, fact sessions.TurnOver) {
	s := fact.Session
	forgetCalls(tx, s.ID)
	tally, _ := tallies.Get(tx.Tx, s.ID)
	if tally.Refusal == "" {
		return
	}
	if fact.Result == state.TurnRejected && !s.Halted {
		prompt(tx, s, tally.Refusal+"\nThe other calls of that step were cancelled with it. Go on with the task.")
		sessions.ExpectPrompt(tx, s.ID, time.Minute)
	}
	tally.Refusal = ""
	tallies.Put(tx.Tx, tally, s.ID)
}

// Stopped acts on a session in which nothing runs any more.
func Stopped(tx *change.Tx, fact sessions.Stopped) {
	s := fact.Session
	if forgetCalls(tx, s.ID); s.Parent != "" {
		return
	}
	tx.Emit(Ended{fact, TakeTally(tx, s.ID)})
}

// TakeUp asks the session of a skipped request to try it again, and reports whether that is news.
// from is where the person asked. The request that follows waits for an answer like any other.
func TakeUp(tx *change.Tx, r store.Request, from store.Posted, user int64) bool {
	if taken, _ := takenUp.Get(tx.Tx, r.ID); taken {
		return false
	}
	takenUp.Put(tx.Tx, true, r.ID)
	root, _ := tx.Sessions.Get(r.Root)
	text := "[KiroHook] The user is back. Take up the step that was skipped, if it is still needed:\n" + clip.Text(r.Command, 4000)
	task := store.Task{Kind: tasks.Prompt, From: from, User: user, Wanted: tx.Now}
	if task.Text, task.Session, task.Directory = text, r.Root, root.Directory; root.ID == "" {
		task.Session, task.Directory = "", r.Directory
	}
	tasks.Add(tx, task)
	return true
}

func prompt(tx *change.Tx, s store.Session, text string) {
	tasks.Add(tx, store.Task{Task: state.Task{Text: "[KiroHook] " + text, Session: s.ID, Directory: s.Directory}, Kind: tasks.Prompt, Wanted: tx.Now})
}
