package acp

import (
	"errors"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

var (
	started  = state.Event{Kind: state.TurnStarted}
	finished = state.Turn{Result: state.TurnFinished}
)

func said(text string) state.Event { return state.Event{Kind: state.Said, Text: text} }

func tool(status, output string) state.Event {
	return state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: "c", Name: "bash", Subject: "ls", Status: status, Output: output}}
}

func TestATurnIsStreamedAndItsRequestIsNotPutToTheClient(t *testing.T) {
	drive(t, func(d *driver) {
		d.prompt()
		d.emit(started, said("Looking."), tool("running", ""), state.Event{Kind: state.Asked, Request: &state.Request{Command: "ls"}})
		d.sees(`"Looking."`, `"kind":"execute"`, `"title":"bash: ls"`, "dashboard or chat")
		d.emit(tool("completed", "a.go"), said("One file."))
		d.end(finished)
		d.sees(`"a.go"`, `"status":"completed"`, `"\n\nOne file."`, `"end_turn"`)
	})
}

func TestHowATurnEnds(t *testing.T) {
	drive(t, func(d *driver) {
		for _, c := range []struct {
			turn state.Turn
			sees []string
		}{
			{state.Turn{Result: state.TurnFinished, Reply: "Not streamed."}, []string{"Not streamed.", `"end_turn"`}},
			{state.Turn{Result: state.TurnRejected}, []string{`"status":"failed"`, "rejected", `"end_turn"`}},
			{state.Turn{Result: state.TurnFinished, Ending: state.EndedCutOff}, []string{`"max_tokens"`}},
			{state.Turn{Result: state.TurnAborted}, []string{`"cancelled"`}},
			{state.Turn{Result: state.TurnFailed, Error: "no credit"}, []string{`"error"`, "no credit"}},
		} {
			d.prompt()
			d.emit(started, tool("running", ""))
			d.end(c.turn)
			d.sees(c.sees...)
		}
		d.prompt()
		close(d.followers[len(d.followers)-1])
		synctest.Wait()
		d.sees(`"error"`, "may still be running")
	})
}

func TestAPromptBehindAnotherTurnEndsWithItsOwn(t *testing.T) {
	drive(t, func(d *driver) {
		d.state = state.Working
		d.prompt()
		if len(d.tasks) != 0 {
			d.t.Fatal("the task went into the running turn")
		}
		d.end(state.Turn{Result: state.TurnFailed})
		d.sees()
		d.emit(started, said("Mine."))
		d.end(finished)
		d.sees("Mine.", `"end_turn"`)
	})
}

func TestDeletingTheSessionEndsItsPrompt(t *testing.T) {
	for _, before := range []state.SessionState{state.Idle, state.Working} {
		drive(t, func(d *driver) {
			d.state = before
			d.prompt()
			d.emit(state.Event{Kind: state.SessionDeleted})
			d.sees(`"error"`, "was deleted")
		})
	}
}

func TestATurnThatSlipsInAheadIsNotTakenForOurs(t *testing.T) {
	drive(t, func(d *driver) {
		d.queued = true
		d.prompt()
		d.state = state.Working
		d.emit(state.Event{Kind: state.TurnEnded, Turn: &finished})
		d.sees()
		d.end(finished)
		d.sees(`"end_turn"`)
	})
}

func TestCancelStopsOnlyItsOwnTurnAndOnlyOnce(t *testing.T) {
	drive(t, func(d *driver) {
		stopped := func(want int) {
			if d.t.Helper(); d.stops != want {
				d.t.Fatalf("%d stops, want %d", d.stops, want)
			}
		}
		d.state = state.Working
		d.prompt()
		d.cancel()
		d.sees(`"cancelled"`)
		stopped(0)

		d.state = state.Idle
		d.prompt()
		d.cancel()
		stopped(0)
		d.emit(started)
		stopped(1)
		d.emit(tool("failed", "aborted"))
		d.end(state.Turn{Result: state.TurnAborted})
		d.sees(`"cancelled"`)
		stopped(1)

		d.prompt()
		d.emit(started)
		d.cancel()
		time.Sleep(stopWait)
		synctest.Wait()
		d.sees(`"cancelled"`)
		stopped(2)

		d.prompt()
		d.emit(started)
		_ = d.pipe.Close()
		synctest.Wait()
		stopped(2)
	})
}

func TestAChoiceIsLeftWithTheBridge(t *testing.T) {
	drive(t, func(d *driver) {
		d.call("session/set_config_option", `{"sessionId":"s","configId":"model","value":"p/c"}`)
		d.sees(`"error"`, "p/a, p/b")
		d.call("session/set_mode", `{"sessionId":"s","modeId":"build"}`)
		d.call("session/set_config_option", `{"sessionId":"s","configId":"model","value":"p/b"}`)
		d.sees(`"currentValue":"p/b"`, `"currentValue":"build"`)
		if d.model != "p/b" || d.mode != "build" {
			d.t.Errorf("the bridge has %q and %q", d.model, d.mode)
		}
	})
}

func TestLoadReplaysTheSession(t *testing.T) {
	drive(t, func(d *driver) {
		d.model, d.mode = "p/a", "plan"
		d.call("session/load", `{"sessionId":"old","cwd":"/shop","mcpServers":[]}`)
		d.sees("asked", "user_message_chunk", "answered", "agent_message_chunk", `"currentValue":"p/a"`, `"currentModeId":"plan"`)
	})
}

func TestImagesAndResources(t *testing.T) {
	drive(t, func(d *driver) {
		d.call("session/prompt", `{"sessionId":"s","prompt":[{"type":"text","text":"see"},
			{"type":"image","mimeType":"image/png","data":"UE5H"},
			{"type":"resource_link","name":"a","uri":"file:///shop/a%20b.go"},
			{"type":"resource","resource":{"uri":"file:///shop/c.go","text":"package c"}},
			{"type":"resource","resource":{"uri":"file:///shop/d.pdf","mimeType":"application/pdf","blob":"UERG"}}]}`)
		d.end(finished)
		files := []state.File{{Name: "image-1.png", MIME: "image/png", Data: []byte("PNG")}, {Name: "d.pdf", MIME: "application/pdf", Data: []byte("PDF")}}
		if got := d.tasks[0]; got.Text != "see\n\n/shop/a b.go\n\n<resource name=\"/shop/c.go\">\npackage c\n</resource>" || !reflect.DeepEqual(got.Files, files) {
			d.t.Errorf("sent %+v", got)
		}
	})
}

func TestBadCallsNameTheirCause(t *testing.T) {
	drive(t, func(d *driver) {
		for cause, params := range map[string]string{
			"is not open": `{"sessionId":"x","prompt":[{"type":"text","text":"go"}]}`,
			"is empty":    `{"sessionId":"s","prompt":[{"type":"text","text":" "}]}`,
			"not base64":  `{"sessionId":"s","prompt":[{"type":"image","mimeType":"image/png","data":"?"}]}`,
			"only text":   `{"sessionId":"s","prompt":[{"type":"audio","mimeType":"audio/ogg","data":""}]}`,
		} {
			d.call("session/prompt", params)
			d.sees(`"error"`, cause)
		}
		d.call("session/new", `{"cwd":"shop","mcpServers":[]}`)
		d.sees("absolute path")
		d.down = errors.New("start OpenCode")
		d.prompt()
		d.sees(`"message":"start OpenCode"`)
	})
}
