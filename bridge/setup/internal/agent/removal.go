package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/plan"
)

// takeBack removes from a parsed config the chosen members that set-up added and
// the person has not changed since.
func (in *Installer) takeBack(file configFile, chosen func(mergepatch.Member) bool) (removed []string, err error) {
	for _, m := range slices.Backward(in.Record.OpenCode) {
		if m.File != file.path || !chosen(m) || !mergepatch.Equal(file.Get(m.Path...), m.Value) {
			continue
		}
		if m.Was == nil {
			file.Remove(m.Path)
		} else if err := file.Set(m.Path, m.Was, false); err != nil {
			return nil, err
		}
		if len(m.Path) > 1 && string(m.Value) != "{}" {
			removed = append(removed, strings.Join(m.Path, "."))
		}
	}
	return removed, nil
}

// withoutMembers returns a config without all that can be taken back.
func (in *Installer) withoutMembers(path string) (text []byte, removed []string, err error) {
	file, err := readConfig(path)
	if err != nil {
		return nil, nil, err
	}
	removed, err = in.takeBack(file, func(mergepatch.Member) bool { return true })
	return file.Bytes(), removed, err
}

// PlanConfigRemoval returns the changes that take set-up's members out of
// OpenCode's configs. The error names the configs that cannot be changed.
func (in *Installer) PlanConfigRemoval() (changes []plan.Change, unfinished error) {
	seen := map[string]bool{}
	for _, m := range in.Record.OpenCode {
		if seen[m.File] {
			continue
		}
		seen[m.File] = true
		_, removed, err := in.withoutMembers(m.File)
		if len(removed) > 0 {
			err = files.CheckWritable(m.File)
		}
		if unfinished = errors.Join(unfinished, err); err != nil || len(removed) == 0 {
			continue
		}
		changes = append(changes, plan.Change{What: locale.Say("Take out of %s", in.Term.Short(m.File)), Details: removed, Apply: func(context.Context) error {
			text, _, err := in.withoutMembers(m.File)
			if err != nil {
				return err
			} else if string(text) == blankConfig && slices.Contains(in.Record.Made, m.File) {
				return files.Remove(m.File)
			}
			return files.Write(m.File, text, 0)
		}})
	}
	if unfinished != nil {
		return changes, unfinished // The denials must stay for as long as the "ask" may.
	}
	plugin, err := in.planDenialsPlugin(nil)
	return append(changes, plugin...), err
}
