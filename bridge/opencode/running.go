package opencode

import (
	"context"
	"encoding/json"
	"errors"

	"kirohook/bridge/state"
)

// runningCalls are the tool calls with a request's id, as our plugin has them.
// Another plugin may change an input after OpenCode has announced and stored
// it, so only these are sure to be what will run.
type runningCalls []struct {
	Tool  string
	Input json.RawMessage
}

// only is the call, or nil unless there is exactly one.
func (r runningCalls) only() *toolCall {
	if len(r) != 1 || r[0].Input == nil {
		return nil
	}
	return &toolCall{name: r[0].Tool, input: r[0].Input}
}

func (a ask) callName() object { return object{"sessionID": a.Session, "id": a.call} }

// withRunning adds its call to an ask, if the plugin is there and knows it.
func (c *connection) withRunning(ctx context.Context, a ask, directory string) ask {
	if a.running != nil || a.call == "" || a.Kind == state.KindQuestion {
		return a
	}
	ctx, cancel := context.WithTimeout(ctx, pluginTimeout)
	defer cancel()
	calls, err := c.dialect.running(ctx, a, directory)
	if err != nil {
		c.log.Warn("the plugin did not tell of the call behind a request", "request", a.Source, "error", err)
	}
	a.running = calls.only()
	return a
}

func (v *v1) running(ctx context.Context, a ask, _ string) (calls runningCalls, err error) {
	if v.tellsRunning {
		err = v.do(ctx, call{Running: a.callName()}, &calls)
	}
	return calls, err
}

func (v *v2) running(ctx context.Context, a ask, directory string) (runningCalls, error) {
	var answer struct{ Output runningCalls }
	err := v.post(ctx, "/api/rpc/kirohook/running"+in(directory), object{"input": a.callName()}, &answer)
	if errors.Is(err, state.ErrNotFound) {
		return nil, nil
	}
	return answer.Output, err
}
