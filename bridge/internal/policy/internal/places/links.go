package places

import (
	"io/fs"
	"path/filepath"
	"slices"
)

// LinkedBelow lists where the symlinks below a folder lead, and those below
// the folders that they lead to. It reports false if it cannot tell.
func (m *Map) LinkedBelow(root Place) (targets []Place, ok bool) {
	folders := []string{root.Real}
	visit := func(path string, entry fs.DirEntry, err error) error {
		if m.listed++; m.listed > maxListed {
			return fs.SkipAll
		}
		if err != nil || entry.Type() != fs.ModeSymlink {
			return nil //nolint:nilerr // The command cannot read such a folder either.
		}
		target := m.Resolve(Folder{}, path)
		targets = append(targets, target)
		if target.IsDir() && !slices.ContainsFunc(folders, func(folder string) bool { return Within(target.Real, folder) }) {
			folders = append(folders, target.Real)
		}
		return nil
	}
	for i := 0; i < len(folders); i++ {
		_ = filepath.WalkDir(folders[i], visit)
	}
	return targets, m.listed <= maxListed && !slices.ContainsFunc(targets, func(p Place) bool { return p.Real == "" })
}
