package machine

import (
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
