package watchdog

import (
	"maps"
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/watchdog/internal/loop"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// mostRunning bounds the running calls that are remembered, since the end of one may be missed.
const mostRunning = 64

// A history is the tool calls of a root session and its subagents. It is replaced, never changed in place.
type history struct {
	running []loop.Call
	// ended has the latest calls of each session, and under "" those of all together.
	// A subagent's loop shows in its own, however busy the others are.
	ended map[string][]loop.Call
	// unasked counts the calls that have ended since OpenCode last asked for a permission.
	unasked int
}

var histories change.Memory[string, history]

// Asked takes a new request, which shows that a pause would hold its session up.
func Asked(tx *change.Tx, r store.Request) {
	if h := histories.Get(tx, r.Root); h.unasked > 0 {
		h.unasked = 0
		histories.Put(tx, r.Root, h)
	}
}

func called(tx *change.Tx, root store.Session, session string, tool state.ToolCall) {
	call := loop.Call{Session: session, ID: tool.ID, Digest: tool.Digest, Label: tool.Name}
	if tool.Subject != "" {
		call.Label += ": " + tool.Subject
	}
	tx.Redact(&call.Label)
	same := func(other loop.Call) bool { return other.Session == session && other.ID == tool.ID }
	h := histories.Get(tx, root.ID)
	// OpenCode may announce an end twice, and some providers give every call the same id.
	repeated := !slices.ContainsFunc(h.running, same) && slices.ContainsFunc(h.ended[session], same)
	h.running = slices.DeleteFunc(slices.Clone(h.running), same)
	switch {
	case tool.Status == "running":
		h.running = append(h.running[max(0, len(h.running)-mostRunning+1):], call)
	case call.Digest != "" && !repeated && root.Busy(): // A fork announces the calls that it copies, while it rests.
		ended := map[string][]loop.Call{}
		maps.Copy(ended, h.ended)
		h.ended, h.unasked = ended, h.unasked+1
		for _, whose := range []string{session, ""} {
			ended[whose] = loop.Add(ended[whose], call)
			if found, ok := loop.Find(ended[whose]); ok {
				pause(tx, state.Pause{Cause: state.InLoop, Session: root.ID, Calls: found.Labels(), Count: len(found.Calls), Unheld: h.unasked >= len(found.Calls)})
			}
		}
	}
	histories.Put(tx, root.ID, h)
}

func rewrite(tx *change.Tx, root string, edit func(*history)) {
	if h, known := histories.All(tx)[root]; known {
		h.running, h.ended = slices.Clone(h.running), maps.Clone(h.ended)
		edit(&h)
		histories.Put(tx, root, h)
	}
}

func forgetRunning(tx *change.Tx, root string) {
	rewrite(tx, root, func(h *history) { h.running = nil })
}

func forgetEnded(tx *change.Tx, root string) {
	rewrite(tx, root, func(h *history) { h.ended = nil })
}

func forgetSubagent(tx *change.Tx, root, session string) {
	rewrite(tx, root, func(h *history) {
		h.running = slices.DeleteFunc(h.running, func(call loop.Call) bool { return call.Session == session })
		delete(h.ended, session)
	})
}
