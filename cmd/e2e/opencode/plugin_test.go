//go:build e2e

package opencode

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kirohook/bridge/opencode"
	"kirohook/cmd/internal/rig"
)

// A host runs the plugin under Node, with the test as its bridge.
type host struct {
	instance
	input    io.WriteCloser
	output   *bufio.Reader
	listener *net.UnixListener
	socket   net.Conn
	frames   *json.Decoder
}

type frame struct {
	Hello   *struct{}
	Seq     int
	Late    bool
	Event   struct{ Type string }
	Body    []map[string]string
	Running struct{ Tool string }
}

func newHost(t *testing.T) *host {
	h := &host{instance: instance{T: t, home: rig.NewHome(t)}}
	h.home.Write("kiro-hook.mjs", string(opencode.Plugin(h.home.Path("tunnel"))))
	node := h.home.Command("env", "node", filepath.Join(rig.Root(), "cmd", "e2e", "opencode", "testdata", "host.mjs"), h.home.Path("kiro-hook.mjs"))
	printed, printer, err := os.Pipe()
	h.must(err)
	node.Stdout, node.Stderr, h.output = printer, printer, bufio.NewReader(printed)
	h.input, err = node.StdinPipe()
	h.must(err)
	h.must(node.Start())
	h.must(printer.Close())
	t.Cleanup(func() {
		// The plugin must not keep its host alive.
		defer time.AfterFunc(rig.Patience, func() { _ = node.Process.Kill() }).Stop()
		h.must(h.input.Close())
		rest, _ := io.ReadAll(h.output)
		h.equal("what was printed", string(rest), "")
		h.must(node.Wait())
	})
	return h
}

// feed writes a line to the host a number of times, and waits until the plugin has had them all.
func (h *host) feed(times int, line string) {
	h.Helper()
	_, err := io.WriteString(h.input, strings.Repeat(line+"\n", times)+"echo\n")
	h.must(err)
	printed, err := h.output.ReadString('\n')
	h.must(err)
	h.equal("what was printed", printed, "echo\n")
}

func (h *host) accept() {
	h.Helper()
	var err error
	if h.listener == nil {
		h.listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: h.home.Path("tunnel")})
		h.must(err)
	}
	h.must(h.listener.SetDeadline(time.Now().Add(rig.Patience)))
	h.socket, err = h.listener.Accept()
	h.must(err)
	h.must(h.socket.SetDeadline(time.Now().Add(rig.Patience)))
	h.frames = json.NewDecoder(h.socket)
	h.equal("it greets first", h.frame().Hello != nil, true)
}

func (h *host) frame() (f frame) {
	h.Helper()
	h.must(h.frames.Decode(&f))
	return f
}

func (h *host) sendAsBridge(line string) {
	h.Helper()
	_, err := fmt.Fprintln(h.socket, line)
	h.must(err)
}

const (
	idle  = `{"type":"session.idle","properties":{"sessionID":"s"}}`
	asked = `{"type":"permission.asked","properties":{}}`
)

func TestPluginKeepsTheLastEventsUntilTheyAreConfirmed(t *testing.T) {
	h := newHost(t)
	h.feed(1000, idle)
	h.feed(1, asked)
	h.feed(1, `{"type":"message.part.updated"}`)
	h.feed(1, `null`)
	h.accept()
	for seq := 1000 - 255; seq <= 1000; seq++ {
		f := h.frame()
		h.equal("a kept event", []any{f.Seq, f.Late}, []any{seq, true})
	}
	h.sendAsBridge("not JSON\n" + `{"ack":999}` + "\n" + `{"call":1,"drop":["bulk"]}`)
	h.equal("the size of a 50 MB text", len([]rune(h.frame().Body[0]["text"])), 1<<20+1)

	earlier := h.frames
	h.feed(1, "reload")
	h.accept()
	h.equal("what a reload keeps", h.frame().Seq, 1000)
	h.equal("the earlier connection", earlier.Decode(new(frame)), io.EOF)
}

func TestPluginSendsPiecesOfTextOnlyWhenAsked(t *testing.T) {
	h := newHost(t)
	h.accept()
	h.feed(1, `{"type":"message.part.delta","properties":{"delta":"a"}}`)
	h.feed(1, `{"type":"message.part.updated","properties":{"delta":"b","part":{"type":"text","text":"ab"}}}`)
	h.feed(1, asked)
	h.equal("the next event", h.frame().Event.Type, "permission.asked")
}

