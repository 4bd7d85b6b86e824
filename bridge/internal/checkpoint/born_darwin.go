package checkpoint

import "golang.org/x/sys/unix"

// born is when a file was made, in nanoseconds, if its disk records that.
func born(name string) (at int64, known bool) {
	var stat unix.Stat_t
	err := unix.Lstat(name, &stat)
	return stat.Btim.Nano(), err == nil && stat.Btim.Sec > 0
}
