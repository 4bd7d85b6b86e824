package opencode

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

func TestTheAutoFlag(t *testing.T) {
	for line, want := range map[string]bool{
		"opencode --auto": true, "opencode run --yolo hi": true, "opencode": false, "opencode --auto=false": false, "opencode run -- --auto": false,
	} {
		if got := hasAutoFlag(strings.Fields(line)); got != want {
			t.Errorf("%s: %t", line, got)
		}
	}
}

func TestAutoApproveIsSeenToBeSwitchedOnAndOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := plugin(t, usualHello)
		const quick, slow = 30 * time.Millisecond, 5 * time.Second
		for i, step := range []struct {
			took time.Duration
			ours bool
			// automatic is said of this request, and approvesAll of OpenCode after the reply.
			automatic, approvesAll bool
		}{
			{quick, true, false, false},
			{quick, true, false, false},
			{quick, false, false, false},
			{time.Second, false, true, false},
			{quick, false, false, false},
			{quick, false, true, true},
			{time.Second, false, true, true},
			{slow, true, true, false},
			{slow, false, false, false},
		} {
			id := fmt.Sprint("r", i)
			p.event("permission.asked", `{"id":"`+id+`","sessionID":"s","permission":"webfetch"}`)
			request := p.sofar(state.Asked)[i].Request
			if time.Sleep(step.took); step.ours {
				_ = p.agent.Reply(t.Context(), *request, state.Answer{Decision: state.Once})
			}
			p.event("permission.replied", `{"requestID":"`+id+`","sessionID":"s","reply":"once"}`)
			synctest.Wait()
			info := p.agent.Info()
			if request.Automatic != step.automatic || info.ApprovesAll != step.approvesAll || (len(info.Warnings) > 0) != step.approvesAll {
				t.Errorf("step %d: automatic %t, and OpenCode is %+v", i, request.Automatic, info)
			}
		}
	})
}

func TestOnlyTheFolderOfAScreenWithAutoApproves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := stream(t)
		p.set("/api/session/ses", `{"data":{"id":"ses"}}`)
		p.set("/api/session/ses/message/m", `{"data":{"id":"m"}}`)
		asks := 0
		automatic := func(directory string, auto bool) bool {
			p.set("/api/rpc/kirohook/running"+in(directory), fmt.Sprintf(`{"output":{"auto":%t}}`, auto))
			asks++
			p.send(fmt.Sprintf(`data:{"type":"permission.asked","location":{"directory":%q},"data":`+
				`{"id":"r%d","sessionID":"ses","action":"webfetch","source":{"messageID":"m","id":"c"}}}`, directory, asks))
			return p.settled(state.Asked)[asks-1].Request.Automatic
		}
		if !automatic("/shop", true) || automatic("/blog", false) {
			t.Error("the folders are not told apart")
		}
		if info := p.agent.Info(); !info.ApprovesAll || !strings.Contains(info.WarningTexts[0].Chinese, "/shop") {
			t.Errorf("OpenCode is %+v", info)
		}
		if automatic("/shop", false) || p.agent.Info().ApprovesAll {
			t.Error("it still approves after the screen has closed")
		}
	})
}
