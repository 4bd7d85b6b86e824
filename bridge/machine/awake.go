package machine

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

// KeepAwake stops a Mac from idling into sleep while it is needed. changed
// waits until the need differs from was, and is false once ctx has ended.
// Only a Mac has caffeinate, so elsewhere this does nothing.
func KeepAwake(ctx context.Context, changed func(ctx context.Context, was bool) bool) {
	for changed(ctx, false) {
		needed, release := context.WithCancel(ctx)
		// -w ends it with this process, even if that is killed.
		caffeinate := exec.CommandContext(needed, "caffeinate", "-i", "-w", strconv.Itoa(os.Getpid()))
		err := caffeinate.Start()
		changed(ctx, true)
		release()
		if err == nil {
			_ = caffeinate.Wait() // It reports that it was killed.
		}
	}
}
