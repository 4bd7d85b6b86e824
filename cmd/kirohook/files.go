package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"time"

	"github.com/gofrs/flock"

	"kirohook/bridge/config"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/store"
)

// checkFilesEvery is how often the bridge looks whether its files are still there. Watching
// their folder instead would wake it for each write to the database.
const checkFilesEvery = 2 * time.Second

// filesGone is why a run of the bridge ended that is to start anew.
type filesGone struct {
	// aside is where its database was kept, if it could not be put back.
	aside string
}

func (*filesGone) Error() string { return "the bridge's files were deleted" }

// A socket is a listener that removes its file when it closes, unless that is another's by then.
type socket struct {
	*net.UnixListener
	path string
	file os.FileInfo
}

// listen replaces any socket that a killed bridge left behind.
func listen(path string) (*socket, error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: path})
	if err != nil {
		return nil, fmt.Errorf("cannot open the bridge's socket: %w", err)
	}
	file, err := os.Stat(path)
	if err = errors.Join(err, os.Chmod(path, 0o600)); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	listener.SetUnlinkOnClose(false)
	return &socket{listener, path, file}, nil
}

func (s *socket) Close() error {
	// While it listens, its file's number cannot be given to another.
	if raw, err := s.SyscallConn(); err == nil {
		_ = raw.Control(func(uintptr) { // This fails once it is closed.
			if isAt(s.path, s.file) {
				_ = os.Remove(s.path) // The next bridge would remove it too.
			}
		})
	}
	return s.UnixListener.Close()
}

// files are those that a running bridge holds open.
type files struct {
	paths          config.Paths
	lock           *flock.Flock
	database       *store.Store
	calls, tunnels *socket
	// machine is its id at a gateway, without which it would lose its chat.
	machine string
}

func openFiles(paths config.Paths, lock *flock.Flock) (f *files, err error) {
	f = &files{paths: paths, lock: lock}
	if f.database, err = store.Open(paths.Database()); err != nil {
		return nil, err
	}
	if f.calls, err = listen(paths.Socket); err != nil {
		return nil, errors.Join(err, f.database.Close())
	}
	if f.tunnels, err = listen(paths.Tunnel); err != nil {
		return nil, errors.Join(err, f.calls.Close(), f.database.Close())
	}
	return f, nil
}

// watch returns an error as soon as one of the files is gone, and nil when ctx ends.
func (f *files) watch(ctx context.Context) error {
	ticker := time.NewTicker(checkFilesEvery)
	defer ticker.Stop()
	for {
		if f.machine == "" {
			f.machine = openclaw.Machine{State: f.paths.State}.ID()
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		intact := inPlace(f.lock) && !f.database.Gone() && isAt(f.calls.path, f.calls.file) && isAt(f.tunnels.path, f.tunnels.file)
		if !intact && ctx.Err() == nil {
			return new(filesGone)
		}
	}
}

// close closes the database of a run that ended for a reason, and first puts back what it can of files that are gone.
func (f *files) close(reason error) error {
	gone, isGone := errors.AsType[*filesGone](reason)
	if !isGone && !f.database.Gone() {
		return errors.Join(reason, f.database.Close())
	} else if !isGone {
		// The database was deleted since the last check, and the process is about to end.
		err := f.close(new(filesGone))
		if _, rescued := errors.AsType[*filesGone](err); rescued {
			return reason
		}
		return errors.Join(reason, err)
	}
	owner := inPlace(f.lock)
	if !owner {
		lock, got, err := tryLock(f.paths)
		if owner = got; err != nil {
			return errors.Join(errors.New(gone.Error()), err, f.database.Close())
		}
		defer lock.Close()
	}
	var err error
	if gone.aside, err = f.database.Rescue(owner); owner && f.machine != "" {
		err = errors.Join(err, openclaw.Machine{State: f.paths.State}.Restore(f.machine))
	}
	if err != nil {
		return errors.Join(errors.New(gone.Error()), err)
	}
	return gone
}
