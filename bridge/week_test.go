package bridge_test

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/config"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

var days = flag.Int("days", 0, "how many days TestDaysOfWork plays, weighing the bridge after each")

// Seven days of three projects come to 1,512 turns and 40,824 requests.
const (
	weekProjects = 3
	turnsPerDay  = 72
	stepsPerTurn = 27
)

// TestDaysOfWork has agents work under the level work, in real Git projects with checkpoints. With -days
// it is the benchmark of a long run. It is written as a test since only a test can have a fake clock.
func TestDaysOfWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder, err := filepath.EvalSymlinks(t.TempDir())
		must(t, err)
		stateDir := filepath.Join(folder, "state")
		must(t, os.Mkdir(stateDir, 0o700))
		database, err := store.Open(filepath.Join(stateDir, "kirohook.db"))
		must(t, err)
		phone := &phone{presses: make(chan state.Inbound, 100)}
		settings := config.Settings{
			Chat: state.Address{Chat: owner}, AllowedUsers: []int64{owner}, Lang: "en", Auto: state.LevelWork,
			Remind: 10 * time.Minute, Progress: time.Minute, Stall: 10 * time.Minute, Retention: 90 * 24 * time.Hour,
		}
		running := bridge.New(bridge.Options{
			Store: database, Log: slog.New(slog.DiscardHandler),
			Route: func(config.Settings) bridge.Chat { return phone }, Alive: func(state.Agent) bool { return true },
			Saved: filepath.Join(stateDir, "saved"), Checkpoints: filepath.Join(stateDir, "checkpoints"),
		}, settings)
		ctx, cancel := context.WithCancel(t.Context())
		var workers sync.WaitGroup
		defer func() { cancel(); workers.Wait(); must(t, database.Close()) }()
		workers.Go(func() { running.Run(ctx) })
		var coders []*coder
		for n := range weekProjects {
			c := newCoder(t, filepath.Join(folder, fmt.Sprint("project", n)), rand.New(rand.NewPCG(1, uint64(n))))
			coders = append(coders, c)
			workers.Go(func() { running.Attach(ctx, c) })
		}
		time.Sleep(time.Second)

		turns := turnsPerDay
		if *days == 0 {
			turns = 2
		}
		for day := 1; day <= max(*days, 1); day++ {
			var working sync.WaitGroup
			for _, c := range coders {
				working.Go(func() {
					for range turns {
						next := time.After(24 * time.Hour / turnsPerDay)
						c.turn()
						<-next
					}
				})
			}
			working.Wait()
			synctest.Wait()
			played := day * turns * weekProjects
			cards, reports := phone.counts()
			if pushes := played / 2; cards != pushes || reports != played {
				t.Fatalf("%d turns with %d pushes sent %d reports and %d cards", played, pushes, reports, cards)
			}
			if *days > 0 {
				t.Logf("day %d, %d turns, %d requests, %d cards: %s", day, played, played*stepsPerTurn, cards, weigh(t, stateDir))
			}
		}
		for _, c := range coders {
			if undo, err := running.Undo(ctx, state.UndoWish{Directory: c.root}); err != nil || undo.Count() == 0 {
				t.Errorf("the last turn in %s has %d files to take back, error: %v", c.root, undo.Count(), err)
			}
		}
	})
}

// weigh tells what the process holds, and what lies in the state folder. Only Linux tells the resident memory.
func weigh(t *testing.T, stateDir string) string {
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	var pages, resident int
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &pages, &resident)
	descriptors, err := os.ReadDir("/dev/fd")
	must(t, err)
	megabytes := func(pattern string) (size float64) {
		roots, err := filepath.Glob(filepath.Join(stateDir, pattern))
		must(t, err)
		for _, root := range roots {
			must(t, filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error {
				if err == nil {
					size += float64(info.Size()) / 1e6
				}
				return err
			}))
		}
		return size
	}
	return fmt.Sprintf("heap %.1f MB, resident %.1f MB, %d goroutines, %d descriptors; database %.1f MB, checkpoints %.1f MB, copies %.1f MB",
		float64(memory.HeapAlloc)/1e6, float64(resident*os.Getpagesize())/1e6, runtime.NumGoroutine(), len(descriptors),
		megabytes("kirohook.db*"), megabytes("checkpoints"), megabytes("saved"))
}
