// Demo shows the real dashboard beside a real OpenCode, on a scripted model and
// a fake Telegram, in a HOME and a tmux server of its own. With
// -screenshots it takes the manual's pictures there.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"
)

func main() {
	pictures := flag.String("screenshots", "", "write the manual's pictures to this `folder`")
	every := flag.Bool("every", false, "with -screenshots, also draw each size in each theme and language, to look over")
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
	s.Model.Lifelike(time.Second, tokensPerStep)
	s.Model.Release(beforeTheCard)
	s.Owner.Says(checkoutTask)
	s.tmux("set", "-g", "status-left", " Demo: Ctrl-B d ends it. y runs, Enter opens a session, ? lists keys. Try `run date` in OpenCode. ")
	s.tmux("select-pane", "-R")
	attach := s.Command("tmux", "-u", "attach")
	attach.Env = append(attach.Env, "TERM="+os.Getenv("TERM"))
	attach.Stdin, attach.Stdout, attach.Stderr = os.Stdin, os.Stdout, os.Stderr
	h.must(attach.Run())
	fmt.Printf("The chat, meanwhile:\n\n%s\n", s.Telegram.Transcript())
}
