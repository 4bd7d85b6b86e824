package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"kirohook/bridge/config"
)

// planSettings saves values, and those of the environment with them, because
// other panes and services will not have that environment.
func (s *Setup) planSettings(values map[string]string) ([]change, error) {
	path := s.opts.Paths.File
	before, err := config.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for _, hint := range config.Misspelt() {
		s.warn(hint, "")
	}
	all := config.Environment()
	if s.settings.Lang == "zh" {
		all["lang"] = "zh" // It may come from the locale.
	}
	for key, value := range values {
		if over, set := s.variables[key]; set && over != value {
			variable := config.Variable(key)
			s.warn(variable+" is set here, and wins over the saved "+key, "Take it out of your shell's start-up files, then: unset "+variable)
		}
		all[key] = value
	}
	var details, added []string
	for _, key := range slices.Sorted(maps.Keys(all)) {
		after, err := config.Edit(before, map[string]string{key: all[key]})
		if err != nil {
			return nil, err
		} else if bytes.Equal(after, before) {
			continue
		}
		details = append(details, key+" = "+shown(key, all[key]))
		if without, _ := config.Edit(before, map[string]string{key: ""}); bytes.Equal(without, before) {
			added = append(added, key)
		}
	}
	if len(details) == 0 {
		return s.planPrivacy(), s.useSaved(values)
	}
	if err := writable(path); err != nil {
		return nil, err
	}
	save := change{"Save in " + s.short(path), details, func(context.Context) error {
		s.record.Settings = append(s.record.Settings, added...)
		if err := s.writeRecord(); err != nil {
			return err
		}
		return s.editSettings(all)
	}}
	return []change{save}, nil
}

func (s *Setup) editSettings(values map[string]string) error {
	path := s.opts.Paths.File
	data, err := config.ReadFile(path)
	if err != nil {
		return err
	}
	if data, err = config.Edit(data, values); err != nil {
		return fmt.Errorf("%s %w", path, err)
	}
	if err := s.put(path, data, 0o600); err != nil {
		return err
	}
	return errors.Join(s.useSaved(values), s.closeSettings())
}

// useSaved makes values that are in the file win over their variables for the
// rest of this run, in its bridge too.
func (s *Setup) useSaved(values map[string]string) (err error) {
	for key, over := range config.Environment() {
		if value, saved := values[key]; saved && value != over {
			_ = os.Unsetenv(config.Variable(key))
		}
	}
	s.settings, err = config.Load(s.opts.Paths)
	return err
}

// save is for values that the person has just given.
func (s *Setup) save(ctx context.Context, values map[string]string) error {
	changes, err := s.planSettings(values)
	if err != nil {
		return err
	}
	return s.carry(ctx, "", changes)
}

func shown(key, value string) string {
	if value == "" {
		return "(removed)"
	}
	if strings.HasSuffix(key, "token") || key == "proxy" && strings.Contains(value, "@") {
		return "(hidden)"
	}
	return value
}

// withUser is the allowed_users setting with one more person.
func withUser(users []int64, user int64) string {
	if !slices.Contains(users, user) {
		users = append(slices.Clone(users), user)
	}
	var ids []string
	for _, id := range users {
		ids = append(ids, strconv.FormatInt(id, 10))
	}
	return strings.Join(ids, ",")
}

// preview is the settings with only one value, or the defaults if it is no good.
func preview(key, value string) config.Settings {
	data, _ := config.Edit(nil, map[string]string{key: value})
	settings, _ := config.Parse(data)
	return settings
}

// askValue asks for a setting until the answer is a good one, or empty.
func (s *Setup) askValue(ctx context.Context, key, question, hint string, secret bool) (string, error) {
	for {
		answer, err := s.ask(ctx, question, hint, secret)
		if err != nil {
			return "", err
		}
		if _, err = config.Edit(nil, map[string]string{key: answer}); err == nil {
			return answer, nil
		}
		s.note("That " + strings.TrimPrefix(err.Error(), key+" ") + ".")
	}
}
