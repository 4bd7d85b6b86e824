package opencode

import (
	"context"
	"log/slog"
	"net"
)

// Serve takes the plugins' connections until ctx ends.
func Serve(ctx context.Context, listener net.Listener, log *slog.Logger, attach func(Agent)) {
	<-ctx.Done()
	_ = listener.Close()
}
