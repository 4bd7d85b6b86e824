package checkpoint

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"strings"

	"kirohook/bridge/internal/words"
)

// A manifest is this line, a count, the entries and a checksum. The format is our own
// because JSON cannot hold a name that is not UTF-8, and reflection would cost more than the walk.
const manifestFormat = "kirohook checkpoint 1\n"

// entryBytes is the length of a stored entry without its path.
const entryBytes = 88

// Why a manifest cannot be read.
var (
	errGone    = errors.New("no such manifest")
	errDamaged = errors.New("a manifest is damaged")
)

var order = binary.LittleEndian

func encode(entries []entry) []byte {
	size := len(manifestFormat) + 8
	for i := range entries {
		size += entryBytes + len(entries[i].path)
	}
	data := order.AppendUint32(append(make([]byte, 0, size), manifestFormat...), uint32(len(entries)))
	for i := range entries {
		e := &entries[i]
		data = order.AppendUint16(append(order.AppendUint32(data, uint32(len(e.path))), byte(e.kind), byte(e.marks)), e.mode)
		for _, number := range [...]uint64{uint64(e.size), uint64(e.modified), uint64(e.changed), e.inode, uint64(e.pack), uint64(e.offset)} {
			data = order.AppendUint64(data, number)
		}
		data = append(append(data, e.sum[:]...), e.path...)
	}
	return order.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func decode(data []byte) ([]entry, error) {
	end := len(data) - 4
	if end < len(manifestFormat)+4 || string(data[:len(manifestFormat)]) != manifestFormat || order.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, errDamaged
	}
	count, data := int(order.Uint32(data[len(manifestFormat):])), data[len(manifestFormat)+4:end]
	if count > len(data)/entryBytes {
		return nil, errDamaged
	}
	entries := make([]entry, count)
	// All the paths share one allocation.
	var paths strings.Builder
	paths.Grow(len(data) - count*entryBytes)
	for i := range entries {
		if len(data) < entryBytes || len(data)-entryBytes < int(order.Uint32(data)) {
			return nil, errDamaged
		}
		e, length := &entries[i], int(order.Uint32(data))
		e.kind, e.marks, e.mode = kind(data[4]), mark(data[5]), order.Uint16(data[6:])
		e.stamp = stamp{int64(order.Uint64(data[8:])), int64(order.Uint64(data[16:])), int64(order.Uint64(data[24:])), order.Uint64(data[32:])}
		e.pack, e.offset = packID(order.Uint64(data[40:])), int64(order.Uint64(data[48:]))
		copy(e.sum[:], data[56:])
		paths.Write(data[entryBytes : entryBytes+length])
		e.path, data = paths.String()[paths.Len()-length:], data[entryBytes+length:]
	}
	return entries, nil
}

func readManifest(name string) ([]entry, error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errGone
	} else if err != nil {
		return nil, err
	}
	return decode(data)
}

// read reads a manifest that an undo depends on, with an error that a person can be told.
func (p project) read(name string) ([]entry, error) {
	entries, err := readManifest(p.stored(name))
	switch {
	case errors.Is(err, errGone):
		return nil, words.CheckpointGone.Err()
	case errors.Is(err, errDamaged):
		return nil, words.CheckpointDamaged.Err()
	}
	return entries, err
}

// index is the project as it was last seen. It only saves work, so one that cannot be read is empty.
func (p project) index() listing {
	entries, _ := readManifest(p.stored(indexName))
	return entries
}

// write replaces a manifest in one step, once it is on the disk.
func (p project) write(name string, entries []entry) error {
	temporary, err := os.CreateTemp(p.folder, "*.tmp")
	if err != nil {
		return storeError(err)
	}
	_, err = temporary.Write(encode(entries))
	if err = errors.Join(err, temporary.Sync(), temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), p.stored(name))
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // Prune removes it otherwise.
		return storeError(err)
	}
	return nil
}
