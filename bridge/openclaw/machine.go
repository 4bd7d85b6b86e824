package openclaw

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// A Machine is one KiroHook as a gateway knows it: by a random id in its state
// folder, since two machines may share a host name and a laptop's changes. The
// zero Machine has no id, and a gateway takes it for a bridge of an older version.
type Machine struct {
	// State is its state folder.
	State string
}

// visitor stands in place of the id of a bridge that only pairs, and claims nothing.
const visitor = "visitor"

// run tells this process from another that has a copy of its state folder.
var run = sync.OnceValue(rand.Text)

// pairing is the last pairing. The gateway lets each one take a claim over once.
type pairing struct {
	ID   string        `json:"id"`
	Chat state.Address `json:"chat"`
}

func (m Machine) idFile() string      { return filepath.Join(m.State, "machine-id") }
func (m Machine) pairingFile() string { return filepath.Join(m.State, "pairing.json") }

// ID is empty until the machine's bridge has first called a gateway.
func (m Machine) ID() string {
	if m.State == "" {
		return ""
	}
	data, _ := config.ReadFile(m.idFile())
	id := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if !validID().MatchString(id) {
		return ""
	}
	return id
}

// Restore gives a machine whose state folder was deleted the id that it had.
func (m Machine) Restore(id string) error {
	if m.ID() == id {
		return nil
	}
	return replace(m.idFile(), []byte(id+"\n"))
}

var validID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w-]{1,64}$`) })

// making keeps a bridge's first poll and its first card from each making an id.
var making sync.Mutex

// ensureID gives the machine an id if it has none. Only the process that runs the bridge calls it.
func (m Machine) ensureID() error {
	making.Lock()
	defer making.Unlock()
	if m.State == "" || m.ID() != "" {
		return nil
	}
	// An id that exists and cannot be read must not be replaced, or the machine would lose its chat.
	if _, err := config.ReadFile(m.idFile()); err != nil {
		return err
	}
	return replace(m.idFile(), []byte(strings.ToLower(rand.Text())+"\n"))
}

// Visit marks the state folder as that of a bridge which only pairs for another machine.
func (m Machine) Visit() error { return replace(m.idFile(), []byte(visitor)) }

// Paired records that a person has just paired a chat with this machine, which may then take it from another.
func (m Machine) Paired(chat state.Address) error {
	data, _ := json.Marshal(pairing{ID: rand.Text(), Chat: chat}) // It holds plain values.
	return replace(m.pairingFile(), data)
}

// pairingOf names the last pairing, if that was of this chat.
func (m Machine) pairingOf(chat state.Address) string {
	var last pairing
	if data, _ := config.ReadFile(m.pairingFile()); json.Unmarshal(data, &last) != nil || last.Chat != chat {
		return ""
	}
	return last.ID
}

// Unpair removes the record of the last pairing.
func (m Machine) Unpair() error { return os.RemoveAll(m.pairingFile()) }

// hostName is what cards call this machine: "studio" for studio.local.
func hostName() string {
	name, _ := os.Hostname()
	name, _, _ = strings.Cut(name, ".")
	return name
}

// replace writes a file whole or not at all.
func replace(path string, data []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
