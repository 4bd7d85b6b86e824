package message

import (
	"fmt"
	"strings"

	"kirohook/bridge/state"
)

// Verb is what a button does. Buttons stay in the chat for good, so a verb's
// letters never change their meaning.
type Verb string

// The verbs, by what their ID names.
const (
	// A request. One that approves carries the request's Round as the Step.
	Run           Verb = "run"
	Reject        Verb = "reject"
	AskAlways     Verb = "ask"
	ConfirmAlways Verb = "always"
	ForSession    Verb = "session"
	ForProject    Verb = "project"
	TakeUp        Verb = "takeup"
	Back          Verb = "back"
	Choose        Verb = "choose"
	Done          Verb = "done"

	// A menu.
	Pick Verb = "pick"
	Page Verb = "page"

	// A task. Move carries the seal of a folder as the Step.
	Start   Verb = "start"
	Discard Verb = "discard"
	Front   Verb = "front"
	Steer   Verb = "steer"
	Move    Verb = "move"

	// A paused queue, by its session's short id, with the seal of its tasks as the Step.
	QueueOn   Verb = "queueon"
	QueueDrop Verb = "queuedrop"
	// The list of the queue, with its page as the Step.
	QueuePage Verb = "queue"

	// A reply to the reports of several sessions, with the one that it is for as the Option.
	SendTo Verb = "sendto"

	// A session, by its short id.
	Use  Verb = "use"
	Stop Verb = "stop"

	// A session whose OpenCode is to be started, or whose interrupted work is to go on.
	Reopen  Verb = "reopen"
	CarryOn Verb = "carryon"

	// A session whose plan is to be carried out, with the plan's seal as the Step.
	RunPlan Verb = "plan"
	// The list of sessions, with a page as the Step.
	Sessions Verb = "sessions"

	// Two readings of a task, with the one that was meant as the Option.
	Meant Verb = "meant"

	// A project, with 1 as the Option for a new session. Projects turns to the page that is its Step.
	Open     Verb = "open"
	Projects Verb = "projects"

	// A turn. Undo and Redo carry the seal of a list of files as the Step, or none to ask for that list.
	Undo  Verb = "undo"
	Redo  Verb = "redo"
	Keep  Verb = "keep"
	Waive Verb = "waive"

	// Some files of a project, of which Option is one.
	GetFile   Verb = "file"
	AgreeFile Verb = "agreefile"
	LeaveFile Verb = "leavefile"

	// The failed deliveries up to one.
	Resend Verb = "resend"
	GiveUp Verb = "giveup"

	// A pause.
	GoOn    Verb = "goon"
	StopAll Verb = "stopall"

	// A level, with its hours as the Step.
	SetLevel Verb = "level"
	// A rule.
	RemoveRule Verb = "unrule"
	// A /kiro command, by its name.
	Command Verb = "command"
)

// Press is what a button carries.
type Press struct {
	Verb Verb
	ID   string
	// Step is a question or a page, and Option one of its choices.
	Step, Option int
}

// Button is a button that sends this press.
func (p Press) Button(label string) state.Button {
	style := map[Verb]string{Run: state.Approving, Reject: state.Refusing}[p.Verb]
	return state.Button{Label: label, Data: fmt.Sprint(p.Verb, ":", p.ID, ":", p.Step, ":", p.Option), Style: style}
}

// ReadPress reads a button's data, which anyone's client can make up.
func ReadPress(data string) (p Press, ok bool) {
	_, err := fmt.Sscan(strings.ReplaceAll(data, ":", " "), &p.Verb, &p.ID, &p.Step, &p.Option)
	return p, err == nil && p.Step >= 0 && p.Option >= 0
}
