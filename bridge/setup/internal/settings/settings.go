// Package settings edits KiroHook's own settings file, and keeps it private.
package settings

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
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/plan"
)

// An Editor holds the settings in force, and plans changes to their file.
type Editor struct {
	*plan.Run
	Current config.Settings
	// Variables holds the settings that the environment gave when the run began.
	Variables map[string]string
}

// Load reads the settings from the file and the environment.
func (e *Editor) Load() (err error) {
	e.Current, err = config.Load(e.Paths)
	return err
}

// HasRoute reports whether a token is set for either route to Telegram.
func (e *Editor) HasRoute() bool { return e.Current.TelegramToken != "" || e.Current.HookToken != "" }

// Paired reports whether a route, a chat and an allowed user are all set.
func (e *Editor) Paired() bool {
	return e.HasRoute() && e.Current.Chat.Chat != 0 && len(e.Current.AllowedUsers) > 0
}

// IsSet reports whether the person has given a setting a value, in the file or in the environment.
func (e *Editor) IsSet(key string) bool {
	before, _ := config.ReadFile(e.Paths.File) // Load has read it already.
	without, _ := config.Edit(before, map[string]string{key: ""})
	return e.Variables[key] != "" || !bytes.Equal(without, before)
}

// Plan returns the changes that save values. It also saves the settings that the
// environment gives, because other panes and services will not have that
// environment.
func (e *Editor) Plan(values map[string]string) ([]plan.Change, error) {
	path := e.Paths.File
	before, err := config.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for _, hint := range config.Misspelt() {
		e.Term.Warn(locale.Cause(hint), "")
	}
	all := config.Environment()
	delete(all, "auto") // A level that one shell sets must not come to hold for good without a question.
	if e.Current.Lang == "zh" {
		all["lang"] = "zh" // The language may come from the locale, which a service may lack.
	}
	for key, value := range values {
		if over, set := e.Variables[key]; set && over != value {
			variable := config.Variable(key)
			e.Term.Warn(locale.Say("%s is set here, and wins over the saved %s", variable, key), locale.Say("Take it out of your shell's start-up files, then: unset %s", variable))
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
		details = append(details, key+" = "+Display(key, all[key]))
		if without, _ := config.Edit(before, map[string]string{key: ""}); bytes.Equal(without, before) {
			added = append(added, key)
		}
	}
	if len(details) == 0 {
		return e.planPrivacy(), e.useSaved(values)
	}
	if err := files.CheckWritable(path); err != nil {
		return nil, err
	}
	save := plan.Change{What: locale.Say("Save in %s", e.Term.Short(path)), Details: details, Apply: func(context.Context) error {
		e.Record.Settings = append(e.Record.Settings, added...)
		if err := e.Record.Write(); err != nil {
			return err
		}
		return e.write(all)
	}}
	return []plan.Change{save}, nil
}

func (e *Editor) write(values map[string]string) error {
	path := e.Paths.File
	data, err := config.ReadFile(path)
	if err != nil {
		return err
	}
	if data, err = config.Edit(data, values); err != nil {
		return fmt.Errorf("%s %w", path, err)
	}
	if err := e.Record.WriteFile(path, data, 0o600); err != nil {
		return err
	}
	return errors.Join(e.useSaved(values), e.makePrivate())
}

// useSaved reloads the settings. It first unsets each variable that would override
// one of the saved values, so that this run and its bridge use what was saved.
func (e *Editor) useSaved(values map[string]string) error {
	for key, over := range config.Environment() {
		if value, saved := values[key]; saved && value != over {
			_ = os.Unsetenv(config.Variable(key))
		}
	}
	return e.Load()
}

// Save stores values without asking, because the person has just given them.
func (e *Editor) Save(ctx context.Context, values map[string]string) error {
	changes, err := e.Plan(values)
	if err != nil {
		return err
	}
	return e.Apply(ctx, "", changes)
}

// Display returns a setting's value as it may be printed, with secrets hidden.
func Display(key, value string) string {
	if value == "" {
		return locale.Say("(removed)")
	}
	if strings.HasSuffix(key, "token") || key == "proxy" && strings.Contains(value, "@") {
		return locale.Say("(hidden)")
	}
	return value
}

// WithUser returns the allowed_users setting with one more person in it.
func WithUser(users []int64, user int64) string {
	if !slices.Contains(users, user) {
		users = append(slices.Clone(users), user)
	}
	var ids []string
	for _, id := range users {
		ids = append(ids, strconv.FormatInt(id, 10))
	}
	return strings.Join(ids, ",")
}

// Preview returns the default settings with one value set. An invalid value is
// left out.
func Preview(key, value string) config.Settings {
	data, _ := config.Edit(nil, map[string]string{key: value})
	settings, _ := config.Parse(data)
	return settings
}

// Ask asks for a setting until the answer is valid or empty.
func (e *Editor) Ask(ctx context.Context, key, question, hint string, secret bool) (string, error) {
	for {
		answer, err := e.Term.Ask(ctx, question, hint, secret)
		if err != nil {
			return "", err
		}
		if _, err = config.Edit(nil, map[string]string{key: answer}); err == nil {
			return answer, nil
		}
		e.Term.Note(locale.Say("That %s.", strings.TrimPrefix(locale.Explain(err), key+" ")))
	}
}
