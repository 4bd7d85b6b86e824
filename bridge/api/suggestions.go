package api

import (
	"context"
	"net/http"

	"kirohook/bridge/state"
)

// suggester is a Bridge that finds rules in the history.
type suggester interface {
	Suggestions() ([]state.Suggestion, error)
	Adopt(id string) (state.Rule, error)
}

func suggestionRoutes(mux *http.ServeMux, b suggester) {
	handle(mux, "GET /v1/suggestions", func(*http.Request, none) (any, error) { return b.Suggestions() })
	handle(mux, "POST /v1/suggestions/adopt", func(_ *http.Request, id string) (any, error) { return b.Adopt(id) })
}

// Suggestions lists the few rules that would have saved the most presses, the best first.
func (c *Client) Suggestions(ctx context.Context) ([]state.Suggestion, error) {
	return call[[]state.Suggestion](ctx, c, "GET /v1/suggestions", nil)
}

// Adopt makes a rule of a suggestion, by the id of its Rule. It fails if that is no longer suggested.
func (c *Client) Adopt(ctx context.Context, id string) (state.Rule, error) {
	return call[state.Rule](ctx, c, "POST /v1/suggestions/adopt", id)
}
