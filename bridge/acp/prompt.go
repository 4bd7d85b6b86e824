package acp

import (
	"context"
	"errors"
	"fmt"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
)

const (
	// stopWait is how long a cancelled prompt waits for its turn to end.
	stopWait = 10 * time.Second
	// busyWait gives the turn of a task that came first time to start.
	busyWait = 250 * time.Millisecond
)

var (
	errLost    = errors.New("lost sight of the turn, which may still be running: check that `kirohook` and OpenCode are up, then load the session again")
	errDeleted = errors.New("the session was deleted in OpenCode")
	errBusy    = errors.New("a task from the queue took the session first")
)

// Cancel has nothing to add: the SDK ends the prompt's context.
func (a *agent) Cancel(context.Context, sdk.CancelNotification) error { return nil }

func (a *agent) Prompt(ctx context.Context, in sdk.PromptRequest) (sdk.PromptResponse, error) {
	task, err := taskOf(in.Prompt)
	if err != nil {
		return sdk.PromptResponse{}, invalid(err)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s, err := a.change(in.SessionId, func(s *session) error { s.cancel = cancel; return nil })
	if err != nil {
		return sdk.PromptResponse{}, err
	}
	task.Session, task.Directory, task.IfFree = string(in.SessionId), s.directory, true

	var turn state.Turn
	for err = errBusy; errors.Is(err, errBusy); {
		if err = a.awaitIdle(ctx, task); err == nil {
			turn, err = a.run(ctx, task)
		}
	}
	switch {
	case ctx.Err() != nil, turn.Result == state.TurnAborted:
		return sdk.PromptResponse{StopReason: sdk.StopReasonCancelled}, nil
	case err != nil:
		return sdk.PromptResponse{}, failure(err)
	case turn.Result == state.TurnFailed:
		return sdk.PromptResponse{}, failure(fmt.Errorf("OpenCode's turn failed: %s", turn.Error))
	case turn.Ending == state.EndedCutOff:
		return sdk.PromptResponse{StopReason: sdk.StopReasonMaxTokens}, nil
	}
	return sdk.PromptResponse{StopReason: sdk.StopReasonEndTurn}, nil
}

// awaitIdle holds a task back while someone else's turn runs. OpenCode would
// fold it into that turn, whose output and cancelling are not this client's.
func (a *agent) awaitIdle(ctx context.Context, task state.Task) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var events <-chan state.Event
	for {
		now, err := a.bridge.Load(ctx, task.Session, task.Directory)
		if err != nil || !now.Busy() {
			return err
		}
		if events == nil { // Look again once subscribed, or the end could slip by.
			if events, err = a.follow(ctx, task.Session); err != nil {
				return err
			}
			a.tell(ctx, sdk.SessionId(task.Session), sdk.UpdateAgentThoughtText("Waiting for the session's running turn to end.\n"))
			continue
		}
		if err := awaitEnd(events); err != nil {
			return err
		}
	}
}

func awaitEnd(events <-chan state.Event) error {
	for event := range events {
		switch event.Kind {
		case state.TurnEnded:
			return nil
		case state.SessionDeleted:
			return errDeleted
		default:
		}
	}
	return errLost
}

// run sends a task and relays its turn. When ctx ends it stops the turn, and
// so the calls to the bridge must outlive ctx.
func (a *agent) run(ctx context.Context, task state.Task) (state.Turn, error) {
	if err := ctx.Err(); err != nil {
		return state.Turn{}, err
	}
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		select {
		case <-a.client().Done():
		case <-lasting.Done():
		case <-time.After(stopWait):
		}
		cancel()
	})()
	events, err := a.follow(lasting, task.Session)
	if err != nil {
		return state.Turn{}, err
	}
	sent, err := a.bridge.Send(lasting, task)
	if err != nil {
		return state.Turn{}, err
	}
	if sent.Busy {
		wait.For(ctx, busyWait)
		return state.Turn{}, errBusy
	}
	id := sdk.SessionId(task.Session)
	relay := relay{send: func(update sdk.SessionUpdate) { a.tell(ctx, id, update) }, calls: map[string]bool{}}
	// OpenCode ignores a stop that comes before the turn has started.
	started, stopped := sent.Queued, false
	for {
		var cancelled <-chan struct{}
		if started && !stopped {
			cancelled = ctx.Done()
		}
		select {
		case <-cancelled:
			if stopped = true; !a.clientGone() {
				err = a.bridge.Stop(lasting, task.Session)
			}
			if err != nil {
				relay.send(sdk.UpdateAgentMessageText("\n\nThe turn could not be stopped: " + err.Error()))
				return state.Turn{}, err
			}
		case event, ok := <-events:
			if !ok {
				return state.Turn{}, errLost
			}
			relay.pass(event)
			switch {
			case event.Kind == state.SessionDeleted:
				return state.Turn{}, errDeleted
			case event.Kind != state.TurnEnded:
				started = started || event.Kind != state.SessionSeen && event.Kind != state.Prompted
			case sent.Queued && a.busy(lasting, task): // An older bridge let another turn slip in ahead, and ours follows.
				sent.Queued = false
			default:
				return *event.Turn, nil
			}
		}
	}
}

func (a *agent) busy(ctx context.Context, task state.Task) bool {
	now, err := a.bridge.Load(ctx, task.Session, task.Directory)
	return err == nil && now.Busy()
}

func (a *agent) clientGone() bool {
	select {
	case <-a.client().Done():
		return true
	default:
		return false
	}
}

// follow gives a session's events until ctx ends or they break off.
func (a *agent) follow(ctx context.Context, session string) (<-chan state.Event, error) {
	read, err := a.bridge.Follow(ctx, session)
	if err != nil {
		return nil, err
	}
	events := make(chan state.Event)
	go func() {
		defer close(events)
		_ = read(func(event state.Event) { // Why it ended makes no difference to errLost.
			select {
			case events <- event:
			case <-ctx.Done():
			}
		})
	}()
	return events, nil
}
