package rig

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"kirohook/cmd/internal/faketelegram"
)

const (
	// OpenClaw is the pinned version.
	OpenClaw = "2026.9.6"
	// HookToken is each gateway's hooks.token.
	HookToken = "hook-token-that-must-never-leak"
	// gatewayPatience is longer than Patience, since a cold start compiles all of OpenClaw.
	gatewayPatience = 4 * time.Minute
)

// Gateway is a real OpenClaw gateway, with a fake Telegram behind it.
type Gateway struct {
	URL      string
	Home     *Home
	Telegram *faketelegram.Server

	t     T
	pid   int
	ended chan struct{}
}

// OpenClawBinary is the path of the pinned openclaw.
func OpenClawBinary(t T) string {
	t.Helper()
	binary := filepath.Join(Tool("openclaw-"+OpenClaw), "node_modules", ".bin", "openclaw")
	if _, err := os.Stat(binary); err != nil {
		t.Fatalf("OpenClaw %s is missing; make test fetches it: %v", OpenClaw, err)
	}
	return binary
}

// NewGateway configures a stock gateway in a HOME and does not start it yet.
// It puts openclaw on that HOME's PATH, and calls Serve for it.
func NewGateway(t T, home *Home, telegram *faketelegram.Server, modelURL string) *Gateway {
	t.Helper()
	port := FreePort(t)
	g := &Gateway{URL: fmt.Sprintf("http://127.0.0.1:%d", port), Home: home, Telegram: telegram, t: t}
	home.Setenv("PATH", filepath.Dir(OpenClawBinary(t))+":"+filepath.Join(Tool("node"), "bin")+":"+os.Getenv("PATH"))
	home.Setenv("NODE_COMPILE_CACHE", filepath.Join(Tool("e2e"), "node-cache"))
	for _, name := range []string{"NO_RESPAWN", "NO_AUTO_UPDATE", "DISABLE_BONJOUR", "SKIP_CANVAS_HOST", "SKIP_GMAIL_WATCHER"} {
		home.Setenv("OPENCLAW_"+name, "1")
	}
	home.Write(GatewayConfig, stockConfig(home, port, telegram.URL, modelURL))
	g.Serve(home)
	t.Cleanup(g.Kill)
	return g
}

// Serve points the KiroHook of a HOME at the gateway. The chat and the allowed users are the test's to set.
func (g *Gateway) Serve(home *Home) {
	home.Setenv("KIRO_OPENCLAW_URL", g.URL)
	home.Setenv("KIRO_HOOK_TOKEN", HookToken)
}

// Start runs the gateway and waits until it is ready.
func (g *Gateway) Start() {
	g.t.Helper()
	g.Launch()
	g.WaitReady()
}

// Launch runs the gateway and does not wait, so that other programs can start meanwhile.
func (g *Gateway) Launch() {
	g.t.Helper()
	log, err := os.OpenFile(g.Home.Path("gateway.log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	must(g.t, err)
	defer func() { _ = log.Close() }()
	cmd := g.Home.Command(OpenClawBinary(g.t), "gateway", "run")
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, &syscall.SysProcAttr{Setpgid: true}
	must(g.t, cmd.Start())
	ended := make(chan struct{})
	g.pid, g.ended = cmd.Process.Pid, ended
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
}

// WaitReady waits until the gateway says that it is ready, and polls Telegram.
func (g *Gateway) WaitReady() {
	g.t.Helper()
	if !within(gatewayPatience, func() bool { return !g.running() || g.Telegram.Idle() && g.ready() }) || !g.running() {
		g.t.Fatalf("the gateway did not become ready:\n%s", g.Log())
	}
}

func (g *Gateway) ready() bool {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, g.URL+"/readyz", nil)
	response, err := http.DefaultClient.Do(request)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func (g *Gateway) running() bool {
	select {
	case <-g.ended:
		return false
	default:
		return g.pid != 0
	}
}

// Signal sends a signal, such as SIGSTOP, to the gateway and its children.
func (g *Gateway) Signal(signal syscall.Signal) {
	if g.pid != 0 {
		_ = syscall.Kill(-g.pid, signal)
	}
}

// Stop asks the gateway to shut down, and waits until it has.
func (g *Gateway) Stop() {
	g.t.Helper()
	g.Signal(syscall.SIGTERM)
	Eventually(g.t, "the gateway to stop", func() bool { return !g.running() })
	g.Kill()
}

// Kill ends the gateway with no warning.
func (g *Gateway) Kill() {
	if g.pid != 0 {
		g.Signal(syscall.SIGKILL)
		<-g.ended
		g.pid = 0
	}
}

// Log is all that the gateway has printed.
func (g *Gateway) Log() string {
	log, _ := os.ReadFile(g.Home.Path("gateway.log"))
	return string(log)
}
