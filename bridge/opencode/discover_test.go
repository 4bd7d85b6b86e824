package opencode

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"kirohook/bridge"
)

func TestDiscoverFollowsTheServiceFile(t *testing.T) {
	hangUp := make(chan struct{})
	daemon := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "secret" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = fmt.Fprint(w, `data: {"type":"server.connected"}`+"\n\n")
		_ = http.NewResponseController(w).Flush()
		select {
		case <-hangUp:
		case <-r.Context().Done():
		}
	}))
	defer daemon.Close()

	file := filepath.Join(t.TempDir(), "not", "yet", "service.json")
	versions := make(chan string, 8)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		Discover(ctx, file, slog.New(slog.DiscardHandler), func(a bridge.Agent) {
			versions <- a.Info().Version
			for event := range a.Events() {
				t.Errorf("got %+v", event)
			}
		})
	}()
	defer func() { stop(); <-stopped }()

	write := func(content string) {
		t.Helper()
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	announce := func(version string, pid int) {
		write(fmt.Sprintf(`{"version":%q,"url":%q,"pid":%d,"password":"secret"}`, version, daemon.URL, pid))
	}
	expect := func(want string) {
		t.Helper()
		select {
		case got := <-versions:
			if got != want {
				t.Fatalf("connected to %q, want %q", got, want)
			}
		case <-time.After(time.Minute):
			t.Fatalf("did not connect to %q", want)
		}
	}

	const noProcess = 1<<31 - 2
	announce("stale", noProcess)
	write(`{"version":`)
	announce("first", os.Getpid())
	expect("first")
	hangUp <- struct{}{}
	expect("first")
	if err := os.RemoveAll(filepath.Dir(file)); err != nil {
		t.Fatal(err)
	}
	announce("second", os.Getpid())
	expect("second")
}
