package machine

import (
	"os"
	"path/filepath"
	"strings"
)

// Children lists the real paths of the folders in a folder. It leaves out hidden ones,
// and links, which may lead anywhere. A folder that cannot be read has none.
func Children(folder string) (children []string) {
	real, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(real)
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			children = append(children, filepath.Join(real, entry.Name()))
		}
	}
	return children
}
