package checkpoint

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Prune removes the checkpoints that are too old, and the oldest of those that take up too
// much. It keeps those of the running turns. It does nothing while the store is in use.
func (s *Store) Prune(running []string) error {
	if !s.pruning.TryLock() {
		return nil
	}
	defer s.pruning.Unlock()
	names, err := fs.Glob(os.DirFS(s.root), strings.Repeat("[0-9a-f]", 16)+"/*")
	// unused has all files at first, and in the end those that nothing needs.
	unused := map[string]fs.FileInfo{}
	var manifests []string
	for _, name := range names {
		name = filepath.Join(s.root, name)
		if info, err := os.Lstat(name); err == nil {
			if unused[name] = info; filepath.Ext(name) != packSuffix && filepath.Ext(name) != ".tmp" {
				manifests = append(manifests, name)
			}
		}
	}
	isRunning := func(name string) bool {
		turn, _, _ := strings.Cut(filepath.Base(name), ".")
		return slices.Contains(running, turn)
	}
	slices.SortStableFunc(manifests, func(a, b string) int { return unused[b].ModTime().Compare(unused[a].ModTime()) })
	room := s.Limits.StoreBytes
	for _, name := range manifests {
		if !isRunning(name) && (room < 0 || time.Since(unused[name].ModTime()) > s.Limits.Age) {
			continue
		}
		needs, failure := needed(name)
		if errors.Is(failure, errDamaged) {
			continue
		} else if failure != nil {
			return failure // It is not known which packs may go.
		}
		for _, name := range needs {
			if info, first := unused[name]; first {
				room -= info.Size()
			}
		}
		if room >= 0 || isRunning(name) {
			for _, name := range needs {
				delete(unused, name)
			}
		}
	}
	// The manifests go first, so that none outlives its packs.
	for _, name := range slices.Concat(manifests, slices.Collect(maps.Keys(unused))) {
		if _, goes := unused[name]; goes {
			delete(unused, name)
			err = errors.Join(err, os.Remove(name))
			_ = os.Remove(filepath.Dir(name)) // This fails until the project has nothing left.
		}
	}
	return err
}

// needed lists a manifest and the packs that it refers to.
func needed(manifest string) ([]string, error) {
	entries, err := readManifest(manifest)
	names, seen := []string{manifest}, map[packID]bool{0: true}
	for i := range entries {
		if id := entries[i].pack; !seen[id] {
			seen[id], names = true, append(names, filepath.Join(filepath.Dir(manifest), id.name()))
		}
	}
	return names, err
}
