package api

import (
	"context"
	"net/http"

	"kirohook/bridge/state"
)

// queuer is a Bridge that holds tasks until their session is free.
type queuer interface {
	CancelTask(id string) (state.QueuedTask, error)
	FrontTask(id string) (state.QueuedTask, error)
	ResumeQueue(session string) ([]state.QueuedTask, error)
}

func queueRoutes(mux *http.ServeMux, b queuer) {
	handle(mux, "POST /v1/queue/cancel", func(_ *http.Request, id string) (any, error) { return b.CancelTask(id) })
	handle(mux, "POST /v1/queue/front", func(_ *http.Request, id string) (any, error) { return b.FrontTask(id) })
	handle(mux, "POST /v1/queue/resume", func(_ *http.Request, session string) (any, error) { return b.ResumeQueue(session) })
}

// CancelTask takes a task out of the queue, and returns it.
func (c *Client) CancelTask(ctx context.Context, id string) (state.QueuedTask, error) {
	return call[state.QueuedTask](ctx, c, "POST /v1/queue/cancel", id)
}

// FrontTask makes a task its session's next, even if it was paused or timed, and returns it.
func (c *Client) FrontTask(ctx context.Context, id string) (state.QueuedTask, error) {
	return call[state.QueuedTask](ctx, c, "POST /v1/queue/front", id)
}

// ResumeQueue ends the pause of a session's queue, or with no session that of all, and returns the tasks that go on.
func (c *Client) ResumeQueue(ctx context.Context, session string) ([]state.QueuedTask, error) {
	return call[[]state.QueuedTask](ctx, c, "POST /v1/queue/resume", session)
}
