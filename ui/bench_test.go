package ui

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"testing"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

func crowd() state.Status {
	status := busy()
	for i := range 1000 {
		status.Pending = append(status.Pending, bash(fmt.Sprint("r", i), fmt.Sprint("make target-", i), "medium"))
	}
	for i := range 200 {
		status.Sessions = append(status.Sessions, state.Session{ID: fmt.Sprint("n", i), Title: "修复结账流程", Directory: "/code/shop", State: state.Working, Started: noon()})
		status.Deliveries = append(status.Deliveries, status.Deliveries[1])
	}
	return status
}

// frames is a terminal that says when it is sent a frame that holds want.
type frames struct {
	want  []byte
	drawn chan struct{}
}

func (f frames) Write(frame []byte) (int, error) {
	if bytes.Contains(frame, f.want) {
		select {
		case f.drawn <- struct{}{}:
		default:
		}
	}
	return len(frame), nil
}

// runCrowded runs the whole program, renderer included, until stop is called.
func runCrowded(b *testing.B, status state.Status, screen frames) (keys io.Writer, stop func()) {
	bridge := &recorder{watch: func(ctx context.Context, each func(state.Status)) error {
		each(status)
		<-ctx.Done()
		return ctx.Err()
	}}
	input, output := io.Pipe()
	ctx, cancel := context.WithCancel(b.Context())
	done := make(chan error)
	go func() {
		done <- run(ctx, bridge, Options{Theme: "dark"}, tea.WithInput(input), tea.WithOutput(screen), tea.WithWindowSize(160, 50))
	}()
	<-screen.drawn
	return output, func() {
		cancel()
		_ = output.Close()
		if err := <-done; err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFirstFrame(b *testing.B) {
	status := crowd()
	for b.Loop() {
		_, stop := runCrowded(b, status, frames{[]byte("target-0"), make(chan struct{}, 1)})
		b.StopTimer()
		stop()
		b.StartTimer()
	}
}

func BenchmarkKeyToFrame(b *testing.B) {
	screen := frames{[]byte("▌"), make(chan struct{}, 1)}
	keys, stop := runCrowded(b, crowd(), screen)
	defer stop()
	for i := 0; b.Loop(); i++ {
		if _, err := keys.Write([]byte{"jk"[i%2]}); err != nil {
			b.Fatal(err)
		}
		<-screen.drawn
	}
}

func BenchmarkKeyWithoutRenderer(b *testing.B) {
	d := start(b, 160, 50, crowd())
	keys := []tea.KeyPressMsg{keyMsg("j"), keyMsg("k")}
	for i := 0; b.Loop(); i++ {
		d.send(keys[i%2])
	}
}
