// Package saved keeps a copy of each file that a rule lets be removed or
// overwritten. It copies whether or not git holds the file, which is quicker than asking git.
package saved

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// MostBytes bounds what one request may lose.
const MostBytes = 64 << 20

// Check says why Keep would refuse some files, as far as that is known without copying them.
func Check(files []string) error {
	room := int64(MostBytes)
	for _, file := range files {
		info, err := os.Lstat(file)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case info.Mode().Type()&^(fs.ModeDir|fs.ModeSymlink) != 0:
			return fmt.Errorf("%s is not a plain file", file)
		default:
			if room -= info.Size(); room < 0 {
				return fmt.Errorf("over %d MB", MostBytes>>20)
			}
		}
	}
	return nil
}

// Keep copies a project's files into a new folder below root, under their paths
// in the project, and returns that folder. It is empty if there was nothing to copy.
func Keep(root, request, project string, files []string) (folder string, err error) {
	if err := Check(files); err != nil {
		return "", err
	} else if root == "" {
		return "", errors.New("there is no folder for copies")
	}
	now := time.Now()
	folder = filepath.Join(root, now.Format(time.DateOnly), now.Format("150405")+"-"+request)
	copied := false
	for _, file := range files {
		info, err := os.Lstat(file)
		if errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
			continue // A rule removes a folder only if it is empty.
		} else if err == nil {
			err, copied = keepOne(file, filepath.Join(folder, nameIn(project, file)), info.Mode()), true
		}
		if err != nil {
			return "", errors.Join(err, os.RemoveAll(folder))
		}
	}
	if !copied {
		return "", nil
	}
	return folder, nil
}

func nameIn(project, file string) string {
	if name, err := filepath.Rel(project, file); err == nil && filepath.IsLocal(name) {
		return name
	}
	return file
}

func keepOne(from, to string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	// The same request may be judged twice within a second.
	if err := os.RemoveAll(to); err != nil {
		return err
	}
	if mode&fs.ModeSymlink != 0 {
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm()&0o700|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
