package api

import (
	"context"
	"net/http"
	"reflect"

	"kirohook/bridge/state"
)

// An update is one state of a watch. A request can hold a megabyte of diff, so a
// client may ask for each to be sent only when it is new or has changed.
type update struct {
	state.Status
	// Unchanged are the places in Pending that hold only an id, and stand for that request of the update before.
	Unchanged []int `json:"unchanged,omitempty"`
}

func serveWatch(w http.ResponseWriter, r *http.Request, b Bridge) {
	var last map[string]*state.Request
	lean := r.URL.Query().Has("lean")
	// The watch ends when the reader has gone, so there is nobody to give its error to.
	_ = b.Watch(r.Context(), func(status state.Status) error {
		next := update{Status: status}
		if lean {
			next.Pending = make([]state.Request, len(status.Pending))
			for i := range status.Pending {
				// Strings that share their memory are equal at once, however long they are.
				if request := &status.Pending[i]; reflect.DeepEqual(request, last[request.ID]) {
					next.Pending[i].ID, next.Unchanged = request.ID, append(next.Unchanged, i)
				} else {
					next.Pending[i] = *request
				}
			}
			last = byID(status.Pending)
		}
		return push(w, next)
	})
}

// Watch calls each with the present state, and again after changes, until ctx
// ends or the bridge goes away. A slow reader skips states and holds up nobody.
func (c *Client) Watch(ctx context.Context, each func(state.Status)) error {
	body, err := c.open(ctx, "GET /v1/watch?lean", nil)
	if err != nil {
		return err
	}
	var last map[string]*state.Request
	return stream(body, func(next update) {
		for _, i := range next.Unchanged {
			if i >= 0 && i < len(next.Pending) && last[next.Pending[i].ID] != nil {
				next.Pending[i] = *last[next.Pending[i].ID]
			}
		}
		last = byID(next.Pending)
		each(next.Status)
	})
}

// byID copies the requests, so that whoever is given the list may reorder it.
func byID(requests []state.Request) map[string]*state.Request {
	known := make(map[string]*state.Request, len(requests))
	for _, r := range requests {
		known[r.ID] = &r
	}
	return known
}
