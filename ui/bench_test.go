package ui

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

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
func runCrowded(b *testing.B, status state.Status, work fakeWork, screen frames) (keys io.Writer, stop func()) {
	bridge := &recorder{work: work, watch: func(ctx context.Context, each func(state.Status)) error {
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
		_, stop := runCrowded(b, status, fakeWork{}, frames{[]byte("target-0"), make(chan struct{}, 1)})
		b.StopTimer()
		stop()
		b.StartTimer()
	}
}

func BenchmarkKeyToFrame(b *testing.B) {
	screen := frames{[]byte("▌"), make(chan struct{}, 1)}
	keys, stop := runCrowded(b, crowd(), fakeWork{}, screen)
	defer stop()
	for i := 0; b.Loop(); i++ {
		if _, err := keys.Write([]byte{"jk"[i%2]}); err != nil {
			b.Fatal(err)
		}
		<-screen.drawn
	}
}

// BenchmarkKeyInALongSession pages up and down through 10,000 steps, from the key to the terminal.
func BenchmarkKeyInALongSession(b *testing.B) {
	screen := frames{nil, make(chan struct{}, 1)}
	keys, stop := runCrowded(b, atWork(), longWork(10_000), screen)
	defer stop()
	press := func(key byte) time.Duration {
		began := time.Now()
		if _, err := keys.Write([]byte{key}); err != nil {
			b.Fatal(err)
		}
		<-screen.drawn
		return time.Since(began)
	}
	// Any write counts as a frame here, so those of the start-up must be over.
	settle := func() {
		time.Sleep(300 * time.Millisecond)
		select {
		case <-screen.drawn:
		default:
		}
	}
	settle()
	press('\r')
	settle()
	var took []time.Duration
	for i := 0; b.Loop(); i++ {
		took = append(took, press("bbb "[i%4]))
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
}

func BenchmarkKeyInALongSessionWithoutRenderer(b *testing.B) {
	d := watching(b, 160, 50, longWork(10_000))
	d.presses("enter", "g")
	for i := 0; b.Loop(); i++ {
		d.send(keyMsg([]string{"pgdown", "pgdown", "b"}[i%3]))
	}
}

func BenchmarkKeyWithoutRenderer(b *testing.B) {
	d := start(b, 160, 50, crowd())
	keys := []tea.KeyPressMsg{keyMsg("j"), keyMsg("k")}
	for i := 0; b.Loop(); i++ {
		d.send(keys[i%2])
	}
}
