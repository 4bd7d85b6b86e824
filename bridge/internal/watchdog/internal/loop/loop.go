// Package loop tells when an agent's latest tool calls only repeat themselves. It is pure.
package loop

import "slices"

const (
	// Window is how many calls are looked at, and so the most that a loop runs before it is found.
	Window = 24
	// shortest is the fewest calls that make a loop, and rounds how often each of them must have come.
	shortest = 12
	rounds   = 3
)

// A Call is a tool call that has ended.
type Call struct {
	Session, ID string
	// Digest is the same for the same input with the same result.
	Digest string
	// Label is what people are shown of it.
	Label string
}

// A Loop is a run of calls that brought nothing new.
type Loop struct {
	// Calls are the whole run, oldest first.
	Calls []Call
}

// Labels has the label of each different call, in the order that they first came.
func (l Loop) Labels() (labels []string) {
	seen := map[string]bool{}
	for _, call := range l.Calls {
		if !seen[call.Digest] {
			seen[call.Digest], labels = true, append(labels, call.Label)
		}
	}
	return labels
}

// Add returns the latest calls with one more. It leaves the given slice as it is.
func Add(latest []Call, call Call) []Call {
	return append(slices.Clone(latest[max(0, len(latest)-Window+1):]), call)
}

// Find returns the loop that the latest calls end in, if they do. Their order
// does not matter, since the calls of one step run side by side and end in any order.
func Find(latest []Call) (Loop, bool) {
	all, own := map[string]int{}, map[[2]string]int{}
	// rare counts the different calls that have not come often enough. Subagents that
	// each begin with the same few calls are no loop, so one session must have repeated itself.
	rare, repeats := 0, false
	for i, call := range slices.Backward(latest) {
		switch all[call.Digest]++; all[call.Digest] {
		case 1:
			rare++
		case rounds:
			rare--
		}
		key := [2]string{call.Session, call.Digest}
		own[key]++
		if repeats = repeats || own[key] >= rounds; repeats && rare == 0 && len(latest)-i >= shortest {
			return Loop{latest[i:]}, true
		}
	}
	return Loop{}, false
}
