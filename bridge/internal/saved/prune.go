package saved

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// Copies are kept for this many days, or until newer ones take up mostKept bytes.
const (
	keptDays = 7
	mostKept = 2 << 30
)

// A Pruner removes the copies that are too old, and the oldest of those that take up too much.
type Pruner struct {
	Root string

	mu     sync.Mutex
	pruned time.Time
	added  int64
}

// Added notes a folder that Keep has made, if any. Pruning reads all of a week's
// folders, so it is done only once an hour, or when a lot has been added.
func (p *Pruner) Added(folder string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.added += size(folder); time.Since(p.pruned) < time.Hour && p.added < MostBytes {
		return nil
	}
	p.pruned, p.added = time.Now(), 0
	return prune(p.Root, p.pruned, mostKept)
}

func prune(root string, now time.Time, room int64) error {
	// The names sort by time, and Glob sorts them.
	folders, err := fs.Glob(os.DirFS(root), "????-??-??/*")
	oldest := now.AddDate(0, 0, -keptDays).Format(time.DateOnly)
	for _, name := range slices.Backward(folders) {
		folder := filepath.Join(root, name)
		if room -= size(folder); room < 0 || name < oldest {
			err = errors.Join(err, os.RemoveAll(folder))
			_ = os.Remove(filepath.Dir(folder)) // This fails until the day is empty.
		}
	}
	return err
}

func size(folder string) (total int64) {
	_ = filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			total += info.Size()
		}
		return nil
	})
	return total
}
