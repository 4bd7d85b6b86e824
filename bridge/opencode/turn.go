package opencode

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// A message is one of a session's, the same for every version. Times are in
// Unix milliseconds.
type message struct {
	id                 string
	user               bool
	created, completed int64
	text               string
	calls              []toolCall
	cost               float64
	// opens marks the first message of a turn.
	opens bool
	// result is how the turn ends if this is its last message. It is empty if
	// more should follow.
	result  state.TurnResult
	failure *failure
	// finish is the model's reason for stopping.
	finish string
	// byPlugin marks a message that a plugin wrote in the user's name.
	byPlugin bool
	// compacts marks the wish for a compaction, and the summary that it makes.
	compacts bool
	// touched are the files that an assistant's step changed. Version 1 counts
	// their lines in the files of the user's message.
	touched []string
	files   []state.FileChange
	choice  choice
}

func (m message) ended() int64 { return max(m.created, m.completed) }

// declined reports a tool's error that a plain rejection or a dismissed
// question caused. OpenCode marks those by their wording alone.
func declined(toolError string) bool {
	toolError = strings.TrimPrefix(toolError, "Error: ")
	return slices.Contains([]string{
		"The user rejected permission to use this specific tool call.",
		"The user dismissed this question",
		"The user declined this tool call",
	}, toolError)
}

// firstLook is a number of messages that holds most turns.
const firstLook = 16

// lookBack reads more and more of a session until enough says so.
func (c *connection) lookBack(ctx context.Context, session string, enough func([]message) bool) ([]message, error) {
	var messages []message
	for limit := firstLook; limit <= maxHistory; limit *= 8 {
		page, more, err := c.dialect.history(ctx, session, limit)
		if err != nil && (messages == nil || lost(err)) {
			return nil, err
		} else if err != nil {
			c.log.Warn("cannot read all of a long session", "session", session, "error", err)
			break
		}
		if messages = page; !more || enough(messages) {
			break
		}
	}
	return messages, nil
}

// lastTurn returns the messages of the last turn begun by the given time, and
// whether the session has newer ones.
func (c *connection) lastTurn(ctx context.Context, session string, at int64) ([]message, bool, error) {
	span := func(messages []message) (start, end int) {
		end = len(messages)
		for end > 0 && messages[end-1].created > at {
			end--
		}
		start = end - 1
		for start >= 0 && !messages[start].opens {
			start--
		}
		return start, end
	}
	messages, err := c.lookBack(ctx, session, func(messages []message) bool {
		// The oldest one that was read may only seem to open a turn.
		start, _ := span(messages)
		return start > 0
	})
	start, end := span(messages)
	return messages[max(start, 0):end], end < len(messages), err
}

// decisive is the message that names a turn and tells how it ended: the
// assistant's last, since a task that was queued may be left unanswered.
func decisive(turn []message) message {
	for _, m := range slices.Backward(turn) {
		if !m.user || m.result != "" {
			return m
		}
	}
	return turn[len(turn)-1]
}

// summarise describes a turn that has ended. Cause is an error that OpenCode
// announced, which it may not have stored yet.
func summarise(messages []message, cause *failure) state.Turn {
	last := decisive(messages)
	turn := state.Turn{
		ID:     last.id,
		Result: last.result,
		Took:   time.Duration(last.ended()-messages[0].created) * time.Millisecond,
	}
	if turn.Compaction = !slices.ContainsFunc(messages, func(m message) bool { return !m.compacts }); turn.Compaction && finishes(last.finish) {
		turn.Result = cmp.Or(turn.Result, state.TurnFinished)
	}
	if first := messages[0]; first.user && !first.byPlugin {
		turn.Task = headline(first.text)
	}
	if turn.Result == "" {
		turn.Result = state.TurnAborted
		if cause != nil {
			turn.Result = cause.result()
		}
	}
	if cause = cmp.Or(last.failure, cause); cause != nil && turn.Result == state.TurnFailed {
		turn.ErrorType, turn.Error = cause.kind(), cause.text()
	}
	if turn.Result == state.TurnFinished && !turn.Compaction {
		turn.Ending = last.ending()
	}
	// Tasks that were queued run in one turn, and each has an answer of its own.
	var answers []string
	var latest string
	for _, m := range messages {
		turn.Cost += m.cost
		if !m.user && m.text != "" {
			latest = m.text
			if m.result == state.TurnFinished {
				answers = append(answers, m.text)
			}
		}
	}
	turn.Reply = prose(cmp.Or(strings.Join(answers, "\n\n"), latest))
	return turn
}

// headline is the first line of a task that says something of it. Quoted lines are someone
// else's words, and a slash command's template or an attached file begins with a tag.
func headline(task string) string {
	for line := range strings.Lines(ownWords(task)) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "<command-") || strings.HasPrefix(line, "<auto-slash-command") || strings.HasPrefix(line, "<attached-file"):
			return ""
		case line != "" && line[0] != '>':
			return shorten(line, 1000)
		}
	}
	return ""
}

// ending is what is amiss with a message that finishes a turn.
func (m message) ending() state.Ending {
	switch {
	case m.finish == "length":
		return state.EndedCutOff
	case m.finish == "content-filter":
		return state.EndedFiltered
	case strings.TrimSpace(m.text) == "":
		return state.EndedEmpty
	}
	return ""
}

func (f *failure) result() state.TurnResult {
	if f.Name == "MessageAbortedError" || f.Type == "aborted" {
		return state.TurnAborted
	}
	return state.TurnFailed
}

// finishes reports whether a model's reason for stopping ends the turn.
func finishes(reason string) bool {
	return reason != "" && reason != "tool-calls" && reason != "unknown"
}
