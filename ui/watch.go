package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

// A lost bridge is usually taken over at once, so the first tries are quick.
const firstRetry, lastRetry = 10 * time.Millisecond, time.Second

type offlineMsg struct{ err error }

// watch sends each status, and each loss of the bridge, until ctx ends.
func watch(ctx context.Context, client Client, send func(tea.Msg)) {
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		err := client.Watch(ctx, func(status state.Status) {
			pause = firstRetry
			send(status)
		})
		if ctx.Err() != nil {
			return
		}
		send(offlineMsg{err})
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}
