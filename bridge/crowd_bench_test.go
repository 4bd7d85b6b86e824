package bridge_test

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func cpuTime(b testing.TB) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkOneMoreRequest compares the CPU time of a request that must wait for a person, behind few and many others.
// It counts all that the request sets off, so each has time to itself before the next comes.
func BenchmarkOneMoreRequest(b *testing.B) {
	const more = 100
	for _, level := range []state.Level{state.LevelOff, state.LevelWork} {
		for _, sessions := range []int{1, 50} {
			b.Run(fmt.Sprintf("auto=%s/sessions=%d", level, sessions), func(b *testing.B) {
				cost := func(waiting int) (each time.Duration) {
					running, events, stop := fed(b)
					defer stop()
					running.Configure(config.Settings{
						Chat: state.Address{Chat: owner}, Lang: "en", Auto: level,
						Remind: 10 * time.Minute, Progress: time.Minute, Stall: 10 * time.Minute, SkipAfter: time.Hour,
					})
					ask := func(n int) {
						event := asked(fmt.Sprint("ses_", n%sessions), n)
						event.Request.Command = fmt.Sprint("deploy --build ", n)
						events <- event
					}
					awaitShown := func(count int) {
						// A request that has waited long for its verdict is shown without one.
						awaitPending(b, running, func(pending []state.Request) bool {
							return len(pending) >= count && (level == state.LevelOff || pending[count-1].Uncovered.English != "")
						})
					}
					for n := range waiting {
						ask(n)
					}
					awaitShown(waiting)
					runtime.GC()
					before := cpuTime(b)
					for n := range more {
						ask(waiting + n)
						time.Sleep(20 * time.Millisecond)
					}
					each = (cpuTime(b) - before) / more
					awaitShown(waiting + more)
					return each
				}
				for b.Loop() {
					few, many := cost(100), cost(3000)
					b.ReportMetric(float64(few.Microseconds()), "µs-behind-100")
					b.ReportMetric(float64(many.Microseconds()), "µs-behind-3000")
					b.ReportMetric(float64(many)/float64(few), "ratio")
				}
			})
		}
	}
}
