package opencode

import (
	"bufio"
	"errors"
	"strings"
	"time"
)

const (
	// maxText bounds one string: a command, a diff or a reply.
	maxText = 1 << 20
	// maxFrame bounds one event or one answer to a call.
	maxFrame = 16 << 20
	// maxTunnels bounds the plugins that are connected at once.
	maxTunnels = 256
	// maxSessions bounds the sessions that a connection remembers.
	maxSessions = 1024
	// maxReplies bounds the answered requests that a connection remembers.
	maxReplies = 4096
	// maxQueued bounds the events that wait for the bridge, and maxBacklog their bytes.
	// The answer to a call may come behind all that the plugin holds, which is as much.
	maxQueued  = 2048
	maxBacklog = 64 << 20
	// maxHistory bounds the messages that are read for one turn or transcript.
	maxHistory = 1024

	callTimeout = 30 * time.Second
	// pluginTimeout bounds a call to our plugin, which a task or a request can do without.
	pluginTimeout = 3 * time.Second
)

// cutMark ends a string that was cut on its way here. It is a noncharacter, which a text
// may still hold. So it counts only after leastCut bytes, which is less than any cut leaves.
const (
	cutMark  = "\uFFFF"
	leastCut = 512
)

var errTooLarge = errors.New("OpenCode sent over 16 MB at once")

// readLine returns the next line in memory of its own, so that one large
// line leaves no large buffer behind.
func readLine(r *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		piece, err := r.ReadSlice('\n')
		if line = append(line, piece...); len(line) > maxFrame {
			return nil, errTooLarge
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// isCut reports whether text is, or must be, shown in part only.
func isCut(text string) bool {
	return len(text) > maxText || strings.LastIndex(text, cutMark) >= leastCut
}

// shorten cuts text to limit bytes and marks any cut.
func shorten(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + cutMark
	}
	return strings.ReplaceAll(text, cutMark, "…")
}

// prose is a message's text, saying so if it was cut.
func prose(text string) string {
	if isCut(text) {
		return shorten(text, maxText) + "\n\n[Cut here: the rest is in OpenCode.]"
	}
	return text
}
