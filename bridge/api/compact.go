package api

import (
	"context"
	"net/http"

	"kirohook/bridge/state"
)

// compacter is a Bridge that can have a session compacted.
type compacter interface {
	Compact(ctx context.Context, session string) (state.Session, error)
}

func compactRoute(mux *http.ServeMux, b compacter) {
	handle(mux, "POST /v1/sessions/{id}/compact", func(r *http.Request, _ none) (any, error) { return b.Compact(r.Context(), r.PathValue("id")) })
}

// Compact has an idle session compacted, and returns when that has begun. The session
// shows as working meanwhile, and its Context as Compacted afterwards.
func (c *Client) Compact(ctx context.Context, session string) error {
	_, err := call[none](ctx, c, "POST "+sessionPath(session)+"/compact", nil)
	return err
}
