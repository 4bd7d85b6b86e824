package opencode

import (
	"strings"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

func TestIsHeadless(t *testing.T) {
	for line, want := range map[string]bool{
		"opencode run hello": true, "opencode --print-logs run hello": true, "opencode --log-level INFO run hello": true,
		"opencode": false, "opencode --prompt run": false, "opencode -- run": false, "": false,
	} {
		if got := isHeadless(strings.Fields(line)); got != want {
			t.Errorf("isHeadless(%q) = %v", line, got)
		}
	}
}

func TestARunThatExitsIsDescribedByItsEvents(t *testing.T) {
	const said = `"type":"text","text":"Hello","time":{"end":1}`
	for _, c := range []struct {
		parts   []string
		failure string
		want    state.Turn
	}{
		{[]string{said, `"type":"step-finish","reason":"stop"`}, "", state.Turn{Result: state.TurnFinished}},
		{[]string{said, `"type":"step-finish","reason":"length"`}, "", state.Turn{Result: state.TurnFinished, Ending: state.EndedCutOff}},
		{[]string{said}, `{"name":"APIError","data":{"message":"boom"}}`, state.Turn{Result: state.TurnFailed, Error: "boom"}},
		{
			[]string{said, `"type":"tool","state":{"status":"error","error":"The user dismissed this question"}`, `"type":"step-finish","reason":"stop"`},
			"", state.Turn{Result: state.TurnRejected},
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := plugin(t, usualHello)
			p.agent.(*v1).headless = true
			p.event("session.created", `{"info":{"id":"s","directory":"/shop"}}`)
			p.freeze(true)
			p.event("message.part.updated", `{"part":{"type":"text","sessionID":"s","messageID":"u"}}`)
			p.event("session.status", `{"sessionID":"s","status":{"type":"busy"}}`)
			p.event("message.part.updated", `{"part":{"sessionID":"s","messageID":"first","type":"step-finish","reason":"tool-calls","cost":2}}`)
			for _, part := range c.parts {
				p.event("message.part.updated", `{"part":{"sessionID":"s","messageID":"a",`+part+`}}`)
			}
			if c.failure != "" {
				p.event("session.error", `{"sessionID":"s","error":`+c.failure+`}`)
			}
			p.event("session.idle", `{"sessionID":"s"}`)
			p.event("session.idle", `{"sessionID":"s"}`)
			_ = p.out.Close()
			got := p.settled(state.Prompted, state.TurnEnded)
			if len(got) != 1 || got[0].Turn == nil {
				t.Fatalf("got %+v", got)
			}
			if turn := got[0].Turn; turn.ID != "a" || turn.Cost != 2 || turn.Reply != "Hello" || turn.Result != c.want.Result || turn.Ending != c.want.Ending || turn.Error != c.want.Error {
				t.Errorf("got %+v, want %+v", turn, c.want)
			}
		})
	}
}
