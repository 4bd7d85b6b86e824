package opencode

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

// withOhMy connects an OpenCode 1 in a folder that has oh-my-opencode's agents.
func withOhMy(t *testing.T, folder string) *peer {
	p := plugin(t, strings.Replace(usualHello, "/shop", folder, 1))
	p.set("/agent", `[{"name":"Sisyphus - Ultraworker"}]`)
	p.set("/session/s/todo", `[{"status":"completed"},{"status":"cancelled"}]`)
	return p
}

func TestWhoWroteAPrompt(t *testing.T) {
	text := func(text string, synthetic bool) string {
		return fmt.Sprintf(`{"type":"text","text":%q,"synthetic":%v}`, text, synthetic)
	}
	for _, c := range []struct {
		name, parts        string
		prompted, byPlugin bool
	}{
		{"a person", text("fix it", false), true, false},
		{"a person, with a note of the plugin's", text(promptMark, true) + "," + text("fix it", false), true, false},
		{"a shell command at the keyboard", text("The following tool was executed by the user", true), false, false},
		{"a wake", text("[BACKGROUND TASK COMPLETED]\n"+promptMark, false), false, true},
		{"a continuation", text("TODO CONTINUATION\n"+promptMark, true), false, true},
		{"a goal", text(goalPrompt+"\nThe objective", false), false, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := withOhMy(t, "/shop")
			p.set("/session/s/message/u", `{"info":{"id":"u","role":"user"},"parts":[`+c.parts+`]}`)
			p.event("message.updated", `{"info":{"id":"u","sessionID":"s"}}`)
			if strings.Contains(c.parts, "false") {
				p.event("message.part.updated", `{"part":{"type":"text","sessionID":"s","messageID":"u"}}`)
			}
			p.event("session.status", `{"sessionID":"s","status":{"type":"busy"}}`)
			prompted, started := p.settled(state.Prompted), p.sofar(state.TurnStarted)
			if len(prompted) > 0 != c.prompted || len(started) != 1 || started[0].ByProgram != c.byPlugin {
				t.Errorf("%s: prompted %+v, started %+v", c.name, prompted, started)
			}
		})
	}
}

// endTurn ends a turn of the session "s" that has a history, and returns it as the bridge hears of it.
func (p *peer) endTurn(t *testing.T, history string) state.Turn {
	p.set("/session/s/message?limit=16", strings.ReplaceAll(history, "\n", ""))
	p.event("session.status", `{"sessionID":"s","status":{"type":"busy"}}`)
	p.event("session.idle", `{"sessionID":"s"}`)
	ended := p.sofar(state.TurnEnded)
	if len(ended) != 1 {
		t.Fatalf("with the clock stopped, the ends are %+v", ended)
	}
	return *ended[0].Turn
}

func TestWhetherThePluginWillGoOn(t *testing.T) {
	const finished = `[{"info":{"id":"u","role":"user"}},{"info":{"id":"a","role":"assistant","finish":"stop"}}]`
	background := func(state, at string) string {
		return fmt.Sprintf(`{"sources":{"background-task":{"state":%q,"updatedAt":%q}}}`, state, at)
	}
	// The clock of a bubble starts in the year 2000.
	const now, earlier = "2000-01-01T00:00:00.000Z", "1999-12-31T23:59:00.000Z"
	for _, c := range []struct {
		file, holds string
		want        time.Duration
	}{
		{"run-continuation/s.json", background("active", now), wakesWithin},
		{"run-continuation/s.json", background("active", earlier), 0},
		{"run-continuation/s.json", background("idle", now), 0},
		{"run-continuation/s.json", `{"sources":`, 0},
		{"run-continuation/other.json", background("active", now), 0},
		{"goal/s.json", `{"goal":{"status":"active"}}`, continuesWithin},
		{"goal/s.json", `{"goal":null}`, 0},
		{"boulder.json", `{"session_ids":["s"]}`, continuesWithin},
		{"boulder.json", `{"works":{"w":{"status":"active","session_ids":["opencode:s"]}}}`, continuesWithin},
		{"boulder.json", `{"status":"completed","session_ids":["opencode:s"]}`, 0},
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, ".omo", c.file)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(c.holds), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
		synctest.Test(t, func(t *testing.T) {
			if got := withOhMy(t, folder).endTurn(t, finished).PromptWithin; got != c.want {
				t.Errorf("with %s in %s, a prompt is expected within %v", c.holds, c.file, got)
			}
		})
	}
	for _, c := range []struct {
		name, agents, history string
		want                  int
	}{
		{"open to-dos", `[{"name":"Sisyphus"}]`, finished, 2},
		{"no plugin", `[{"name":"build"}]`, finished, 0},
		{"an abort", `[{"name":"Sisyphus"}]`, strings.Replace(finished, `"finish":"stop"`, `"error":{"name":"MessageAbortedError"}`, 1), 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := withOhMy(t, "/shop")
			p.set("/agent", c.agents)
			p.set("/session/s/todo", `[{"status":"pending"},{"status":"in_progress"},{"status":"completed"}]`)
			if turn := p.endTurn(t, c.history); turn.OpenToDos != c.want || turn.PromptWithin > 0 != (c.want > 0) {
				t.Errorf("%s: %+v", c.name, turn)
			}
		})
	}
}

func TestAPluginsPromptOpensATurnAndItsStateIsNoChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turn := withOhMy(t, "/shop").endTurn(t, `[
			{"info":{"id":"u1","role":"user"}},
			{"info":{"id":"a1","role":"assistant","finish":"stop","cost":1},"parts":[{"type":"text","text":"Half"}]},
			{"info":{"id":"u2","role":"user","summary":{"diffs":[
				{"file":".omo/boulder.json"},{"file":"web/.omo/run-continuation/s.json"},
				{"file":".omo/plans/a.md"},{"file":".omo/omo.jsonc"},{"file":"a.omo/b"}]}},
			 "parts":[{"type":"text","synthetic":true,"text":"`+promptMark+`"}]},
			{"info":{"id":"a2","role":"assistant","finish":"stop","cost":2},
			 "parts":[{"type":"text","text":"All"},{"type":"patch","files":["/shop/.omo/goal/s.json"]}]},
			{"info":{"id":"u3","role":"user"},"parts":[{"type":"text","text":"`+promptMark+noReplyMark+`"}]}]`)
		want := []state.FileChange{{Path: ".omo/plans/a.md"}, {Path: ".omo/omo.jsonc"}, {Path: "a.omo/b"}}
		if turn.ID != "a2" || turn.Reply != "All" || turn.Cost != 2 || !slices.Equal(turn.Files, want) {
			t.Errorf("got %+v", turn)
		}
	})
}
