package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"kirohook/bridge/config"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// resolve follows links, even to a file that is not there yet.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path
	} else if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(resolve(filepath.Dir(path)), target)
}

// writable is needed because a rename would replace a read-only file too.
func writable(path string) error {
	const mayWrite = 2
	info, err := os.Stat(path)
	if err == nil && (info.Mode().Perm()&0o200 == 0 || syscall.Access(path, mayWrite) != nil) {
		return fmt.Errorf("%s is read-only, so it was left alone: make it writable and run this again", path)
	}
	return nil
}

// writeFile replaces a file in one step, behind any link. Mode 0 keeps the mode.
func writeFile(path string, data []byte, mode fs.FileMode) error {
	if err := writable(path); err != nil {
		return err
	}
	if err := replace(resolve(path), data, mode); err != nil {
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
			_ = temporary.Chown(int(owner.Uid), int(owner.Gid)) // Only root needs to, and may.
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

// put writes a file, and records it and its folders if they are new.
func (s *Setup) put(path string, data []byte, mode fs.FileMode) error {
	var made []string
	for missing := path; !exists(missing); missing = filepath.Dir(missing) {
		made = append(made, missing)
	}
	if len(made) > 0 {
		s.record.Made = append(s.record.Made, made...)
		if err := s.writeRecord(); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return writeFile(path, data, mode)
}

// freeName is path, or path with the first number that no file has.
func freeName(path string) string {
	name := path
	for n := 2; exists(name); n++ {
		name = fmt.Sprint(path, ".", n)
	}
	return name
}

// backUp keeps a file as this run found it, beside it.
func (s *Setup) backUp(path string) error {
	data, err := config.ReadFile(path)
	if s.backedUp[path] || err != nil {
		return err
	}
	s.backedUp[path] = true
	if data == nil {
		return nil
	}
	backup := freeName(path + ".kirohook.bak")
	s.record.Backups = append(s.record.Backups, moved{From: path, To: backup})
	if err := s.writeRecord(); err != nil {
		return err
	}
	return writeFile(backup, data, 0o600)
}

func removeFile(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// removeIfEmpty leaves a file, a link, and a folder that holds anything.
func removeIfEmpty(path string) { _ = syscall.Rmdir(path) }
