package state

import "time"

// The statuses of a tool call.
const (
	CallRunning   = "running"
	CallCompleted = "completed"
	CallFailed    = "failed"
)

// Step is one tool call as a person follows it: what ran, who let it, and what came of it.
type Step struct {
	// ID is the tool call's. Tool, Subject and Status are as in ToolCall.
	ID      string `json:"id"`
	Tool    string `json:"tool"`
	Subject string `json:"subject,omitempty"`
	Status  string `json:"status"`
	// Exit is a command's exit code, if OpenCode told it.
	Exit *int `json:"exit,omitempty"`
	// Result is one short line: the end of a command's output, or an error.
	Result string        `json:"result,omitempty"`
	Began  time.Time     `json:"began,omitzero"`
	Took   time.Duration `json:"took,omitempty"`
	// Waits says that a request of the call waits for a person.
	Waits bool `json:"waits,omitempty"`
	// Answer is the one that decided the call. It is nil for a call that asked nobody.
	Answer *Answer `json:"answer,omitempty"`
}

// ToDoTool replaces a session's whole to-do list. Version 2 has it only with its setting experimental.todo.
const ToDoTool = "todowrite"

// IsShell reports whether a tool runs commands. Version 1 calls it bash, and version 2 shell.
func IsShell(tool string) bool { return tool == "bash" || tool == "shell" }

// Feeds has the latest steps of some sessions by their ids, oldest first.
type Feeds map[string][]Step

// EntryKind says what an entry of a transcript is.
type EntryKind string

// The kinds of entry.
const (
	EntryTask EntryKind = "task"
	// EntryPrompt is one that a plugin or OpenCode wrote in the person's place.
	EntryPrompt EntryKind = "prompt"
	EntryReply  EntryKind = "reply"
	EntryStep   EntryKind = "step"
	EntryError  EntryKind = "error"
)

// Entry is one thing that was said or done in a session.
type Entry struct {
	Kind EntryKind `json:"kind"`
	// Message is the id of the message that holds it, which may hold several. At is when that began.
	Message string    `json:"message"`
	At      time.Time `json:"at,omitzero"`
	// Text is what was said, or a step's output. Cut says that some of it is left out:
	// the start of a command's output, and the end of anything else.
	Text string `json:"text,omitempty"`
	Cut  bool   `json:"cut,omitempty"`
	// Step is set for EntryStep. Its Subject is the whole command.
	Step *Step `json:"step,omitempty"`
}

// Page is the entries of some messages that follow each other, oldest first.
type Page struct {
	Entries []Entry `json:"entries"`
	// Older asks for the page before this one. It is empty on a session's first page.
	Older string `json:"older,omitempty"`
	// Unreachable says that there are older messages, which this OpenCode cannot give in pages.
	Unreachable bool `json:"unreachable,omitempty"`
}

// FileDiff is what a session changed in one file.
type FileDiff struct {
	FileChange
	// Ref lets the OpenCode that listed the file find its patch.
	Ref string `json:"ref,omitempty"`
	// Patch is the hunks of a unified diff. A list of files leaves it out.
	Patch string `json:"patch,omitempty"`
	// Cut says that the patch is too large to be given whole, or at all.
	Cut bool `json:"cut,omitempty"`
}
