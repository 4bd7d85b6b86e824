package config

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// maxSocket is macOS's 104 bytes, less the closing zero.
const maxSocket = 103

// Paths are where KiroHook's files are.
type Paths struct {
	// File is config.toml.
	File string
	// State is the folder of the database, the lock and the logs.
	State string
	// Socket is the local API, and Tunnel is where kiro-hook.js connects.
	Socket, Tunnel string
}

// Locate says where KiroHook's files are. It touches none of them.
func Locate() (Paths, error) {
	settings, err := ConfigHome()
	if err != nil {
		return Paths{}, err
	}
	state, err := xdg("XDG_STATE_HOME", ".local/state")
	if err != nil {
		return Paths{}, err
	}
	state = filepath.Join(state, "kirohook")
	sockets := state
	if len(filepath.Join(sockets, "kirohook.sock")) > maxSocket {
		// Not TMPDIR, which differs between a pane and a service.
		sum := sha256.Sum256([]byte(state))
		sockets = fmt.Sprintf("/tmp/kirohook-%d-%x", os.Getuid(), sum[:8])
	}
	return Paths{
		File:   filepath.Join(settings, "kirohook", "config.toml"),
		State:  state,
		Socket: filepath.Join(sockets, "kirohook.sock"),
		Tunnel: filepath.Join(sockets, "tunnel.sock"),
	}, nil
}

// ConfigHome is the folder that holds each program's settings folder.
func ConfigHome() (string, error) { return xdg("XDG_CONFIG_HOME", ".config") }

func xdg(variable, underHome string) (string, error) {
	// The XDG specification has a relative path ignored.
	if folder := os.Getenv(variable); filepath.IsAbs(folder) {
		return filepath.Clean(folder), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errors.New("cannot find the home folder: set HOME")
	}
	return filepath.Abs(filepath.Join(home, underHome))
}

// Database is the SQLite file.
func (p Paths) Database() string { return filepath.Join(p.State, "kirohook.db") }

// Saved is the folder for copies of files that a rule lets be removed or overwritten.
func (p Paths) Saved() string { return filepath.Join(p.State, "saved") }

// Gate is the file from which kiro-hook.js learns which tools to hold.
func (p Paths) Gate() string { return filepath.Join(p.State, "gated-tools.json") }

// Incoming is the folder for files from the chat, until their tasks start.
func (p Paths) Incoming() string { return filepath.Join(p.State, "incoming") }

// Attachments is the folder for a task's files that no model takes, where the agent reads them.
func (p Paths) Attachments() string { return filepath.Join(p.State, "attachments") }

// Checkpoints is the folder in which each turn's files are recorded.
func (p Paths) Checkpoints() string { return filepath.Join(p.State, "checkpoints") }

// Prepare makes the folders, which only their owner may enter.
func (p Paths) Prepare() error {
	// Settings may come from the environment alone, under a read-only ~/.config.
	_ = os.MkdirAll(filepath.Dir(p.File), 0o700)
	if err := makePrivate(p.State, os.Stat); err != nil {
		return err
	}
	if sockets := filepath.Dir(p.Socket); sockets != p.State {
		// Anyone can put a link in /tmp.
		return makePrivate(sockets, os.Lstat)
	}
	return nil
}

func makePrivate(folder string, stat func(string) (os.FileInfo, error)) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return fmt.Errorf("cannot make KiroHook's folder: %w", err)
	}
	info, err := stat(folder)
	if err != nil {
		return err
	}
	if owner, ok := info.Sys().(*syscall.Stat_t); !info.IsDir() || ok && int(owner.Uid) != os.Getuid() {
		return fmt.Errorf("%s is not a folder of your own: remove it, or set XDG_STATE_HOME", folder)
	}
	if info.Mode().Perm()&0o077 == 0 {
		return nil
	}
	return os.Chmod(folder, 0o700)
}
