package api

import (
	"context"
	"errors"
	"io"
	"time"

	"kirohook/bridge/internal/wait"
)

// Some calls rightly take minutes, and a stream never ends, so no call has a time limit of its own.
// Instead, while one is under way, the bridge must keep answering a call that costs it nothing.
const (
	firstPulse  = 2 * time.Second
	pulseEvery  = 10 * time.Second
	pulseWithin = 8 * time.Second
)

var errFrozen = errors.New("the bridge has stopped answering, so the result is unknown: restart it, and look again")

// watched is a reply's body, whose call ends with errFrozen if the bridge stops answering.
type watched struct {
	io.ReadCloser
	ctx context.Context
	end context.CancelCauseFunc
}

func (w watched) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	return n, causeOf(w.ctx, err)
}

func (w watched) Close() error {
	defer w.end(nil)
	return w.ReadCloser.Close()
}

// causeOf is a call's error, or errFrozen if that is what ended it.
func causeOf(ctx context.Context, err error) error {
	if err != nil && errors.Is(context.Cause(ctx), errFrozen) {
		return errFrozen
	}
	return err
}

// open makes a call, and returns the body of its reply.
func (c *Client) open(ctx context.Context, route string, in any) (io.ReadCloser, error) {
	ctx, end := context.WithCancelCause(ctx)
	go func() {
		for pause := firstPulse; wait.For(ctx, pause); pause = pulseEvery {
			if c.silent(ctx) {
				end(errFrozen)
			}
		}
	}()
	body, err := c.send(ctx, route, in)
	if err != nil {
		defer end(nil)
		return nil, causeOf(ctx, err)
	}
	return watched{body, ctx, end}, nil
}

// silent reports whether the bridge takes a call and says nothing at all.
func (c *Client) silent(ctx context.Context) bool {
	ctx, cancel := context.WithTimeoutCause(ctx, pulseWithin, errFrozen)
	defer cancel()
	body, err := c.send(ctx, "GET /v1/summary", nil)
	if err == nil {
		_ = body.Close() // It has answered, which is all that was asked.
	}
	return errors.Is(causeOf(ctx, err), errFrozen)
}
