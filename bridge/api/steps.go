package api

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"kirohook/bridge/state"
)

// workReader is a Bridge that shows what the sessions do.
type workReader interface {
	Feeds(sessions []string, limit int) (state.Feeds, error)
	Page(ctx context.Context, session, before string, messages int) (state.Page, error)
	ChangedFiles(ctx context.Context, session string) ([]state.FileDiff, error)
	Patch(ctx context.Context, session string, file state.FileDiff) (state.FileDiff, error)
}

func workRoutes(mux *http.ServeMux, b workReader) {
	handle(mux, "GET /v1/feeds", func(r *http.Request, _ none) (any, error) {
		return b.Feeds(r.URL.Query()["session"], number(r, "limit", 10))
	})
	handle(mux, "GET /v1/sessions/{id}/page", func(r *http.Request, _ none) (any, error) {
		return b.Page(r.Context(), r.PathValue("id"), r.FormValue("before"), number(r, "messages", 20))
	})
	handle(mux, "GET /v1/sessions/{id}/files", func(r *http.Request, _ none) (any, error) {
		return b.ChangedFiles(r.Context(), r.PathValue("id"))
	})
	handle(mux, "GET /v1/sessions/{id}/patch", func(r *http.Request, _ none) (any, error) {
		return b.Patch(r.Context(), r.PathValue("id"), state.FileDiff{FileChange: state.FileChange{Path: r.FormValue("path")}, Ref: r.FormValue("ref")})
	})
}

// Feeds reads the latest steps of some sessions, at most limit of each. It asks no OpenCode.
func (c *Client) Feeds(ctx context.Context, sessions []string, limit int) (state.Feeds, error) {
	query := url.Values{"session": sessions, "limit": {strconv.Itoa(limit)}}
	return call[state.Feeds](ctx, c, "GET /v1/feeds?"+query.Encode(), nil)
}

// Page reads so many messages of a session's transcript: the last ones, or those before a page whose Older is given.
func (c *Client) Page(ctx context.Context, session, before string, messages int) (state.Page, error) {
	query := url.Values{"before": {before}, "messages": {strconv.Itoa(messages)}}
	return call[state.Page](ctx, c, "GET "+sessionPath(session)+"/page?"+query.Encode(), nil)
}

// ChangedFiles lists the files that a session has changed, without their patches.
func (c *Client) ChangedFiles(ctx context.Context, session string) ([]state.FileDiff, error) {
	return call[[]state.FileDiff](ctx, c, "GET "+sessionPath(session)+"/files", nil)
}

// Patch reads the patch of a file that ChangedFiles listed.
func (c *Client) Patch(ctx context.Context, session string, file state.FileDiff) (state.FileDiff, error) {
	query := url.Values{"path": {file.Path}, "ref": {file.Ref}}
	return call[state.FileDiff](ctx, c, "GET "+sessionPath(session)+"/patch?"+query.Encode(), nil)
}
