package store

import (
	"errors"
	"io/fs"
	"os"
	"time"
)

// A database that is deleted while it is open goes on working, and is lost only when it is closed.

// Gone reports whether the database or its journal has been deleted, moved or replaced since it was opened.
func (s *Store) Gone() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.holds("") || !s.holds("-wal")
}

// holds reports whether the file at the database's path, with a suffix, is the one that is open.
func (s *Store) holds(suffix string) bool {
	now, err := os.Stat(s.path + suffix)
	return s.files[suffix] == nil || err == nil && os.SameFile(now, s.files[suffix])
}

func (s *Store) noteFiles() {
	s.files = map[string]os.FileInfo{}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if info, err := os.Stat(s.path + suffix); err == nil {
			s.files[suffix] = info
		}
	}
}

// Rescue closes the database, and first writes out all of it if its file is gone. If the
// caller owns the folder and nothing has taken the file's place, the copy goes there.
// Otherwise Rescue keeps it beside that place, and returns its path.
func (s *Store) Rescue(owner bool) (aside string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holds("") {
		return "", s.tx.db.Close()
	}
	aside = s.path + ".rescued-" + time.Now().Format("20060102-150405.000")
	if err = os.WriteFile(aside, nil, 0o600); err == nil {
		_, err = s.tx.db.Exec("VACUUM INTO ?", aside)
	}
	// Our journal would be played into whichever database is opened at this path next.
	for _, suffix := range []string{"-wal", "-shm"} {
		if s.files[suffix] != nil && s.holds(suffix) {
			err = errors.Join(err, os.Remove(s.path+suffix))
		}
	}
	if err = errors.Join(err, s.tx.db.Close()); err != nil {
		return "", err
	}
	if _, err := os.Lstat(s.path); !owner || !errors.Is(err, fs.ErrNotExist) {
		return aside, nil
	}
	return "", os.Rename(aside, s.path)
}
