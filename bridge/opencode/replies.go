package opencode

import (
	"slices"
	"sync"
)

// replies remembers the latest requests that OpenCode has reported a reply to.
// The reply can reach us before the request does: a listing that was read just
// before the reply still holds the request, and events may be out of order.
// Such a request must not be passed on, or its card would wait for ever.
type replies struct {
	mu sync.Mutex
	// sources holds OpenCode's ids of the requests, oldest first.
	sources []string
}

func (r *replies) add(source string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.sources) == maxReplies {
		r.sources = r.sources[1:]
	}
	r.sources = append(r.sources, source)
}

func (r *replies) has(source string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.sources, source)
}
