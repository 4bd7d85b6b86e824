//go:build e2e && record

package opencode

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"kirohook/bridge"
	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// TestRecord rewrites package opencode's recordings:
//
//	go test -tags e2e,record -run Record ./cmd/e2e/opencode
func TestRecord(t *testing.T) {
	for _, version := range []string{rig.OpenCode1, rig.OpenCode1Old, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			d := newInstance(t, version)
			d.pane = d.tmux.StartOpenCode(version, d.dir)
			r := &recorder{calls: map[int]string{}, answers: map[string]json.RawMessage{}}
			r.listen(d)
			d.awaitAgent()
			asked := func() state.Request { defer d.list(); return d.asked() }

			d.open()
			d.task("say Making it\nrun (echo hi) > a.txt\nwrite b.txt hello\nsay All done")
			d.allow(asked())
			d.allow(asked())
			d.ended(state.TurnFinished)
			d.task("run touch no")
			d.answer(asked(), state.Answer{Decision: state.Reject})
			d.ended(state.TurnRejected)
			d.task("run touch never")
			asked()
			d.must(d.agent.Abort(d.Context(), d.session))
			d.ended(state.TurnAborted)
			d.awaitStoredAbort()
			d.task("fail 400 boom")
			d.ended(state.TurnFailed)
			rig.Eventually(d, "the failure to be stored", func() bool { return d.list().Turns[d.session.ID].Error != "" })

			d.open()
			d.task("ask Colour? red|blue\nsubagent run touch sub")
			d.answer(asked(), state.Answer{Decision: state.Once, Choices: [][]string{{"red"}}})
			d.allow(asked())
			d.ended(state.TurnFinished)
			d.ended(state.TurnFinished)

			r.mu.Lock()
			defer r.mu.Unlock()
			answers, err := json.Marshal(r.answers)
			d.must(err)
			scrub := strings.NewReplacer(d.home.Dir, "/home/user", d.model.URL, "http://model.test/v1")
			path := filepath.Join(rig.Root(), "bridge", "opencode", "testdata", version+".jsonl")
			d.must(os.WriteFile(path, []byte(scrub.Replace(string(answers)+"\n"+r.events.String())), 0o600))
		})
	}
}

// A recorder keeps every event, and the last answer to each call about a session.
type recorder struct {
	mu      sync.Mutex
	events  bytes.Buffer
	calls   map[int]string
	answers map[string]json.RawMessage
}

func (r *recorder) answer(path string, status int, body []byte) {
	if status == http.StatusOK && strings.Contains(path, "/session/ses") {
		r.answers[path] = body
	}
}

// lines returns a writer that hands each line to take.
func (r *recorder) lines(take func(line []byte)) io.Writer {
	var rest []byte
	return writerFunc(func(p []byte) (int, error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		rest = append(rest, p...)
		for line, after, ok := bytes.Cut(rest, []byte("\n")); ok; line, after, ok = bytes.Cut(rest, []byte("\n")) {
			take(line)
			rest = after
		}
		return len(p), nil
	})
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

func (r *recorder) tunnelLine(line []byte) {
	var f struct {
		Event, Body          json.RawMessage
		Call, Result, Status int
		Method, URL          string
	}
	switch _ = json.Unmarshal(line, &f); {
	case f.Event != nil:
		fmt.Fprintf(&r.events, "%s\n", line)
	case f.Method == http.MethodGet:
		r.calls[f.Call] = f.URL
	case f.Result != 0:
		r.answer(r.calls[f.Result], f.Status, f.Body)
	}
}

func (r *recorder) response(response *http.Response) error {
	if response.Request.URL.Path == "/api/event" {
		response.Body = io.NopCloser(io.TeeReader(response.Body, r.lines(func(line []byte) {
			if bytes.HasPrefix(line, []byte("data:")) {
				fmt.Fprintf(&r.events, "%s\n", line)
			}
		})))
		return nil
	}
	body, err := io.ReadAll(response.Body)
	response.Body = io.NopCloser(bytes.NewReader(body))
	if response.Request.Method == http.MethodGet {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.answer(response.Request.URL.RequestURI(), response.StatusCode, body)
	}
	return err
}

type tapped struct {
	net.Conn
	in  io.Reader
	out io.Writer
}

func (t tapped) Read(p []byte) (int, error)  { return t.in.Read(p) }
func (t tapped) Write(p []byte) (int, error) { return t.out.Write(p) }

type tap struct {
	net.Listener
	*recorder
}

func (t tap) Accept() (net.Conn, error) {
	c, err := t.Listener.Accept()
	return tapped{c, bufio.NewReader(io.TeeReader(c, t.lines(t.tunnelLine))), io.MultiWriter(t.lines(t.tunnelLine), c)}, err
}

func (r *recorder) listen(d *instance) {
	d.agents = make(chan bridge.Agent, 8)
	if d.version != rig.OpenCode2 {
		listener, err := new(net.ListenConfig).Listen(d.Context(), "unix", d.home.Path("tunnel"))
		d.must(err)
		go opencode.Serve(d.Context(), tap{listener, r}, slog.Default(), d.attach)
		return
	}
	var service struct{ URL string }
	file, err := os.ReadFile(d.home.ServiceFile())
	d.must(err)
	d.must(json.Unmarshal(file, &service))
	daemon, err := url.Parse(service.URL)
	d.must(err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(p *httputil.ProxyRequest) { p.SetURL(daemon) }, ModifyResponse: r.response,
	})
	d.Cleanup(proxy.Close)
	d.home.Write("proxy.json", strings.Replace(string(file), service.URL, proxy.URL, 1))
	go opencode.Discover(d.Context(), d.home.Path("proxy.json"), slog.Default(), d.attach)
}
