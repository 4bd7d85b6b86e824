package machine

import (
	"encoding/binary"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// zombieState is SZOMB in sys/proc.h.
const zombieState = 5

func inspect(pid int) (started time.Time, zombie bool, err error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return started, false, err
	}
	return time.Unix(info.Proc.P_starttime.Unix()), info.Proc.P_stat == zombieState, nil
}

// Arguments returns a process's command line, or nothing if that cannot be read.
func Arguments(pid int) []string {
	raw, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(raw) < 4 {
		return nil
	}
	// After the count come the program's path, padding, the arguments and the environment.
	count := int(binary.NativeEndian.Uint32(raw))
	_, rest, _ := strings.Cut(string(raw[4:]), "\x00")
	args := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return args[:min(count, len(args))]
}
