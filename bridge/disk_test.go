package bridge_test

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"modernc.org/sqlite"

	"kirohook/bridge/store"
)

var errDiskFull = errors.New("the disk is full")

// onDisk has, by machine, the world whose database is open. SQLite's functions
// belong to the process, so the worlds of one machine run one at a time.
var onDisk [2]atomic.Pointer[world]

// templates has an empty database for each machine, in which each write first asks onDisk whether it may.
var templates = sync.OnceValues(func() (data [len(onDisk)][]byte, err error) {
	for machine, guard := range [len(onDisk)]string{"may_write", "second_may_write"} {
		sqlite.MustRegisterScalarFunction(guard, 0, func(*sqlite.FunctionContext, []driver.Value) (driver.Value, error) {
			return nil, onDisk[machine].Load().mayWrite()
		})
		if data[machine], err = template(guard); err != nil {
			break
		}
	}
	return data, err
})

func template(guard string) ([]byte, error) {
	folder, err := fastFolder()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "template.db")
	empty, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(empty.Close(), addTriggers(path, guard)); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func addTriggers(path, guard string) error {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	for _, table := range []string{"agents", "sessions", "requests", "tasks", "controls", "alarms", "history", "deliveries", "notes", "rules", "switches"} {
		for _, write := range []string{"INSERT", "UPDATE", "DELETE"} {
			_, failure := db.Exec(fmt.Sprintf("CREATE TRIGGER %[1]s_%[2]s BEFORE %[2]s ON %[1]s BEGIN SELECT %[3]s(); END", table, write, guard))
			err = errors.Join(err, failure)
		}
	}
	return errors.Join(err, db.Close())
}

// fastFolder is in memory where the system has such a place.
func fastFolder() (string, error) {
	if folder, err := os.MkdirTemp("/dev/shm", "kirohook-"); err == nil {
		return folder, nil
	}
	return os.MkdirTemp("", "kirohook-")
}

func newDatabase(t testing.TB, machine int) string {
	t.Helper()
	data, err := templates()
	must(t, err)
	folder, err := fastFolder()
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(folder)) })
	path := filepath.Join(folder, "kirohook.db")
	must(t, os.WriteFile(path, data[machine], 0o600))
	return path
}

func (w *world) mayWrite() error {
	w.writes.Add(1)
	if err := w.pass(pointWrite); err != nil {
		return err
	}
	if w.diskFull.Load() {
		return errDiskFull
	}
	return nil
}
