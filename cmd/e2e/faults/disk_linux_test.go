//go:build e2e

package faults

import (
	"testing"

	"golang.org/x/sys/unix"
)

// fillDisk makes every write to a file fail for one process.
func fillDisk(t *testing.T, pid int) (free func()) {
	limit := func(size uint64) {
		if err := unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Fatal(err)
		}
	}
	limit(0)
	return func() { limit(unix.RLIM_INFINITY) }
}
