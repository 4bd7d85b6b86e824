package main

import (
	"log"
	"os"
	"sync"
)

// host gives the test rig what a test would.
type host struct {
	mu       sync.Mutex
	cleanups []func()
}

func (*host) Helper()                         {}
func (*host) Logf(format string, args ...any) { log.Printf(format, args...) }

func (h *host) Fatalf(format string, args ...any) {
	log.Printf("demo: "+format, args...)
	h.close()
	os.Exit(1)
}

func (h *host) must(err error) {
	if err != nil {
		h.Fatalf("%v", err)
	}
}

func (h *host) Cleanup(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.cleanups = append(h.cleanups, f)
}

func (h *host) TempDir() string {
	dir, err := os.MkdirTemp("", "kirohook-demo")
	h.must(err)
	h.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// close takes each clean-up off before it runs, since one may fail and come back here.
func (h *host) close() {
	for {
		h.mu.Lock()
		n := len(h.cleanups)
		if n == 0 {
			h.mu.Unlock()
			return
		}
		last := h.cleanups[n-1]
		h.cleanups = h.cleanups[:n-1]
		h.mu.Unlock()
		last()
	}
}
