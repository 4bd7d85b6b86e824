package ui

import (
	"context"

	"kirohook/bridge/state"
)

// Client is all that the dashboard knows of the bridge. *api.Client is one.
type Client interface {
	Watch(ctx context.Context, each func(state.Status)) error
	Answer(ctx context.Context, id string, answer state.Answer) (state.Verdict, error)
	History(ctx context.Context, filter string, limit int) ([]state.Request, error)
	Send(ctx context.Context, task state.Task) (state.Sent, error)
	Stop(ctx context.Context, session string) error
	Transcript(ctx context.Context, session string, limit int) ([]state.Line, error)
	Delivery(ctx context.Context, id int64) (state.Delivery, error)
	Retry(ctx context.Context, id int64) error
	Drop(ctx context.Context, id int64) error
}
