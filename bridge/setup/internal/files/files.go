// Package files changes the user's files safely: a write is atomic, follows
// symlinks, and keeps the file's owner and mode.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// Exists reports whether a path is taken, even by a dangling symlink.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Resolve follows symlinks, even to a file that does not exist yet.
func Resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path
	} else if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(Resolve(filepath.Dir(path)), target)
}

// CheckWritable returns an error for a read-only file. The check is needed because
// a rename would replace such a file without complaint.
func CheckWritable(path string) error {
	const mayWrite = 2
	info, err := os.Stat(path)
	if err == nil && (info.Mode().Perm()&0o200 == 0 || syscall.Access(path, mayWrite) != nil) {
		return fmt.Errorf("%s is read-only, so it was left alone: make it writable and run this again", path)
	}
	return nil
}

// Write atomically replaces a file, or the target of a symlink. Mode 0 keeps the
// file's mode.
func Write(path string, data []byte, mode fs.FileMode) error {
	if err := CheckWritable(path); err != nil {
		return err
	}
	if err := replace(Resolve(path), data, mode); err != nil {
		return fmt.Errorf("cannot write %s, which is as it was: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte, mode fs.FileMode) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".kirohook-*.tmp")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()
	if old, err := os.Stat(path); err == nil {
		if owner, ok := old.Sys().(*syscall.Stat_t); ok {
			_ = temporary.Chown(int(owner.Uid), int(owner.Gid)) // This matters only when root edits another user's file.
		}
		if mode == 0 {
			mode = old.Mode().Perm()
		}
	}
	if mode == 0 {
		mode = 0o600
	}
	_, err = temporary.Write(data)
	if err := errors.Join(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// FreeName returns path if no file has that name, and otherwise path with the
// first free number added.
func FreeName(path string) string {
	name := path
	for n := 2; Exists(name); n++ {
		name = fmt.Sprint(path, ".", n)
	}
	return name
}

// Remove deletes a file. A file that is already gone is no error.
func Remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// RemoveIfEmpty deletes an empty folder, and leaves anything else alone.
func RemoveIfEmpty(path string) { _ = syscall.Rmdir(path) }

// Exposed returns those paths to which other users have any access.
func Exposed(paths ...string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.Mode().Perm()&0o077 == 0
	})
}
