package message

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

var queueStates = map[state.QueueState]words.Phrase{
	state.InLine: words.TerminalInLine, state.SetAside: words.TerminalSetAside, state.OverBudget: words.TerminalOverBudget,
}

func taskLine(task state.QueuedTask) string {
	return Clip(strings.Join(strings.Fields(task.Text), " "), 100)
}

func sessionName(s state.Session) string {
	return strings.TrimSuffix(state.Project(s.Directory)+" · "+s.Title, " · ")
}

// Queue has a line for each task that waits, which starts with its id.
func (t Terminal) Queue(queue []state.QueuedTask, now time.Time) string {
	if len(queue) == 0 {
		return terminalLines(t.say(words.TerminalQueueEmpty))
	}
	var lines []string
	for _, task := range queue {
		waits := t.say(queueStates[task.State])
		if task.State == state.Timed {
			waits = t.say(words.TerminalTimed, Clock(task.At, now))
		}
		lines = append(lines, fmt.Sprintf("%s  %s  %s  %s", task.ID, waits, state.Project(task.Directory), taskLine(task)))
	}
	if slices.ContainsFunc(queue, func(task state.QueuedTask) bool { return task.State == state.SetAside }) {
		lines = append(lines, t.say(words.TerminalQueueHint))
	}
	return terminalLines(lines...)
}

// TaskCancelled says that a task has left the queue.
func (t Terminal) TaskCancelled(task state.QueuedTask) string {
	return terminalLines(t.say(words.TerminalCancelled, taskLine(task)))
}

// TaskIsNext says that a task has moved to the front.
func (t Terminal) TaskIsNext(task state.QueuedTask) string {
	return terminalLines(t.say(words.TerminalIsNext, taskLine(task)))
}

// QueueGoesOn counts the tasks whose pause has ended.
func (t Terminal) QueueGoesOn(tasks []state.QueuedTask) string {
	return terminalLines(t.say(words.TerminalGoesOn, len(tasks)))
}

// TurnStopped says that a session was stopped, or for a zero one that none was working.
func (t Terminal) TurnStopped(s state.Session) string {
	if s.ID == "" {
		return terminalLines(t.say(words.TerminalNoTurn))
	}
	return terminalLines(t.say(words.TerminalStopped, sessionName(s)))
}

// WhichTurn is the error for a stop that could mean any of several sessions.
func (t Terminal) WhichTurn(sessions []state.Session) error {
	lines := []string{t.say(words.TerminalWhichTurn)}
	for _, s := range sessions {
		lines = append(lines, "  "+s.ID+"  "+sessionName(s))
	}
	return errors.New(strings.TrimSpace(terminalLines(lines...)))
}
