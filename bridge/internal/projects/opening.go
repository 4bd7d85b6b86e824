package projects

import (
	"maps"
	"slices"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Opening is a wish that OpenCode run in a project.
type Opening struct {
	Directory string `json:"directory"`
	// Session is the one to go on with. With none it is the last that was chosen there, unless Fresh asks for a new one.
	Session string `json:"session,omitempty"`
	Fresh   bool   `json:"fresh,omitempty"`
	// From is the message that wished it, or zero for the keyboard.
	From store.Posted `json:"from,omitzero"`
}

// Awaiting is the fact that an opening has to wait for OpenCode to start. Again says that it was starting already.
type Awaiting struct {
	Opening
	Again bool
}

// Opened is the fact that OpenCode runs in a project, or why it does not.
type Opened struct {
	Opening
	Err error
	// Resumed is the session that takes the project's next task, or zero for a new one.
	Resumed store.Session
	// Interrupted says that its last work ended with its OpenCode.
	Interrupted bool
}

var (
	// openings has those that are under way by their folder, and stored has them for the next run of the bridge.
	openings change.Memory[string, Opening]
	stored   = store.Note[[]Opening]{Name: "openings"}
	// launched marks those that a worker has taken, and failures has why the last one in a folder failed.
	launched change.Memory[string, bool]
	failures change.Memory[string, error]
	// awaited is the project that was last opened, or that crashed while it was current.
	awaited = store.Note[string]{Name: "awaited", Life: 24 * time.Hour}
	// interrupted marks the sessions whose work ended with their OpenCode.
	interrupted = store.Note[bool]{Name: "interrupted", Life: 7 * 24 * time.Hour}
)

func keep(tx *change.Tx) { stored.Put(tx.Tx, slices.Collect(maps.Values(openings.All(tx)))) }

// Adopt takes up the openings that an earlier run of the bridge did not finish.
func Adopt(tx *change.Tx) {
	earlier, _ := stored.Get(tx.Tx)
	for _, o := range earlier {
		openings.Put(tx, o.Directory, o)
	}
}

// Open makes a project of the List current at once, and has OpenCode started there unless it runs.
func Open(tx *change.Tx, o Opening) {
	s, known := tx.Sessions.Get(o.Session)
	if !known && !o.Fresh {
		s, known = sessions.LastChosen(tx, func(s store.Session) bool { return s.Directory == o.Directory })
	}
	if o.Session = s.ID; known {
		sessions.Choose(tx, s)
	} else {
		sessions.ChooseFolder(tx, o.Directory)
	}
	tasks.MoveOn(tx, o.Directory)
	awaited.Put(tx.Tx, o.Directory)
	failures.Delete(tx, o.Directory)
	earlier, again := openings.All(tx)[o.Directory]
	if o.From.Chat == 0 {
		o.From = earlier.From
	}
	openings.Put(tx, o.Directory, o)
	switch _, runs := Runner(tx, o.Directory); {
	case !again && HasOwn(tx, o.Directory) && runs:
		Finish(tx, o.Directory, nil)
		return
	case !runs:
		tx.Emit(Awaiting{o, again})
	}
	keep(tx)
}

// Starting reports whether OpenCode is being started in a project.
func Starting(tx *change.Tx, directory string) bool {
	_, under := openings.All(tx)[directory]
	return under
}

// Failure is why a project's last opening failed, if it did.
func Failure(tx *change.Tx, directory string) error { return failures.Get(tx, directory) }

// Next hands a worker the folder of an opening that none has taken. The worker must Finish it.
func Next(tx *change.Tx) (directory string, found bool) {
	for directory := range openings.All(tx) {
		if !launched.Get(tx, directory) {
			launched.Put(tx, directory, true)
			return directory, true
		}
	}
	return "", false
}

// HasOwn reports whether an OpenCode that works in this folder alone is connected.
func HasOwn(tx *change.Tx, directory string) bool {
	return tx.Agents.Any(func(a state.Agent) bool { return a.Directory == directory && agents.Connected(tx, a.ID) })
}

// MayReturn reports whether a folder's OpenCode has only just lost its connection, so that starting another would make two.
func MayReturn(tx *change.Tx, directory string) bool {
	return tx.Agents.Any(func(a state.Agent) bool {
		return a.Directory == directory && agents.Present(tx, a.ID) && !agents.Connected(tx, a.ID)
	})
}

// Runner finds an OpenCode that can take a task for a project now.
func Runner(tx *change.Tx, directory string) (agent string, found bool) {
	for _, p := range sessions.PlacesIn(tx, directory) {
		if agents.Ready(tx, p.Agent) {
			return p.Agent, true
		}
	}
	return "", false
}

// resume returns a session, which it gives to an OpenCode if its own has gone.
func resume(tx *change.Tx, agent, session string) store.Session {
	s, _ := tx.Sessions.Get(session)
	if s.State == state.Gone {
		return sessions.Seen(tx, agent, session, state.Session{})
	}
	return s
}

// Listed resumes the session of each opening whose OpenCode is ready. It comes before the tasks
// that wait are routed, since OpenCode lists only its latest sessions.
func Listed(tx *change.Tx) {
	for directory, o := range openings.All(tx) {
		if agent, runs := Runner(tx, directory); runs {
			resume(tx, agent, o.Session)
		}
	}
}

// Finish ends an opening, with why it failed if it did.
func Finish(tx *change.Tx, directory string, err error) {
	fact := Opened{Opening: openings.Get(tx, directory), Err: err}
	openings.Delete(tx, directory)
	launched.Delete(tx, directory)
	keep(tx)
	if err != nil {
		failures.Put(tx, directory, err)
	}
	if agent, runs := Runner(tx, directory); runs && err == nil {
		fact.Resumed, fact.Interrupted = resume(tx, agent, fact.Session), Interrupted(tx, fact.Session)
		controls.Add(tx, store.Control{Kind: controls.Show, Agent: agent, Session: fact.Resumed.ID, Directory: directory, From: store.Posted{At: tx.Now}})
	}
	tx.Emit(fact)
}

// Began notes that a root session works.
func Began(tx *change.Tx, s store.Session) {
	See(tx, s.Directory)
	TakeUp(tx, s.ID)
}

// TakeUp forgets that a session's work was interrupted, and reports whether it was.
func TakeUp(tx *change.Tx, session string) bool {
	was := Interrupted(tx, session)
	if was {
		interrupted.Delete(tx.Tx, session)
	}
	return was
}

// Crashed notes that a root session's OpenCode has exited in the middle of its work.
func Crashed(tx *change.Tx, s store.Session) {
	if interrupted.Put(tx.Tx, true, s.ID); sessions.CurrentFolder(tx) == s.Directory {
		awaited.Put(tx.Tx, s.Directory)
	}
}

// Interrupted reports whether a session's last work ended with its OpenCode.
func Interrupted(tx *change.Tx, session string) bool {
	was, _ := interrupted.Get(tx.Tx, session)
	return was
}

// Awaited is the current project if the person has opened it, or it has crashed, and no OpenCode
// is connected there. A task that names no project must then wait for this one, whatever else runs.
func Awaited(tx *change.Tx) string {
	directory, _ := awaited.Get(tx.Tx)
	if _, runs := Runner(tx, directory); runs || directory == "" || directory != sessions.CurrentFolder(tx) || tasks.Leaving(tx, directory) {
		return ""
	}
	return directory
}
