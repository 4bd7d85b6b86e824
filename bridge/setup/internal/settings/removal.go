package settings

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/plan"
)

// withoutAdded returns the settings file without the keys that set-up added.
func (e *Editor) withoutAdded() (text []byte, changed bool, err error) {
	values := map[string]string{}
	for _, key := range e.Record.Settings {
		values[key] = ""
	}
	before, err := config.ReadFile(e.Paths.File)
	if err != nil {
		return nil, false, err
	}
	if text, err = config.Edit(before, values); err != nil {
		return nil, false, fmt.Errorf("%s %w", e.Paths.File, err)
	}
	return text, !bytes.Equal(text, before), nil
}

// PlanRemoval returns the change that takes out the keys that set-up added.
func (e *Editor) PlanRemoval() ([]plan.Change, error) {
	if len(e.Record.Settings) == 0 {
		return nil, nil
	}
	if _, changed, err := e.withoutAdded(); !changed {
		return nil, err
	}
	path := e.Paths.File
	if err := files.CheckWritable(path); err != nil {
		return nil, err
	}
	keys := slices.Compact(slices.Sorted(slices.Values(e.Record.Settings)))
	return []plan.Change{{What: locale.Say("Take out of %s", e.Term.Short(path)), Details: []string{strings.Join(keys, ", ")}, Apply: func(context.Context) error {
		text, _, err := e.withoutAdded()
		if err != nil {
			return err
		} else if len(bytes.TrimSpace(text)) == 0 && slices.Contains(e.Record.Made, path) {
			return files.Remove(path)
		}
		return files.Write(path, text, 0)
	}}}, nil
}
