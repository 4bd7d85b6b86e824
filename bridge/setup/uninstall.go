package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
)

// Uninstall removes what set-up added, but for entries in other programs'
// configs that the person has changed since. With purge, the history and the
// whole settings file go too.
func (s *Setup) Uninstall(ctx context.Context, purge bool) error {
	if err := s.readRecord(); err != nil {
		return err
	}
	s.heading("Uninstall")
	// A config that cannot be changed keeps its record, for the next run.
	configs, noConfigs := s.planConfigRemoval()
	gateway, noGateway := s.planGatewayRemoval()
	settings, noSettings := s.planSettingsRemoval()
	if purge {
		noSettings = nil // The whole file goes.
	}
	unfinished := errors.Join(noConfigs, noGateway, noSettings)
	changes := slices.Concat(s.planServiceRemoval(), s.planPluginRemoval(), configs, settings, gateway)
	if purge && unfinished == nil {
		changes = append(changes, s.planPurge()...)
	}
	for _, c := range changes {
		s.item("-", c.what, c.details...)
	}
	if err := s.perform(ctx, "Go ahead?", changes); err != nil || s.opts.DryRun || unfinished != nil {
		return errors.Join(err, unfinished)
	}
	if err := s.tidy(); err != nil {
		return err
	}
	s.done("Nothing that set-up added is left")
	if exists(s.opts.Paths.Database()) {
		s.note("The history stays in " + s.short(s.opts.Paths.State) + ". `kirohook uninstall --purge` deletes it.")
	}
	return nil
}

// withoutMembers is an OpenCode config less what is still as set-up left it.
func (s *Setup) withoutMembers(path string) (text []byte, removed []string, err error) {
	file, err := readConfig(path)
	if err != nil {
		return nil, nil, err
	}
	for _, m := range slices.Backward(s.record.OpenCode) {
		if m.File != path || !sameJSON(file.Get(m.Path...), m.Value) {
			continue
		}
		if m.Was == nil {
			file.Remove(m.Path)
		} else if err := file.Set(m.Path, m.Was, false); err != nil {
			return nil, nil, err
		}
		if len(m.Path) > 1 {
			removed = append(removed, strings.Join(m.Path, "."))
		}
	}
	return file.Bytes(), removed, nil
}

func (s *Setup) planConfigRemoval() (changes []change, unfinished error) {
	seen := map[string]bool{}
	for _, m := range s.record.OpenCode {
		if seen[m.File] {
			continue
		}
		seen[m.File] = true
		_, removed, err := s.withoutMembers(m.File)
		if len(removed) > 0 {
			err = writable(m.File)
		}
		if unfinished = errors.Join(unfinished, err); err != nil || len(removed) == 0 {
			continue
		}
		changes = append(changes, change{"Take out of " + s.short(m.File), removed, func(context.Context) error {
			text, _, err := s.withoutMembers(m.File)
			if err != nil {
				return err
			} else if string(text) == blankConfig && slices.Contains(s.record.Made, m.File) {
				return removeFile(m.File)
			}
			return writeFile(m.File, text, 0)
		}})
	}
	return changes, unfinished
}

// withoutSettings is the settings file less the keys that set-up added.
func (s *Setup) withoutSettings() (text []byte, changed bool, err error) {
	values := map[string]string{}
	for _, key := range s.record.Settings {
		values[key] = ""
	}
	before, err := config.ReadFile(s.opts.Paths.File)
	if err != nil {
		return nil, false, err
	}
	if text, err = config.Edit(before, values); err != nil {
		return nil, false, fmt.Errorf("%s %w", s.opts.Paths.File, err)
	}
	return text, !bytes.Equal(text, before), nil
}

func (s *Setup) planSettingsRemoval() ([]change, error) {
	if len(s.record.Settings) == 0 {
		return nil, nil
	}
	if _, changed, err := s.withoutSettings(); !changed {
		return nil, err
	}
	path := s.opts.Paths.File
	if err := writable(path); err != nil {
		return nil, err
	}
	keys := slices.Compact(slices.Sorted(slices.Values(s.record.Settings)))
	return []change{{"Take out of " + s.short(path), []string{strings.Join(keys, ", ")}, func(context.Context) error {
		text, _, err := s.withoutSettings()
		if err != nil {
			return err
		} else if len(bytes.TrimSpace(text)) == 0 && slices.Contains(s.record.Made, path) {
			return removeFile(path)
		}
		return writeFile(path, text, 0)
	}}}, nil
}

func (s *Setup) planPurge() []change {
	if !exists(s.opts.Paths.State) && !exists(s.opts.Paths.File) {
		return nil
	}
	what := "Delete the history, the logs and the settings, for good"
	return []change{{what, []string{s.short(s.opts.Paths.State), s.short(s.opts.Paths.File)}, func(ctx context.Context) error {
		if _, err := s.bridgeStatus(ctx); !errors.Is(err, api.ErrNoBridge) {
			return errors.New("a bridge still uses the history: quit `kirohook` and `kirohook serve`, and run this again")
		}
		return errors.Join(os.RemoveAll(s.opts.Paths.State), removeFile(s.opts.Paths.File))
	}}}
}

// tidy removes the backups that say nothing new, the folders that are empty
// again, and the record.
func (s *Setup) tidy() error {
	for _, backup := range s.record.Backups {
		now, _ := config.ReadFile(backup.From)
		if then, _ := config.ReadFile(backup.To); then != nil && !bytes.Equal(now, then) && !slices.Contains(s.record.Made, backup.From) {
			s.note(fmt.Sprintf("The backup %s stays, since it differs from the file.", s.short(backup.To)))
		} else if err := removeFile(backup.To); err != nil {
			return err
		}
	}
	// A folder sorts before what it holds.
	for _, made := range slices.Backward(slices.Sorted(slices.Values(s.record.Made))) {
		removeIfEmpty(made)
	}
	err := removeFile(s.recordFile())
	for _, own := range []string{filepath.Dir(s.opts.Paths.File), filepath.Dir(s.opts.Paths.Socket), s.opts.Paths.State} {
		removeIfEmpty(own)
	}
	return err
}
