package opencode

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/internal/wait"

	"golang.org/x/sync/semaphore"
)

// Serve takes the connections of version 1's plugins and calls attach for
// each, which should return when Events closes. When ctx ends, Serve closes
// the listener and returns after every attach has.
func Serve(ctx context.Context, listener net.Listener, log *slog.Logger, attach func(bridge.Agent)) {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	var tunnels sync.WaitGroup
	defer tunnels.Wait()
	room := semaphore.NewWeighted(maxTunnels)
	for {
		socket, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			log.Warn("cannot take a connection from OpenCode", "error", err)
			if !wait.For(ctx, time.Second) {
				return
			}
		case !room.TryAcquire(1):
			log.Warn("refusing an OpenCode: too many are connected", "limit", maxTunnels)
			_ = socket.Close()
		default:
			tunnels.Go(func() {
				defer room.Release(1)
				if err := serveTunnel(ctx, socket, log, attach); err != nil && ctx.Err() == nil {
					log.Warn("OpenCode's plugin did not connect", "error", err)
				}
			})
		}
	}
}
