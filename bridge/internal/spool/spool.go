// Package spool keeps the files that come from the chat on the disk until their
// tasks start, so that neither memory nor the database holds their bytes.
package spool

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"kirohook/bridge/state"
)

// Folder is where the files are. If it is empty, files stay in memory.
type Folder string

// Keep stores a file's bytes. They are flushed first, since its message is confirmed once a task names them.
func (f Folder) Keep(body io.Reader) (state.File, error) {
	if f == "" {
		data, err := io.ReadAll(body)
		return state.File{Data: data}, err
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return state.File{}, err
	}
	file, err := os.CreateTemp(string(f), "")
	if err != nil {
		return state.File{}, err
	}
	size, err := io.Copy(file, body)
	if err == nil {
		err = errors.Join(file.Sync(), f.flush())
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return state.File{}, err
	}
	return state.File{Spooled: filepath.Base(file.Name()), Size: size}, nil
}

func (f Folder) flush() error {
	folder, err := os.Open(string(f))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// Locate gives each spooled file its Path. A name may have come from outside, so it cannot leave the folder.
func (f Folder) Locate(files []state.File) []state.File {
	files = slices.Clone(files)
	for i, file := range files {
		if file.Spooled != "" && f != "" && filepath.IsLocal(file.Spooled) && file.Spooled != "." {
			files[i].Path = filepath.Join(string(f), file.Spooled)
		}
	}
	return files
}

// Remove deletes the bytes of files that are no longer needed. Sweep gets what it cannot.
func (f Folder) Remove(files []state.File) {
	for _, file := range f.Locate(files) {
		if file.Path != "" {
			_ = os.Remove(file.Path)
		}
	}
}

// Sweep deletes the files that were stored before a time, except for those that are needed.
func (f Folder) Sweep(before time.Time, needed []state.File) {
	entries, _ := os.ReadDir(string(f))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && info.ModTime().Before(before) && !slices.ContainsFunc(needed, func(file state.File) bool { return file.Spooled == entry.Name() }) {
			f.Remove([]state.File{{Spooled: entry.Name()}})
		}
	}
}
