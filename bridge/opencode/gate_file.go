package opencode

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A gateFile tells the plugin which tools to hold. It is a file, and no order through
// the tunnel, because an OpenCode that starts before any bridge must know them too.
type gateFile struct {
	Tools []string `json:"tools,omitempty"`
	// IfReplaced are names of OpenCode's own tools, which ask by themselves unless a plugin has replaced them.
	IfReplaced []string `json:"ifReplaced,omitempty"`
}

// Gated returns the tools that a gate file makes the plugin hold.
func Gated(path string) []string {
	var file gateFile
	data, _ := os.ReadFile(path)
	_ = json.Unmarshal(data, &file) // A file that cannot be read gates nothing.
	return append(file.Tools, file.IfReplaced...)
}

// Gates reports whether a gate file names exactly these tools.
func Gates(path string, tools []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(Gated(path))), slices.Sorted(slices.Values(tools)))
}

// SaveGated makes the plugin hold these tools, from their next call on. With none, it removes the file.
func SaveGated(path string, tools []string) error {
	if len(tools) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	} else if Gates(path, tools) {
		return nil
	}
	var file gateFile
	for _, name := range tools {
		if isStandardTool(name) {
			file.IfReplaced = append(file.IfReplaced, name)
		} else {
			file.Tools = append(file.Tools, name)
		}
	}
	data, err := json.Marshal(file)
	if err != nil {
		return err
	}
	return replaceFile(path, data)
}

// replaceFile writes atomically, since the plugin may read at any moment.
func replaceFile(path string, data []byte) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".gated-*.tmp")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()
	_, err = temporary.Write(data)
	if err := errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}
