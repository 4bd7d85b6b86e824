//go:build e2e

package opencode

import (
	_ "embed"
	"fmt"
	"io"
	"strings"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

//go:embed testdata/stamp.js
var stampingPlugin string

func (d *instance) gate(tools ...string) {
	d.must(opencode.SaveGated(config.Paths{State: d.home.Dir}.Gate(), tools))
}

func (d *instance) gatedTools() {
	d.list()
	if d.version == rig.OpenCode2 {
		d.equal("version 2 tells of its tools", d.agent.Info().Tools != nil, false)
		return
	}
	d.equal("the plugins' tools", d.agent.Info().Tools, &state.PluginTools{Names: []string{"stamp"}, Gates: true})
	d.gate("stamp", "write")
	defer d.gate()

	d.task("tool stamp {} ;; write gated.txt text ;; tool stamp {} ;; tool stamp {}")
	r := d.asked()
	d.equal("the request", []string{r.Gated, r.Command, d.file("stamps.txt")}, []string{"stamp", "stamp {}", "no file"})
	d.reconnect()
	d.equal("what a new bridge finds", d.listed()[0].Source, r.Source)
	d.allow(r)
	r = d.asked()
	d.equal("OpenCode's own tool, which asks by itself", []string{r.Gated, r.Kind}, []string{"", state.KindEdit})
	d.allow(r)
	d.answer(d.asked(), state.Answer{Decision: state.Reject, Message: "One is enough."})
	r = d.asked()
	messages := d.lastRequest().Messages
	d.equal("the model hears why", strings.Contains(messages[len(messages)-1].Text, "One is enough."), true)

	d.must(d.agent.Abort(d.Context(), d.session))
	d.equal("what a stop takes back", d.next(state.Retracted).Source, r.Source)
	d.equal("a later answer counts", d.agent.Reply(d.Context(), r, state.Answer{Decision: state.Once}) == nil, false)
	d.ended(state.TurnAborted)
	d.equal("what ran", d.file("stamps.txt"), "stamped\n")
}

func (h *host) write(line string) {
	h.Helper()
	_, err := io.WriteString(h.input, line+"\n")
	h.must(err)
}

// prints waits for what became of the host's next call.
func (h *host) prints(part string) {
	h.Helper()
	printed, err := h.output.ReadString('\n')
	h.must(err)
	if !strings.Contains(printed, part) {
		h.Errorf("the call ended with %q, want %q", printed, part)
	}
}

// hold makes a call of the tool "deploy", and waits until the bridge is told of it.
func (h *host) hold() (id string) {
	h.Helper()
	h.write("hold deploy 1")
	var f struct {
		Event struct {
			Properties struct{ Held struct{ ID string } }
		}
	}
	for f.Event.Properties.Held.ID == "" {
		h.must(h.frames.Decode(&f))
	}
	return f.Event.Properties.Held.ID
}

func (h *host) release(id string) (status int) {
	h.Helper()
	h.sendAsBridge(fmt.Sprintf(`{"call":2,"release":{"id":%q}}`, id))
	var f struct{ Status int }
	for f.Status == 0 {
		h.must(h.frames.Decode(&f))
	}
	return f.Status
}

func TestPluginRunsAGatedCallOnlyWhenItIsReleased(t *testing.T) {
	h := newHost(t)
	h.gate("deploy", "mcp_shell")
	h.write("hold other 1")
	h.prints("ran")
	h.write("hold deploy 2000000")
	h.prints("over 1 MB")

	// An older bridge does not say that it takes held calls.
	h.accept()
	h.write("hold deploy 1\nhold shell 1")
	h.prints("no KiroHook bridge is running")
	h.prints("no KiroHook bridge is running")

	h.sendAsBridge(`{"gate":true}` + "\n" + `{"call":1,"held":true}`)
	h.equal("the calls that wait", len(h.frame().Body), 0)
	h.equal("the status of a release", h.release(h.hold()), 200)
	h.prints("ran")

	for _, end := range []string{
		`{"type":"message.part.updated","properties":{"part":{"type":"tool","tool":"deploy","sessionID":"s","callID":"c","state":{"status":"error"}}}}`,
		`{"type":"session.deleted","properties":{"info":{"id":"s"}}}`,
		idle,
	} {
		h.write(`{"type":"session.status","properties":{"sessionID":"s","status":{"type":"busy"}}}`)
		id := h.hold()
		h.write(end)
		h.prints("stopped")
		h.equal("the status of a later release", h.release(id), 404)
	}
	// An earlier plugin's slow hook can bring a call here after its turn was stopped.
	h.write("hold deploy 1")
	h.prints("stopped")
}
