package api

import (
	"context"
	"net/http"

	"kirohook/bridge/state"
)

// opener is a Bridge that can start OpenCode.
type opener interface {
	Projects() ([]state.Workspace, error)
	OpenProject(ctx context.Context, project string) (state.Workspace, error)
}

type wantedProject struct {
	Project string `json:"project"`
}

func projectRoutes(mux *http.ServeMux, b opener) {
	handle(mux, "GET /v1/projects", func(*http.Request, none) (any, error) { return b.Projects() })
	handle(mux, "POST /v1/projects/open", func(r *http.Request, in wantedProject) (any, error) { return b.OpenProject(r.Context(), in.Project) })
}

// Projects lists where OpenProject may start OpenCode, the last used first.
func (c *Client) Projects(ctx context.Context) ([]state.Workspace, error) {
	return call[[]state.Workspace](ctx, c, "GET /v1/projects", nil)
}

// OpenProject makes one of the Projects current, by its name or its folder, and starts OpenCode there
// unless it runs. It returns when OpenCode has connected, which may take 2 minutes. The start goes on if ctx ends.
func (c *Client) OpenProject(ctx context.Context, project string) (state.Workspace, error) {
	return call[state.Workspace](ctx, c, "POST /v1/projects/open", wantedProject{project})
}
