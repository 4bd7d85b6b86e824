// Demo shows the real dashboard beside a real OpenCode, on a scripted model and
// a stand-in for Telegram, in a HOME and a tmux server of its own. With
// -screenshots it takes the manual's pictures there.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/term"
)

func main() {
	pictures := flag.String("screenshots", "", "write the manual's pictures to this `folder`")
	every := flag.Bool("every", false, "with -screenshots, also draw each size in each theme, to look over")
	flag.Parse()
	log.SetFlags(0)

	h := new(host)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() { h.Fatalf("stopped by %v", <-signals) }()

	if *pictures != "" {
		takePictures(newStage(h), *pictures, *every)
	} else {
		play(h)
	}
	h.close()
}

func play(h *host) {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		h.must(errors.New("the demo needs a terminal"))
	}
	log.Print("Starting OpenCode and the dashboard...")
	s := newStage(h)
	s.up()
	s.owner.Says(checkoutTask)
	s.tmux("set", "-g", "status-left", " Demo: y runs, n rejects, ? lists keys. Then type `run date` to OpenCode. Ctrl-B d ends it. ")
	s.tmux("select-pane", "-R")
	attach := s.home.Command("tmux", "-u", "attach")
	attach.Env = append(attach.Env, "TERM="+os.Getenv("TERM"))
	attach.Stdin, attach.Stdout, attach.Stderr = os.Stdin, os.Stdout, os.Stderr
	h.must(attach.Run())
	fmt.Printf("The chat, meanwhile:\n\n%s\n", s.telegram.Transcript())
}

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
