package opencode

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"kirohook/bridge/state"
)

const (
	savedPrefix = "kirohook-attachment-"
	// savedLife outlasts a turn that waits over a weekend for leave to read the file.
	savedLife = 7 * 24 * time.Hour
)

// save puts a file where only this user can read it, in a folder of its own.
func save(folder string, file state.File) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(folder, savedPrefix)
	if err != nil {
		return "", err
	}
	name := filepath.Base(file.Name)
	if name == "." || !filepath.IsLocal(name) {
		name = "file"
	}
	path := filepath.Join(dir, name)
	if file.Path == "" {
		return path, os.WriteFile(path, file.Data, 0o600)
	}
	return path, copyFile(file.Path, path)
}

func copyFile(source, target string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// removeOldSaved leaves what it cannot remove for the next time.
func removeOldSaved(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), savedPrefix) {
			continue
		}
		info, err := entry.Info()
		if err != nil || time.Since(info.ModTime()) < savedLife {
			continue
		}
		if stat, ok := info.Sys().(*syscall.Stat_t); ok && int(stat.Uid) == os.Getuid() {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}
