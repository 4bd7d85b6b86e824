package sessions

import (
	"cmp"
	"slices"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A root session's work can outlast its turn: subagents may run on in the background, and a
// plugin may prompt it on. The session is then paused. It still counts as working, and what its
// turns have done is kept until the work stops.

const (
	// PauseAlarm calls PauseOver.
	PauseAlarm change.Alarm = "pause"
	// WakeWithin is how long a session may take to be woken after its last subagent has ended.
	// oh-my-opencode waits for the subagent to be 5 s old, and then for its parent to be quiet for 5 s.
	WakeWithin = 15 * time.Second
	// listingWithin bounds how long the end of a pause waits for an OpenCode's first listing.
	listingWithin = 30 * time.Second
)

// Paused is the fact that a root session's turn has ended while its subagents run on.
type Paused struct {
	Session   store.Session
	Turn      state.Turn
	Subagents int
	// Answers says that the turn answered something that a person wrote after the work had begun.
	Answers bool
}

// work is what a root session has done since it began to work.
type work struct {
	// Done sums up the turns that have ended. Its Result is empty until one of the root's own has.
	Done state.Turn `json:"done"`
	// Due is the time until which a prompt is expected.
	Due time.Time `json:"due,omitzero"`
	// Asked says that a person has written since the root's last turn ended.
	Asked bool `json:"asked,omitempty"`
}

var works = store.Note[work]{Name: "work", Life: 30 * 24 * time.Hour}

// Subagents lists the sessions below one, at any depth, in which a turn runs.
func Subagents(tx *change.Tx, id string) []store.Session {
	return Newest(tx, func(s store.Session) bool {
		return s.Busy() && slices.ContainsFunc(ancestors(tx, s), func(above store.Session) bool { return above.ID == id })
	})
}

// pause keeps a root session's turn that has ended. Settle then decides whether the work has stopped too.
func pause(tx *change.Tx, s store.Session, turn state.Turn) {
	w, _ := works.Get(tx.Tx, s.ID)
	switch running := len(Subagents(tx, s.ID)); {
	case s.Halted && turn.Result == state.TurnFinished && (running > 0 || turn.PromptWithin > 0):
		turn.Result = state.TurnAborted // The turn ended just before the stop, which cut the rest of the work short.
	case running > 0 && !s.Halted:
		tx.Emit(Paused{s, turn, running, w.Asked})
	}
	if w.Done.Result != "" {
		turn.Took = max(w.Done.Took+turn.Took, tx.Now.Sub(s.Started))
		turn.Task, turn.Plan = cmp.Or(w.Done.Task, turn.Task), cmp.Or(turn.Plan, w.Done.Plan)
		turn.Compaction = turn.Compaction && w.Done.Compaction
	}
	turn.Reply, turn.Cost = cmp.Or(turn.Reply, w.Done.Reply), turn.Cost+w.Done.Cost
	turn.Files = mergeFiles(w.Done.Files, turn.Files, func(a, b int) int { return a + b })
	works.Put(tx.Tx, work{Done: turn, Due: tx.Now.Add(turn.PromptWithin)}, s.ID)
	if !s.Busy() {
		s.Started = tx.Now.Add(-turn.Took)
	}
	s.State, s.Paused, s.Tool, s.Problem, s.RetryAt = state.Working, true, "", "", time.Time{}
	save(tx, s)
}

// subagentEnded adds a subagent's turn to its root's work.
func subagentEnded(tx *change.Tx, root store.Session, turn state.Turn) {
	w, _ := works.Get(tx.Tx, root.ID)
	if w.Done.Cost += turn.Cost; root.Paused {
		// A turn's changes are those of the whole folder, so turns that overlap count the same lines.
		w.Done.Files = mergeFiles(w.Done.Files, turn.Files, func(a, b int) int { return max(a, b) })
		w.Done.Took = max(w.Done.Took, tx.Now.Sub(root.Started))
	}
	// An abort or a rejection takes the subagents along, and then nothing follows.
	if root.Paused && (turn.Result != state.TurnAborted || w.Done.Result != state.TurnAborted && w.Done.Result != state.TurnRejected) {
		w.Due = tx.Now.Add(WakeWithin)
	}
	works.Put(tx.Tx, w, root.ID)
}

func mergeFiles(files, more []state.FileChange, combine func(a, b int) int) []state.FileChange {
	places := map[string]int{}
	for i, file := range files {
		places[file.Path] = i
	}
	for _, file := range more {
		if i, known := places[file.Path]; known {
			files[i].Added, files[i].Removed = combine(files[i].Added, file.Added), combine(files[i].Removed, file.Removed)
		} else {
			files = append(files, file)
		}
	}
	return files
}

// ExpectPrompt keeps a paused session's work going for a prompt that is on its way.
func ExpectPrompt(tx *change.Tx, id string, within time.Duration) {
	w, _ := works.Get(tx.Tx, id)
	w.Due = tx.Now.Add(within)
	works.Put(tx.Tx, w, id)
}

// Settle stops the work of a session's root, if that is paused with nothing to wait for.
func Settle(tx *change.Tx, id string) {
	s, _ := tx.Sessions.Get(id)
	root := Root(tx, s)
	if !root.Paused || len(Subagents(tx, root.ID)) > 0 {
		return
	}
	if w, _ := works.Get(tx.Tx, root.ID); w.Due.After(tx.Now) && !root.Halted {
		PauseAlarm.Set(tx, root.ID, w.Due.Sub(tx.Now))
	} else {
		stopWork(tx, Stopped{Session: root})
	}
}

// PauseOver stops the work of a session that was not prompted on. An OpenCode that has only just
// connected is given time to list its sessions, since the prompt may have come unheard.
func PauseOver(tx *change.Tx, id string) {
	root, _ := tx.Sessions.Get(id)
	w, _ := works.Get(tx.Tx, id)
	if agents.Present(tx, root.Agent) && !agents.Ready(tx, root.Agent) && min(tx.Now.Sub(w.Due), tx.Now.Sub(tx.Began)) < listingWithin {
		PauseAlarm.Set(tx, id, time.Second)
	} else if root.Paused && len(Subagents(tx, id)) == 0 {
		stopWork(tx, Stopped{Session: root})
	}
}

// stopWork stops a root session that is not in a turn, with all that its work has done.
func stopWork(tx *change.Tx, fact Stopped) {
	after := state.Idle
	if w, _ := works.Get(tx.Tx, fact.Session.ID); w.Done.Result != "" {
		fact.Turn = &w.Done
	}
	if fact.Exited {
		after = state.Gone
	}
	stop(tx, fact, after)
}

// PersonWrote records that a person has given a root session a task. If it only waited for
// its plugin, that work is over and the task begins the next.
func PersonWrote(tx *change.Tx, id string) {
	s, _ := tx.Sessions.Get(id)
	if s = resume(tx, s); !s.Busy() {
		return
	}
	// After a rejection it is KiroHook that writes, to say that the work goes on.
	if w, _ := works.Get(tx.Tx, id); len(Subagents(tx, id)) > 0 {
		w.Asked = true
		works.Put(tx.Tx, w, id)
	} else if s.Paused && w.Done.Result != state.TurnRejected {
		stopWork(tx, Stopped{Session: s, Prompted: true})
	}
}
