package telegram

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

const (
	longPoll = 20 * time.Second
	// Grace is how long past its time a call may be silent before its connection counts as dead.
	Grace = 10 * time.Second
	// retryPause keeps the return after an outage under 5 s.
	retryPause = 2 * time.Second
)

// Round makes one poll, which the other side may hold for as long as hold,
// hands over what came, and says how the route is doing.
type Round func(ctx context.Context, hold time.Duration) (state.Link, error)

// KeepPolling runs a route's rounds until ctx ends, and reports each change of its link.
func KeepPolling(ctx context.Context, route string, inbox state.Inbox, log *slog.Logger, round Round) {
	var reported state.Link
	// A first poll that is not held shows at once whether polling works.
	for hold, pause := time.Duration(0), time.Duration(0); wait.For(ctx, pause); {
		link, err := round(ctx, hold)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			link = Down(route, err)
		}
		if link != reported {
			reported = link
			log.Info("route changed", "route", link.Name, "health", link.Health, "cause", link.Cause)
			inbox.Report(link)
		}
		pause, hold = nextPoll(link, err)
	}
}

// nextPoll is the pause after a round, and how long the poll after it may be held.
func nextPoll(link state.Link, err error) (pause, hold time.Duration) {
	fault, isFault := errors.AsType[*state.Fault](err)
	switch {
	case err == nil && link.Health == state.Down:
		return 0, retryPause
	case err == nil:
		return 0, longPoll
	case !isFault:
		return retryPause, 0
	case strings.HasPrefix(fault.Result, "409"):
		// Only a poll that is held can be ended by a rival, and so show that it is still there.
		return retryPause, retryPause
	}
	return max(retryPause, fault.After), 0
}

// NotStored describes an error from Inbox.Receive.
func NotStored(err error) *state.Fault {
	return words.Fault(state.Passing, "", words.InboundNotStored.Text(words.TextOf(err)), words.InboundNotStoredFix.Text())
}