func TestPluginTellsOfARequestsCallOnlyIfItIsSure(t *testing.T) {
	h := newHost(t)
	h.accept()
	known := func(id string) bool {
		h.feed(1, `{"type":"permission.asked","properties":{"sessionID":"s","tool":{"callID":"`+id+`"}}}`)
		return h.frame().Running.Tool == "bash"
	}
	end := func() {
		h.feed(1, `{"type":"message.part.updated","properties":{"part":{"type":"tool","sessionID":"s","callID":"c","state":{"status":"error"}}}}`)
		h.frame()
	}
	h.feed(1, "call other")
	h.feed(2, "call c")
	h.equal("two with one id, and another", []bool{known("c"), known("other")}, []bool{false, true})
	end()
	h.feed(1, "call c")
	h.equal("a third while one of them runs", known("c"), false)
	end()
	end()
	h.feed(1, "call c")
	h.equal("one after they have all ended", known("c"), true)
	h.feed(1, idle)
	h.frame()
	h.equal("one whose turn has ended", known("c"), false)
	h.feed(1, "call circular")
	h.equal("one that is no JSON", known("circular"), false)
	for i := range 129 {
		h.feed(1, fmt.Sprint("call ", i))
	}
	h.equal("calls that never end", []bool{known("0"), known("1")}, []bool{false, true})
}

func TestPluginSendsWhatOpenCodeRepeatsOnlyWhenItIsNews(t *testing.T) {
	status := func(session, status string) string {
		return `{"type":"session.status","properties":{"sessionID":"` + session + `","status":{"type":"` + status + `"}}}`
	}
	session := func(title, at string) string {
		return `{"type":"session.updated","properties":{"info":{"id":"s","title":"` + title + `","time":{"updated":` + at + `}}}}`
	}
	running := func(command, output string) string {
		return `{"type":"message.part.updated","properties":{"time":` + fmt.Sprint(len(output)) + `,"part":{"type":"tool",` +
			`"state":{"status":"running","input":{"command":"` + command + `"},"metadata":{"output":"` + output + `"}}}}}`
	}
	h := newHost(t)
	h.accept()
	sent := func(event string) bool {
		h.feed(1, event+"\n"+asked)
		return h.frame().Event.Type != "permission.asked" && h.frame().Event.Type == "permission.asked"
	}
	for _, step := range []struct {
		event string
		news  bool
	}{
		{status("s", "busy"), true}, {session("A", "1"), true}, {running("make", ""), true},
		{status("s", "busy"), false}, {session("A", "2"), false}, {running("make", "more"), false},
		{session("B", "2"), true}, {running("make test", "more"), true},
		{status("s", "retry"), true}, {status("s", "busy"), true}, {status("other", "busy"), true}, {status("s", "busy"), true},
		{`{"type":"session.error","properties":{}}`, true}, {status("s", "busy"), true},
	} {
		h.equal("whether it sent "+step.event, sent(step.event), step.news)
	}
	h.must(h.socket.Close())
	h.accept()
	h.equal("the kept event", h.frame().Event.Type, "session.error")
	h.equal("whether a new bridge hears a repeat", sent(status("s", "busy")), true)
}

func TestPluginKeepsABurstOfLargeRequestsForTheBridge(t *testing.T) {
	h := newHost(t)
	h.accept()
	h.feed(40, `{"type":"permission.asked","properties":{"diff":"`+strings.Repeat("x", 1<<20)+`"}}`)
	for range 40 {
		h.equal("the next event", h.frame().Event.Type, "permission.asked")
	}
}

func TestPluginLeavesAFrozenBridgeAndComesBack(t *testing.T) {
	h := newHost(t)
	h.accept()
	h.feed(80, `{"type":"permission.asked","properties":{"diff":"`+strings.Repeat("x", 1<<20)+`"}}`)
	h.feed(1, idle)
	connections := 1
	for f := (frame{}); f.Event.Type != "session.idle"; {
		if h.frames.Decode(&f) != nil {
			h.accept()
			connections++
		}
	}
	h.equal("it left the connection that was not read", connections > 1, true)
}
