package opencode

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

const gatingHello = `{"protocol":1,"pid":7,"directory":"/shop","client":true,"gate":true}`

func heldJSON(tool, input string) string {
	return fmt.Sprintf(`{"id":"h","sessionID":"s","callID":"c","tool":%q,"input":%s,"cwd":"/shop"}`, tool, input)
}

func heldIn(folder, tool, input string) state.Request {
	return heldCall{Tool: tool, Input: json.RawMessage(input), Cwd: folder}.ask().complete(step{}, "/elsewhere")
}

func TestTheTmuxToolShowsTheWordsThatItRuns(t *testing.T) {
	for given, want := range map[string]string{
		`new-session -d 'rm -rf build'`:       `tmux new-session -d 'rm -rf build'`,
		`  send-keys  -t a "echo 'x'"  Enter`: `tmux send-keys -t a "echo 'x'" Enter`,
		`ls ; kill-session`:                   `tmux ls ';' kill-session`,
		`ls > out $(id)`:                      `tmux ls '>' out '$(id)'`,
		`run 'a\'b' c\ d '' e`:                `tmux run "a'b" 'c d' e`,
		`run 'never closed`:                   `tmux run 'never closed'`,
		"ls\nkill-server":                     `tmux $'ls\nkill-server'`,
		`send-keys '你好 世界'`:                   `tmux send-keys '你好 世界'`,
	} {
		input, _ := json.Marshal(object{"tmux_command": given})
		if r := heldIn("/shop", tmuxTool, string(input)); r.Kind != state.KindBash || r.Command != want || r.Directory != "/shop" || r.Uncertain {
			t.Errorf("%q is %s %q in %s, want %q", given, r.Kind, r.Command, r.Directory, want)
		}
	}
}

func TestAToolThatIsNotKnownShowsItsWholeInput(t *testing.T) {
	command := func(text string) *state.Behind { return &state.Behind{Kind: state.KindBash, Command: text} }
	for _, c := range []struct {
		tool, input, kind string
		inside            *state.Behind
	}{
		{"deploy", `{"target":"prod"}`, "deploy", nil},
		{"pty_spawn", `{"command":"rm","args":["-rf","a b"]}`, "pty_spawn", command("rm -rf 'a b'")},
		{"spawn", `{"command":["git","push"]}`, "spawn", command("git push")},
		{"batch_run", `{"commands":["ls","git push"]}`, "batch_run", command("ls\ngit push")},
		{"serve", `{"startCmd":"make","stopCommand":"pkill a"}`, "serve", command("make\npkill a")},
		{"panes", `{"tmux_command":"send y"}`, "panes", command("tmux send y")},
		{"morph", `{"file_path":"a/b.go"}`, "morph", &state.Behind{Kind: state.KindEdit, Targets: []string{"/shop/a/b.go"}}},
		{tmuxTool, `{"tmux_command":["ls"]}`, tmuxTool, command("tmux  ls")},
		{tmuxTool, `{"tmux_command":"ls\u0000"}`, tmuxTool, command("tmux ls\x00")},
		{tmuxTool, `null`, tmuxTool, nil},
		{"bash", `{"command":"ls"}`, "plugin:bash", command("ls")},
		{"grep", `{}`, "plugin:grep", nil},
		{"question", `{}`, "plugin:question", nil},
		{state.KindConfirm, `{}`, "plugin:" + state.KindConfirm, nil},
	} {
		r := heldIn("/shop", c.tool, c.input)
		if r.Kind != c.kind || r.Command != c.kind+" "+c.input || r.Gated != c.tool || !reflect.DeepEqual(r.Behind, c.inside) {
			t.Errorf("%s %s is %s %q, with %+v inside", c.tool, c.input, r.Kind, r.Command, r.Behind)
		}
	}
}

