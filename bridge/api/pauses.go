package api

import (
	"context"
	"net/http"

	"kirohook/bridge/state"
)

// resumer is a Bridge that has a watchdog.
type resumer interface {
	Resume(id string) (state.Pause, error)
}

func pauseRoutes(mux *http.ServeMux, b resumer) {
	handle(mux, "POST /v1/resume", func(_ *http.Request, id string) (any, error) { return b.Resume(id) })
}

// Resume ends a pause of the watchdog's, and returns it.
func (c *Client) Resume(ctx context.Context, id string) (state.Pause, error) {
	return call[state.Pause](ctx, c, "POST /v1/resume", id)
}
