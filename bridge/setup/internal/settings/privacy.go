package settings

import (
	"context"
	"os"
	"path/filepath"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/plan"
)

// planPrivacy returns the change that makes the settings file private, if it holds
// a token that other users can reach.
func (e *Editor) planPrivacy() []plan.Change {
	open := e.Exposed()
	if len(open) == 0 {
		return nil
	}
	return []plan.Change{{What: locale.Say("Make %s private, since a token is in it", e.Term.Short(open[0])), Apply: func(context.Context) error { return e.makePrivate() }}}
}

// Exposed returns the settings file and its folder, as far as other users have
// access to them. It returns nothing if the file holds no token.
func (e *Editor) Exposed() []string {
	data, _ := config.ReadFile(e.Paths.File)
	if saved, _ := config.Parse(data); saved.HookToken == "" && saved.TelegramToken == "" && saved.TranscribeKey == "" {
		return nil
	}
	return files.Exposed(e.Paths.File, filepath.Dir(e.Paths.File))
}

func (e *Editor) makePrivate() error {
	for _, path := range e.Exposed() {
		info, err := os.Stat(path)
		if err == nil {
			err = os.Chmod(path, info.Mode().Perm()&^0o077)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
