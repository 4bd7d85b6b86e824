package ui

import (
	"time"

	"kirohook/bridge/state"
)

func bash(id, command, risk string) state.Request {
	return state.Request{
		ID: id, Session: "s1", Kind: state.KindBash, Command: command, Risk: risk, Why: "changes files", Always: []string{"make *"},
		Project: "shop", Title: "Fix the checkout", Directory: "/code/shop", Reason: "The build is stale.", Asked: noon(),
	}
}

func question() state.Request {
	r := bash("q1", "Which database?", "low")
	r.Kind, r.Always, r.Questions = state.KindQuestion, nil, []state.Question{
		{Text: "Which database?", Options: []state.Option{{Label: "SQLite", Description: "One file"}, {Label: "Postgres"}}},
		{Text: "Which checks?", Several: true, Custom: true, Options: []state.Option{{Label: "lint"}, {Label: "vet"}, {Label: "race"}}},
	}
	return r
}

func settled() []state.Request {
	run, refused := bash("h1", "go test ./...", "medium"), bash("h2", "git push --force", "high")
	run.Outcome, run.Settled = state.Approved, noon()
	run.Answer = &state.Answer{Decision: state.Once, Place: state.InChat, By: "Mei", At: noon().Add(42 * time.Second)}
	refused.Outcome, refused.Answer = state.Rejected, &state.Answer{Decision: state.Reject, Place: state.InCLI, Message: "open a pull request"}
	return []state.Request{run, refused}
}

func someRules() []state.Rule {
	return []state.Rule{
		{ID: "u1", Action: state.Deny, Command: "npm install *", Message: "Use pnpm.", Scope: state.Everywhere, Origin: state.FromSettings, Line: 7, Uses: 1},
		{ID: "u2", Action: state.Allow, Command: "bd *", Scope: state.ForProject, Project: "/code/shop", Origin: state.FromCard, Risk: "medium", Made: noon(), Uses: 12},
		{ID: "u3", Action: state.Allow, Kind: "webfetch", Target: "*", Scope: state.ForProject, Project: "/code/文档", Origin: state.FromOpenCode},
	}
}

func busy(pending ...state.Request) state.Status {
	return state.Status{
		Pending: pending,
		Auto:    state.Auto{Level: state.LevelOff},
		Sessions: []state.Session{
			{ID: "s3", Parent: "s1", Title: "Find callers", Directory: "/code/shop", State: state.Working, Tool: "grep: Total"},
			{ID: "s2", Title: "翻译文档 🚀", Directory: "/code/文档", State: state.Idle},
			{ID: "s1", Title: "Fix the checkout", Directory: "/code/shop", State: state.Waiting, Model: "acme/large", Tokens: 12345, Cost: 0.42, Current: true},
		},
		Deliveries: []state.Delivery{
			{ID: 3, State: state.DeliveryFailed, Kind: "card", Route: "telegram", Text: "🔴 RUN: make", Attempts: 3, Error: "Bad Gateway", Result: "502 Bad Gateway", Created: noon()},
			{ID: 1, State: state.DeliveryDone, Kind: "report", Route: "telegram", Text: "📋 PHASE_COMPLETE", Attempts: 1, Latency: 84 * time.Millisecond, Created: noon().Add(-2 * time.Minute)},
		},
		Received: []state.Delivery{{ID: 2, In: true, State: state.DeliveryDone, Kind: "message", Text: "fix it", Created: noon().Add(-time.Minute)}},
		Agents:   []state.Agent{{ID: "a1", Directory: "/code/shop", Connected: true}},
		Links:    []state.Link{{Name: "telegram", Health: state.Up}},
	}
}
