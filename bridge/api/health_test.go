package api_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"kirohook/bridge/api"
	"kirohook/bridge/state"
)

func TestAgentLink(t *testing.T) {
	two := []string{"first", "second"}
	texts := []state.Text{{English: "first", Chinese: "其一"}, {English: "second", Chinese: "其二"}}
	for name, c := range map[string]struct {
		agent          state.Agent
		health         state.Health
		cause, chinese string
	}{
		"well":                 {state.Agent{Connected: true, Version: "1.2.3"}, state.Up, "1.2.3", ""},
		"warned":               {state.Agent{Connected: true, Warnings: two, WarningTexts: texts}, state.Limited, "first; second", "其一；其二"},
		"from an older bridge": {state.Agent{Connected: true, Warnings: two}, state.Limited, "first; second", "first；second"},
		"broken":               {state.Agent{Connected: true, Broken: true, Warnings: two, WarningTexts: texts}, state.Down, "first; second", "其一；其二"},
		"not connected":        {state.Agent{}, state.Limited, "not connected", "未连接"},
		"broken when it left":  {state.Agent{Broken: true, Warnings: two}, state.Limited, "not connected", "未连接"},
	} {
		c.agent.Directory = "/code/shop"
		link := api.AgentLink(c.agent)
		if link.Name != "opencode shop" || link.Health != c.health || link.Cause != c.cause || link.Problem.Cause.Chinese != c.chinese {
			t.Errorf("%s: got %+v", name, link)
		}
	}
	if link := api.AgentLink(state.Agent{}); link.Name != "opencode" {
		t.Errorf("an OpenCode that serves every folder is named %q", link.Name)
	}
}

func TestBridgeLink(t *testing.T) {
	for name, c := range map[string]struct {
		running    string
		err        error
		health     state.Health
		cause, fix string
	}{
		"well":            {"1.0", nil, state.Up, "1.0", ""},
		"another version": {"0.9", nil, state.Limited, "its version is 0.9, and this program's is 1.0", "Restart the older one"},
		"not running":     {"", fmt.Errorf("asking: %w", api.ErrNoBridge), state.Down, "No bridge is running", "Start `kirohook`"},
		"silent":          {"0.9", errors.New("timed out"), state.Down, "timed out", "quit and start"},
	} {
		link := api.BridgeLink(state.Status{Version: c.running}, "1.0", c.err)
		if link.Name != "bridge" || link.Health != c.health || link.Cause != c.cause || !strings.Contains(link.Fix, c.fix) {
			t.Errorf("%s: got %+v", name, link)
		}
		if problem := link.Problem; c.health != state.Up && (problem.Cause.English != link.Cause || problem.Fix.English != link.Fix || problem.Fix.In("zh") == link.Fix) {
			t.Errorf("%s: the problem is %+v", name, problem)
		}
	}
}
