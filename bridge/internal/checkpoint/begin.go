package checkpoint

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"kirohook/bridge/internal/words"
)

// Turn names a turn in the store.
type Turn struct {
	ID string
	// Project is an absolute folder with its symlinks followed.
	Project string
}

// Start is what End needs to know of a turn's beginning.
type Start struct {
	// Branch is the commit if no branch is checked out, and empty for a folder that is not Git's.
	Branch string
	// At is by the disk's clock.
	At time.Time
}

// Begin records a project as a turn starts.
func (s *Store) Begin(ctx context.Context, t Turn) (start Start, err error) {
	p, done, err := s.open(ctx, t.Project)
	if err != nil {
		return start, err
	}
	defer done()
	if start.At, err = p.diskTime(); err != nil {
		return start, err
	}
	var asking sync.WaitGroup
	var noHead error
	asking.Go(func() { start.Branch, noHead = p.head(ctx) })
	_, err = p.snapshot(ctx, nil)
	if asking.Wait(); err != nil {
		return start, err
	} else if noHead != nil {
		return start, noHead
	}
	// The index is only ever replaced, so a second name for it stays as it is now.
	name := p.stored(t.ID + startSuffix)
	if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return start, storeError(err)
	}
	if err := errors.Join(os.Link(p.stored(indexName), name), os.Chtimes(name, time.Now(), time.Now())); err != nil {
		return start, storeError(err)
	}
	return start, nil
}

// Now reads the system's clock, from which a disk stamps its files, even where time.Now is another.
func Now() time.Time {
	var now unix.Timeval
	_ = unix.Gettimeofday(&now) // It fails only for a bad address.
	return time.Unix(now.Unix())
}

// diskTime is the time that a file made now would get, which lags the system's clock.
func (p project) diskTime() (time.Time, error) {
	probe, err := os.CreateTemp(p.folder, "*.tmp")
	if err != nil {
		return time.Time{}, storeError(err)
	}
	info, err := probe.Stat()
	if err = errors.Join(err, probe.Close(), os.Remove(probe.Name())); err != nil {
		return time.Time{}, storeError(err)
	}
	return info.ModTime(), nil
}

// snapshot brings the index up to date, and returns it. The paths of kept are in it even if git has come to ignore them.
func (p project) snapshot(ctx context.Context, kept listing) (listing, error) {
	var earlier listing
	var reading sync.WaitGroup
	reading.Go(func() { earlier = p.index() })
	w := walker{project: p, ignoring: true, kept: kept, most: p.Limits.ProjectFiles}
	entries, err := w.walk(ctx, entry{kind: folder})
	if reading.Wait(); errors.Is(err, errTooMany) {
		return nil, words.CheckpointTooMany.Err(p.Limits.ProjectFiles)
	} else if err != nil {
		return nil, err
	}
	var size int64
	for i := range entries {
		if e := &entries[i]; e.hasContent() && e.size <= p.Limits.FileBytes {
			size += e.size
		}
	}
	if size > p.Limits.ProjectBytes {
		return nil, words.CheckpointTooLarge.Err(p.Limits.ProjectBytes >> 20)
	}
	if err := p.keep(ctx, p.reuse(entries, earlier)); err != nil {
		return nil, err
	}
	if earlier != nil && slices.Equal(entries, earlier) {
		return entries, nil
	}
	return entries, p.write(indexName, entries)
}
