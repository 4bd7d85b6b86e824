package api

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"kirohook/bridge/state"
)

// ruleKeeper is a Bridge that has standing rules. They are served on the Unix
// socket alone, which only its owner can open.
type ruleKeeper interface {
	Auto(change state.AutoChange) (state.Auto, error)
	Rules(ctx context.Context) ([]state.Rule, error)
	RemoveRule(ctx context.Context, id string) (state.Rule, error)
	Check(check state.Check) (state.Ruling, error)
}

func ruleRoutes(mux *http.ServeMux, b ruleKeeper) {
	handle(mux, "POST /v1/auto", func(_ *http.Request, change state.AutoChange) (any, error) { return b.Auto(change) })
	handle(mux, "GET /v1/rules", func(r *http.Request, _ none) (any, error) { return b.Rules(r.Context()) })
	handle(mux, "DELETE /v1/rules/{id}", func(r *http.Request, _ none) (any, error) { return b.RemoveRule(r.Context(), r.PathValue("id")) })
	handle(mux, "POST /v1/check", func(_ *http.Request, check state.Check) (any, error) { return b.Check(check) })
}

// Auto switches the level, and returns the levels that are then in force. An empty Level only reads them.
func (c *Client) Auto(ctx context.Context, change state.AutoChange) (state.Auto, error) {
	return call[state.Auto](ctx, c, "POST /v1/auto", change)
}

// Rules lists the rules in force: those of the settings, those made from cards, and OpenCode 2's own grants.
func (c *Client) Rules(ctx context.Context) ([]state.Rule, error) {
	return call[[]state.Rule](ctx, c, "GET /v1/rules", nil)
}

// RemoveRule takes a rule back, and returns it. For a rule of the settings, the error names its line.
func (c *Client) RemoveRule(ctx context.Context, id string) (state.Rule, error) {
	// The server would read these as a part of the route, and its 404 as that of an older bridge.
	if id == "" || id == "." || id == ".." || id == "/" {
		return state.Rule{}, errors.New("that is not a rule's id: `kirohook rules` lists them")
	}
	return call[state.Rule](ctx, c, "DELETE /v1/rules/"+url.PathEscape(id), nil)
}

// Check tells what the bridge would do with a command or an edit. It runs nothing.
func (c *Client) Check(ctx context.Context, check state.Check) (state.Ruling, error) {
	return call[state.Ruling](ctx, c, "POST /v1/check", check)
}
