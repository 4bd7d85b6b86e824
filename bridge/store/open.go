package store

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// A migration's number is its place in this folder, and the database's
// user_version counts those applied. Released ones never change.
//
//go:embed migrations/*.sql
var migrations embed.FS

var errBadRecord = errors.New("a record cannot be read")

// Open opens or makes the database at path, and brings its format up to date.
// A damaged one is renamed, never deleted, and a new one takes its place.
func Open(path string) (*Store, error) {
	s := &Store{path: path, changed: make(chan struct{}), work: make(chan struct{})}
	s.tx.store = s
	err := s.load()
	if damaged(err) {
		if err = s.moveAside(); err == nil {
			err = s.load()
		}
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the database %s: %w", path, err), s.Close())
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tx.db == nil {
		return nil
	}
	return s.tx.db.Close()
}

// Check reads all of the database at path, and changes nothing. A missing one is fine.
func Check(path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	db, err := connect(path, "mode=ro")
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	} else if verdict != "ok" {
		return errors.New(verdict)
	}
	_, _, err = unapplied(db)
	return err
}

func connect(path, options string) (*sql.DB, error) {
	address := url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(2000)&" + options}
	db, err := sql.Open("sqlite", address.String())
	if err == nil {
		db.SetMaxOpenConns(1) // Transactions are plain BEGIN and COMMIT on this one connection.
	}
	return db, err
}

func (s *Store) connect() error {
	// SQLite would make the file readable by all, and gives its journal the same mode.
	file, err := os.OpenFile(s.path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	s.tx.statements, s.tx.err, s.tx.began = map[string]*sql.Stmt{}, nil, false
	s.tx.db, err = connect(s.path, "_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)"+
		"&_pragma=cache_size(-512)&_pragma=journal_size_limit(4194304)")
	if err != nil {
		return err
	}
	defer s.noteFiles()
	return migrate(s.tx.db)
}

func (s *Store) load() error {
	if err := s.connect(); err != nil {
		return err
	}
	for name, table := range s.tx.tables() {
		table.load(&s.tx, name)
	}
	s.tx.outbox, s.tx.missed = deliveries{}, deliveries{}
	for _, d := range query[Delivery](&s.tx, selectDelivery+"WHERE live") {
		s.tx.hold(d)
	}
	return s.tx.err
}

func unapplied(db *sql.DB) (version int, files []string, err error) {
	if err := db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return 0, nil, err
	}
	if files, err = fs.Glob(migrations, "migrations/*.sql"); err != nil {
		return 0, nil, err
	}
	if version > len(files) {
		return 0, nil, fmt.Errorf("it has format %d and this KiroHook knows %d: use the newer KiroHook that wrote it", version, len(files))
	}
	return version, files[version:], nil
}

func migrate(db *sql.DB) error {
	version, files, err := unapplied(db)
	if err != nil {
		return err
	}
	for i, file := range files {
		script, err := migrations.ReadFile(file)
		if err != nil {
			return err
		}
		if _, err := db.Exec(fmt.Sprintf("BEGIN; %s; PRAGMA user_version = %d; COMMIT", script, version+i+1)); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

func damaged(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code := failure.Code() & 0xff
		return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB
	}
	return errors.Is(err, errBadRecord)
}

func (s *Store) moveAside() error {
	aside := s.path + ".damaged-" + time.Now().Format("20060102-150405.000")
	// Renaming comes before closing, which would fold the journal into the damaged file.
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(s.path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	s.setAside = aside
	return s.tx.db.Close()
}

// startOver replaces a database that was damaged while open, and keeps what is
// in memory. The outbox's texts were only on disk, so it starts empty.
func (s *Store) startOver() error {
	if err := s.moveAside(); err != nil {
		return err
	}
	if err := s.connect(); err != nil {
		return err
	}
	s.tx.outbox, s.tx.missed = deliveries{}, deliveries{}
	for _, table := range s.tx.tables() {
		table.rewrite()
	}
	s.tx.exec("COMMIT")
	return s.tx.err
}
