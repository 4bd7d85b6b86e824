// Package opencode connects to running OpenCodes and turns what they say into
// state's values. Version 1 dials in through the plugin kiro-hook.js; version
// 2 is found by its service file and reached over HTTP.
package opencode

import (
	"context"

	"kirohook/bridge/state"
)

// Agent is one connection to one OpenCode. Its methods are those of bridge.Agent.
type Agent interface {
	Info() state.Agent
	Events() <-chan state.Event
	List(ctx context.Context, known []state.Session) (state.Listing, error)
	Reply(ctx context.Context, request state.Request, answer state.Answer) error
	Open(ctx context.Context, directory string) (state.Session, error)
	Prompt(ctx context.Context, prompt state.Prompt) error
	Abort(ctx context.Context, session state.Session) error
	Choices(ctx context.Context, directory string) (state.Choices, error)
	Diff(ctx context.Context, session state.Session) (string, error)
	Transcript(ctx context.Context, session state.Session, limit int) ([]state.Line, error)
	Stream(on bool)
}
