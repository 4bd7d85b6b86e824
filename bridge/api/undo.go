package api

import (
	"context"
	"net/http"

	"kirohook/bridge/state"
)

// undoer is a Bridge that keeps checkpoints. They are served on the Unix socket alone.
type undoer interface {
	Undo(ctx context.Context, wish state.UndoWish) (state.Undo, error)
	Waive(directory string) (state.Gap, error)
}

type waiver struct {
	Directory string `json:"directory"`
}

func undoRoutes(mux *http.ServeMux, b undoer) {
	handle(mux, "POST /v1/undo", func(r *http.Request, wish state.UndoWish) (any, error) { return b.Undo(r.Context(), wish) })
	handle(mux, "POST /v1/waive", func(_ *http.Request, w waiver) (any, error) { return b.Waive(w.Directory) })
}

// Undo lists the files that taking a turn back, or putting it back, would restore. With the seal of that list, it restores them.
func (c *Client) Undo(ctx context.Context, wish state.UndoWish) (state.Undo, error) {
	return call[state.Undo](ctx, c, "POST /v1/undo", wish)
}

// Waive lets the level work make changes in a folder's project, although that has no checkpoint.
func (c *Client) Waive(ctx context.Context, directory string) (state.Gap, error) {
	return call[state.Gap](ctx, c, "POST /v1/waive", waiver{directory})
}