func TestTheLineEditToolShowsADiffOrElseItsInput(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"a": "one\ntwo\nthree\n", "saved": "\uFEFFone\r\ntwo\r\n", ".env": "KEY=1\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const second = `"edits":[{"op":"replace","pos":"2#VK","lines":["2"]}]`
	for _, c := range []struct {
		// An empty command stands for the whole input.
		input, command, diff string
		uncertain            bool
	}{
		{`"filePath":"a",` + second, "edit a", " one\n-two\n+2\n three\n", false},
		{`"filePath":"saved",` + second, "edit saved", " one\n-two\n+2\n", false},
		{`"filePath":"a","edits":[{"op":"replace","pos":"1#VK","end":"2#VK","lines":null}]`, "edit a", "-one\n-two\n three\n", false},
		{`"filePath":"a","edits":[{"op":"append","pos":"3#VK","lines":"x\ny"},{"op":"prepend","lines":["0"]}]`, "edit a", "+0\n one\n two\n three\n+x\n+y\n", false},
		{`"filePath":"new","edits":[{"op":"append","lines":["x",""]}]`, "edit new", "+x\n", false},
		{`"filePath":"a","rename":"b",` + second, "move a to b", "-two\n+2\n", false},
		{`"filePath":"a","delete":true,"edits":[]`, "delete a", "", false},
		{`"filePath":"link/../a","delete":true,"edits":[]`, "delete link/../a", "", false},
		{`"filePath":"a","edits":[{"op":"replace","pos":"9#VK","lines":[]}]`, "", "", false},
		{`"filePath":"a","edits":[{"op":"replace","pos":"1#VK","end":"2#VK"},{"op":"replace","pos":"2#VK"}]`, "", "", false},
		{`"filePath":".env","edits":[{"op":"append","lines":["B=2"]}]`, "", "", false},
		{`"filePath":"a","delete":"yes","edits":[]`, "", "", true},
		{`"filePath":"a","oldString":"one","newString":"1"`, "", "", true},
		{`"filePath":"s3://bucket/a",` + second, "", "", true},
	} {
		r := heldIn(folder, editTool, "{"+c.input+"}")
		shows := r.Command == c.command || c.command == "" && strings.HasSuffix(r.Command, " with {"+c.input+"}")
		if r.Kind != state.KindEdit || !shows || !strings.Contains(r.Diff, c.diff) || (r.Diff == "") != (c.diff == "") || r.Uncertain != c.uncertain {
			t.Errorf("%s is %q, uncertain %v, with:\n%s", c.input, r.Command, r.Uncertain, r.Diff)
		}
	}
	if r := heldIn(folder, editTool, `{"filePath":"a","rename":"/etc/b",`+second+`}`); !slices.Equal(r.Targets, []string{folder + "/a", "/etc/b"}) {
		t.Errorf("a move changes %v", r.Targets)
	}
}

func TestAHeldCallThatAnotherPluginChangedShowsBothInputs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := plugin(t, gatingHello)
		p.event("message.part.updated", running(tmuxTool, `{"tmux_command":"new 'rm -rf a'"}`))
		p.event("kirohook.held", `{"held":`+heldJSON(tmuxTool, `{"tmux_command":"ls"}`)+`}`)
		r := p.settled(state.Asked)[0].Request
		want := `interactive_bash {"tmux_command":"ls"}` + "\n" + `interactive_bash {"tmux_command":"new 'rm -rf a'"}`
		if r.Command != want || !r.Rewritten || !r.Uncertain || r.Behind.Command != "tmux ls\ntmux new 'rm -rf a'" {
			t.Errorf("got %+v, with %+v inside", r, r.Behind)
		}
	})
}

func TestAnAnswerReleasesAHeldCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := plugin(t, gatingHello)
		p.event("kirohook.held", `{"held":`+heldJSON("deploy", `{"description":"Ship it"}`)+`}`)
		r := *p.settled(state.Asked)[0].Request
		if r.Source != "h" || r.Session != "s" || r.Call != "c" || r.Reason != "Ship it" {
			t.Errorf("got %+v", r)
		}
		if err := p.agent.Reply(t.Context(), r, state.Answer{Decision: state.Once}); !errors.Is(err, state.ErrNotFound) {
			t.Errorf("an answer to a call that no longer waits gives %v", err)
		}
		p.set("release h", "{}")
		for _, c := range []struct {
			answer  state.Answer
			refusal string
		}{
			{state.Answer{Decision: state.Once}, ""},
			{state.Answer{}, "The user rejected this call of deploy."},
			{state.Answer{Decision: state.Reject}, "The user rejected this call of deploy."},
			{state.Answer{Decision: state.Reject, Message: "改用 pnpm"}, "and said: 改用 pnpm"},
			{state.Answer{Decision: state.Reject, Place: state.ByRule, Message: "A rule denies it."}, "A rule denies it."},
		} {
			err := p.agent.Reply(t.Context(), r, c.answer)
			synctest.Wait()
			if got := p.releases[len(p.releases)-1].Refusal; err != nil || !strings.Contains(got, c.refusal) || (got == "") != (c.refusal == "") {
				t.Errorf("%+v is refused with %q: %v", c.answer, got, err)
			}
		}
	})
}

func TestAListingHasHeldCallsAndThePluginsTools(t *testing.T) {
	for greeting, gates := range map[string]bool{gatingHello: true, usualHello: false} {
		synctest.Test(t, func(t *testing.T) {
			p := plugin(t, greeting)
			p.set("/permission", "[]")
			p.set("/question", "[]")
			p.set("/session/status", `{"s":{"type":"busy"}}`)
			p.set(fmt.Sprintf("/session?roots=true&limit=%d&directory=%%2Fshop", recentSessions), "[]")
			p.set("/experimental/tool/ids", `["bash","edit","question","deploy","edit"]`)
			p.set("held", "["+heldJSON("deploy", "{}")+"]")
			listing, err := p.agent.List(t.Context(), nil)
			if err != nil || (len(listing.Requests) == 1) != gates {
				t.Errorf("with %s: %+v, %v", greeting, listing.Requests, err)
			}
			if got, want := p.agent.Info().Tools, (&state.PluginTools{Names: []string{"deploy", "edit"}, Gates: gates}); !reflect.DeepEqual(got, want) {
				t.Errorf("with %s the tools are %+v", greeting, got)
			}
		})
	}
}
