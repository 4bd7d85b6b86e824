package machine

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// tick is the unit of times in /proc, on every architecture that we build for.
const tick = 10 * time.Millisecond

func inspect(pid int) (started time.Time, zombie bool, err error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return started, false, err
	}
	// The fields are counted from the end of the name, which may hold spaces.
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) < 20 {
		return started, false, errors.New("the process's stat file is too short")
	}
	ticks, err := strconv.ParseInt(string(fields[19]), 10, 64)
	var uptime unix.Timespec
	err = errors.Join(err, unix.ClockGettime(unix.CLOCK_BOOTTIME, &uptime))
	return time.Now().Add(time.Duration(ticks)*tick - time.Duration(uptime.Nano())), fields[0][0] == 'Z', err
}

// Arguments returns a process's command line, or nothing if that cannot be read.
func Arguments(pid int) []string {
	line, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")
}
