package setup

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"kirohook/bridge/config"
)

// A record is what set-up added, so that uninstall removes that and nothing
// else. It is written before each change, so it may name one that never happened.
type record struct {
	// Made are files and folders that were not there before.
	Made []string `json:"made,omitempty"`
	// Aside are the user's own plugins, which had our plugin's name.
	Aside   []moved `json:"aside,omitempty"`
	Backups []moved `json:"backups,omitempty"`
	// OpenCode and OpenClaw are members of their configs, parents first.
	OpenCode []member `json:"opencode,omitempty"`
	OpenClaw []member `json:"openclaw,omitempty"`
	// Settings are keys of our own file.
	Settings []string `json:"settings,omitempty"`
}

type moved struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// A member is a value that set-up put in a JSON file, and what it replaced.
type member struct {
	File  string          `json:"file"`
	Path  []string        `json:"path"`
	Value json.RawMessage `json:"value"`
	Was   json.RawMessage `json:"was,omitempty"`
}

// remember adds a member. If it replaces one of ours, the user's value is
// still the one to go back to.
func remember(members []member, m member) []member {
	at := slices.IndexFunc(members, func(old member) bool { return old.File == m.File && slices.Equal(old.Path, m.Path) })
	if at < 0 {
		return append(members, m)
	}
	if sameJSON(m.Was, members[at].Value) {
		m.Was = members[at].Was
	}
	members[at] = m
	return members
}

func sameJSON(a, b json.RawMessage) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

// encode is for values that always have a JSON form.
func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

func (s *Setup) recordFile() string { return filepath.Join(s.opts.Paths.State, "setup.json") }

func (s *Setup) readRecord() error {
	data, err := config.ReadFile(s.recordFile())
	if s.record = (record{}); err != nil || data == nil {
		return err
	}
	empty := func(m member) bool { return len(m.Path) == 0 }
	if json.Unmarshal(data, &s.record) != nil || slices.ContainsFunc(slices.Concat(s.record.OpenCode, s.record.OpenClaw), empty) {
		return fmt.Errorf("%s, the list of what set-up added, is damaged: move it away, and uninstall will leave other programs' configs as they are", s.recordFile())
	}
	return nil
}

func (s *Setup) writeRecord() error { return writeFile(s.recordFile(), encode(s.record), 0o600) }
