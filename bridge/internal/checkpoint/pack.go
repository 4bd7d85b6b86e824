package checkpoint

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"kirohook/bridge/internal/words"
)

// A packID names a pack. It is the second in which the pack was made, and some random bits.
type packID uint64

const randomBits = 28

func (id packID) name() string { return fmt.Sprintf("%016x%s", uint64(id), packSuffix) }

func (id packID) made() time.Time { return time.Unix(int64(id>>randomBits), 0) }

func storeError(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return words.CheckpointDiskFull.Err()
	}
	return words.CheckpointNoStore.Err(err)
}

// reuse gives each file the content of its earlier entry if its stamp is the same.
// It returns the files that are left to copy, each with its earlier content if it may have no other.
func (p project) reuse(entries, earlier listing) (left []*entry) {
	// An old pack is not used any further, so that what has left the project also leaves the store.
	usable := map[packID]bool{0: false}
	pairs(entries, earlier, func(e, was *entry) {
		if e == nil || !e.hasContent() || e.pack != 0 || e.size > p.Limits.FileBytes {
			return
		}
		if was != nil && was.kind == e.kind && was.size == e.size {
			if _, known := usable[was.pack]; !known {
				_, err := os.Stat(p.stored(was.pack.name()))
				usable[was.pack] = err == nil && time.Since(was.pack.made()) < p.Limits.Age
			}
			if usable[was.pack] {
				if e.content = was.content; was.stamp == e.stamp && !was.has(recent) {
					return
				}
			}
		}
		left = append(left, e)
	})
	return left
}

// newBytes is how much copying some files would add to the store, at least.
func newBytes(files []*entry) (total int64) {
	for _, e := range files {
		if e.pack == 0 {
			total += e.size
		}
	}
	return total
}

// hasRoom says why the disk cannot take some more bytes, if it can't.
func (s *Store) hasRoom(bytes int64) error {
	var disk unix.Statfs_t
	if bytes > 0 && unix.Statfs(s.own, &disk) == nil && disk.Bavail*uint64(disk.Bsize) < uint64(bytes+s.Limits.SpareBytes) {
		return words.CheckpointDiskFull.Err()
	}
	return nil
}

// A packer copies files into a new pack.
type packer struct {
	project
	id     packID
	file   *os.File
	out    *bufio.Writer
	length int64
	buffer []byte
}

// keep copies files into the store. One that cannot be read is left with no content.
func (p project) keep(ctx context.Context, files []*entry) (err error) {
	if err := p.hasRoom(newBytes(files)); err != nil || len(files) == 0 {
		return err
	}
	k := &packer{project: p, buffer: make([]byte, 64<<10)}
	defer func() { err = k.finish(err) }()
	settled := time.Now().Add(-settleTime).UnixNano()
	for _, e := range files {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if e.changed > settled {
			e.marks |= recent
		}
		if e.pack != 0 {
			if sum, err := p.sumOf(e, k.buffer); err == nil && sum == e.sum {
				continue
			}
		}
		if err := k.add(e); err != nil {
			return err
		}
	}
	return nil
}

func (k *packer) add(e *entry) error {
	e.content = content{}
	source, err := k.source(e)
	if isOutOfReach(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer source.Close()
	if k.file == nil {
		k.id = packID(time.Now().Unix())<<randomBits | rand.N[packID](1<<randomBits)
		if k.file, err = os.OpenFile(k.stored(k.id.name()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
			return storeError(err)
		}
		k.out = bufio.NewWriterSize(k.file, 256<<10)
	}
	hash := sha256.New()
	size, err := io.CopyBuffer(io.MultiWriter(k.out, hash), io.LimitReader(source, k.Limits.FileBytes+1), k.buffer)
	// A file that has grown or shrunk since the walk is recorded as it was read.
	if e.size = size; size <= k.Limits.FileBytes {
		e.content = content{[sha256.Size]byte(hash.Sum(nil)), k.id, k.length}
	}
	k.length += size
	return err
}

// finish flushes the pack to the disk, or removes it after a failure.
func (k *packer) finish(failure error) error {
	if k.file == nil {
		return failure
	}
	// A failed write sticks to the buffer, which tells it from a failed read.
	err := k.out.Flush()
	if err == nil && failure == nil {
		err = k.file.Sync()
	}
	if err = errors.Join(err, k.file.Close()); err != nil {
		failure = storeError(err)
	}
	if failure != nil {
		_ = os.Remove(k.file.Name()) // Prune removes it otherwise.
	}
	return failure
}

// source opens a file of the project, or a link's target as if it were one.
func (p project) source(e *entry) (io.ReadCloser, error) {
	name := p.inTree(e.path)
	if e.kind == link {
		target, err := os.Readlink(name)
		if errors.Is(err, syscall.EINVAL) {
			err = os.ErrNotExist // It is a link no longer.
		}
		return io.NopCloser(strings.NewReader(target)), err
	}
	// It may have become a link or a pipe since the walk.
	opened, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := opened.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(os.ErrNotExist, opened.Close())
	}
	return opened, nil
}

func (p project) sumOf(e *entry, buffer []byte) (sum [sha256.Size]byte, err error) {
	source, err := p.source(e)
	if err != nil {
		return sum, err
	}
	defer source.Close()
	hash := sha256.New()
	_, err = io.CopyBuffer(hash, io.LimitReader(source, e.size+1), buffer)
	return [sha256.Size]byte(hash.Sum(nil)), err
}

// unpack writes out a stored file's content, and fails if that is not what was stored.
func (p project) unpack(e *entry, to io.Writer) error {
	pack, err := os.Open(p.stored(e.pack.name()))
	if err != nil {
		return words.CheckpointDamaged.Err()
	}
	defer pack.Close()
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, hash), io.NewSectionReader(pack, e.offset, e.size)); err != nil {
		return err
	}
	if [sha256.Size]byte(hash.Sum(nil)) != e.sum {
		return words.CheckpointDamaged.Err()
	}
	return nil
}
