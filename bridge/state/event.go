package state

import (
	"errors"
	"strings"
	"time"
)

// EventKind names something that happened in OpenCode.
type EventKind string

// The kinds of event, with the fields that each sets beside Session.
const (
	// SessionSeen sets Info, whose zero fields change nothing and whose State
	// is ignored. It comes before any other event of a session, and a parent's
	// before its subagent's.
	SessionSeen    EventKind = "session"
	SessionDeleted EventKind = "deleted"
	// Prompted means that a person gave the session a task.
	Prompted EventKind = "prompted"
	// TurnStarted may repeat within a turn, as it does after TurnRetrying. It sets ByProgram.
	TurnStarted EventKind = "started"
	// TurnRetrying sets Text to the cause, and RetryAt if that is known.
	TurnRetrying EventKind = "retrying"
	// TurnEnded sets Turn. It comes once for each turn, a subagent's too.
	TurnEnded EventKind = "ended"
	// ToolCalled sets Tool, when a call starts and again when it ends.
	ToolCalled EventKind = "tool"
	// Said and Thought set Text to the next piece of the assistant's output.
	// They come only while the agent was told to stream.
	Said    EventKind = "said"
	Thought EventKind = "thought"
	// Asked sets Request. It may repeat, but never follows the request's Replied.
	Asked EventKind = "asked"
	// Replied sets Source and Answer, with its Decision and any Choices. It may repeat.
	Replied EventKind = "replied"
	// Retracted sets Source to a gated call that stopped waiting with no answer, and did not run.
	Retracted EventKind = "retracted"
)

// Event is one thing that happened in OpenCode, the same for every version.
type Event struct {
	Kind    EventKind `json:"kind"`
	Session string    `json:"session"`
	Info    *Session  `json:"info,omitempty"`
	Turn    *Turn     `json:"turn,omitempty"`
	Tool    *ToolCall `json:"tool,omitempty"`
	Request *Request  `json:"request,omitempty"`
	Source  string    `json:"source,omitempty"`
	Answer  *Answer   `json:"answer,omitempty"`
	Text    string    `json:"text,omitempty"`
	// ByProgram says that the turn answers a prompt which a plugin wrote.
	ByProgram bool      `json:"by_program,omitempty"`
	RetryAt   time.Time `json:"retry_at,omitzero"`
}

// ToolCall is one use of a tool by the agent.
type ToolCall struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Subject is one short line: the command, file or pattern.
	Subject string `json:"subject,omitempty"`
	// Status is "running", "completed" or "failed".
	Status string `json:"status"`
	// Output is the start of the result or error.
	Output string `json:"output,omitempty"`
	// Result is the last line of a command's output, or the first of an error. Exit is a command's exit code, if that is known.
	Result string `json:"result,omitempty"`
	Exit   *int   `json:"exit,omitempty"`
	// Digest is the same for two calls that ended with the same input and the same result, if those are known.
	Digest string `json:"digest,omitempty"`
	// Notice is the input of a call to the MCP tool notify_openclaw.
	Notice *Notice `json:"notice,omitempty"`
}

// TurnResult is how a turn ended.
type TurnResult string

// The results. TurnRejected is a turn that a plain rejection ended.
const (
	TurnFinished TurnResult = "finished"
	TurnFailed   TurnResult = "failed"
	TurnAborted  TurnResult = "aborted"
	TurnRejected TurnResult = "rejected"
)

// Ending is what was amiss with a turn that finished.
type Ending string

// The endings.
const (
	// EndedCutOff is a reply that reached the model's length limit.
	EndedCutOff Ending = "cut off"
	// EndedFiltered is a reply that the provider's content filter stopped.
	EndedFiltered Ending = "filtered"
	// EndedEmpty is a last message with no text.
	EndedEmpty Ending = "empty"
)

// Turn is the end of one stretch of work.
type Turn struct {
	// ID is the same however often this turn is learnt of, and by whatever way.
	ID     string     `json:"id"`
	Result TurnResult `json:"result"`
	// Reply is the assistant's last message, in Markdown.
	Reply     string `json:"reply,omitempty"`
	ErrorType string `json:"error_type,omitempty"`
	Error     string `json:"error,omitempty"`
	// Files, Took and Cost are of this turn alone.
	Files []FileChange  `json:"files,omitempty"`
	Took  time.Duration `json:"took,omitempty"`
	Cost  float64       `json:"cost,omitempty"`
	// Task is the first line of what a person asked for, if a person began the turn.
	Task string `json:"task,omitempty"`
	// Plan is set if the turn has made a plan.
	Plan Plan `json:"plan,omitzero"`
	// Compaction says that the turn only compacted the session.
	Compaction bool `json:"compaction,omitempty"`
	// Ending is empty for a turn that finished as it should.
	Ending Ending `json:"ending,omitempty"`
	// OpenToDos counts the to-dos that are left. It is known only where a plugin may act on them.
	OpenToDos int `json:"open_todos,omitempty"`
	// PromptWithin says that a program is likely to prompt the session on, and how long that may take.
	PromptWithin time.Duration `json:"prompt_within,omitempty"`
}

// FileChange counts the lines that a turn changed in a file.
type FileChange struct {
	Path    string `json:"path"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
}

// Listing is what an OpenCode says is true now.
type Listing struct {
	// Sessions are those that are busy, have a request or were asked about,
	// with their parents first, and a few recent root ones. State is Working,
	// Retrying or Idle. One that was asked about and no longer exists is Gone.
	Sessions []Session
	// Requests are all open permissions and questions, those of an aborted turn too.
	// One whose Replied has already been sent is left out.
	Requests []Request
	// Turns has the last turn of each session that was asked about and is idle.
	// An OpenCode that replays no events adds, in a connection's first listing,
	// those of its recent root sessions, whose Started says when the turn began.
	Turns map[string]Turn
}

// Prompt is a task on its way into a session.
type Prompt struct {
	// Key and Began are the same on each try, so that a try can look for an
	// earlier one. Again says that there may have been one.
	Key   string
	Began time.Time
	Again bool

	Session Session
	Text    string
	Files   []File
	// Folder is where the Files that no model takes are saved. Empty means the system's temporary folder.
	Folder string
	// Command is one of OpenCode's slash commands; Text is then its arguments.
	Command string
	// An empty Model or Mode keeps what the session had.
	Model, Mode string
}

// Line is one message in a session's transcript.
type Line struct {
	FromUser bool   `json:"from_user,omitempty"`
	Text     string `json:"text"`
}

// ProjectsError is why an OpenCode that serves every folder opened no session
// when none was named: it has these open, and the person must choose. With no
// Directories it has no project open yet, and the task must wait for one.
type ProjectsError struct{ Directories []string }

func (e *ProjectsError) Error() string {
	if len(e.Directories) == 0 {
		return "OpenCode has no project open yet"
	}
	return "OpenCode has several projects open: " + strings.Join(e.Directories, ", ")
}

// An agent's error wraps one of these when trying again cannot help.
var (
	// ErrNotFound is for a request or session that does not exist, or no longer does.
	ErrNotFound = errors.New("not found")
	// ErrRefused is for a call that was understood and turned down.
	ErrRefused = errors.New("refused")
)
