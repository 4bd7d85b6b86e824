// Package checkpoint records a project's files before and after a turn, in a
// private folder, and takes the difference back. It reads and writes the files
// itself, so that no filter or hook of the project runs, and asks git only what
// is ignored and which branch is checked out.
//
// Each project has a folder in the store. A pack there holds the contents of the
// files that one run found changed, end to end, so that a run costs one new file
// and one flush however many files it copies. A manifest lists files with their
// modes and their places in the packs:
//
//	index               the project as it was last seen
//	TURN.start          the project when a turn that still runs began
//	TURN.REQUEST.saved  the paths that one request was about to change
//	TURN.turn           each path that a finished turn changed, before and after
package checkpoint

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// Limits bound what a store holds.
type Limits struct {
	// FileBytes is the size of the largest file that is copied.
	FileBytes int64
	// A larger project has no checkpoint. Folders count as files.
	ProjectFiles int
	ProjectBytes int64
	// A request may have this much saved, beside what the checkpoint holds.
	SavedFiles int
	SavedBytes int64
	// Checkpoints are kept for Age, or until newer ones take up StoreBytes.
	Age        time.Duration
	StoreBytes int64
	// SpareBytes of the disk are left free, for the bridge's database above all.
	SpareBytes int64
}

// DefaultLimits are those that the manual states.
var DefaultLimits = Limits{
	FileBytes:    64 << 20,
	ProjectFiles: 250_000, ProjectBytes: 1 << 30,
	SavedFiles: 50_000, SavedBytes: 512 << 20,
	Age: 7 * 24 * time.Hour, StoreBytes: 4 << 30,
	SpareBytes: 32 << 20,
}

// Store is a folder of checkpoints. Its methods may be called at the same time.
type Store struct {
	Limits Limits
	root   string
	// own is the folder that holds the store. It is never recorded, even if it lies in a project.
	own string

	// pruning keeps Prune from removing a pack whose manifest is yet to be written.
	pruning sync.RWMutex
	// busy has a channel for each project, which is full while it is worked on.
	busy sync.Map
}

// New returns the store in a folder, which is made when it is first needed.
func New(folder string) *Store {
	own := filepath.Dir(folder)
	if real, err := filepath.EvalSymlinks(own); err == nil {
		own = real
	}
	return &Store{Limits: DefaultLimits, root: folder, own: own}
}

// A project is a working tree, with its folder in the store.
type project struct {
	*Store
	tree, folder string
}

func (s *Store) project(tree string) project {
	sum := sha256.Sum256([]byte(tree))
	return project{s, tree, filepath.Join(s.root, hex.EncodeToString(sum[:8]))}
}

// open gives the caller a project to itself, until it calls done.
func (s *Store) open(ctx context.Context, tree string) (p project, done func(), err error) {
	held, _ := s.busy.LoadOrStore(tree, make(chan struct{}, 1))
	busy := held.(chan struct{})
	select {
	case busy <- struct{}{}:
	case <-ctx.Done():
		return p, nil, context.Cause(ctx)
	}
	s.pruning.RLock()
	done = func() { s.pruning.RUnlock(); <-busy }
	p = s.project(tree)
	if err := os.MkdirAll(p.folder, 0o700); err != nil {
		done()
		return p, nil, storeError(err)
	}
	return p, done, nil
}

const (
	indexName   = "index"
	startSuffix = ".start"
	savedSuffix = ".saved"
	turnSuffix  = ".turn"
	packSuffix  = ".pack"
)

func (p project) stored(name string) string { return filepath.Join(p.folder, name) }

// inTree is the absolute name of a path of the project.
func (p project) inTree(path string) string { return filepath.Join(p.tree, path) }
