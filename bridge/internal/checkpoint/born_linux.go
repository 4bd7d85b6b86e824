package checkpoint

import "golang.org/x/sys/unix"

// born is when a file was made, in nanoseconds, if its disk records that.
func born(name string) (at int64, known bool) {
	var stat unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, name, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_BTIME, &stat)
	return stat.Btime.Sec*1e9 + int64(stat.Btime.Nsec), err == nil && stat.Mask&unix.STATX_BTIME != 0 && stat.Btime.Sec > 0
}
