package setup

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// planPrivacy closes a settings file that holds a token to other users.
func (s *Setup) planPrivacy() []change {
	open := s.exposedSettings()
	if len(open) == 0 {
		return nil
	}
	return []change{{what: "Make " + s.short(open[0]) + " private, since a token is in it", apply: func(context.Context) error { return s.closeSettings() }}}
}

func (s *Setup) exposedSettings() []string {
	data, _ := config.ReadFile(s.opts.Paths.File)
	if saved, _ := config.Parse(data); saved.HookToken == "" && saved.TelegramToken == "" {
		return nil
	}
	return exposed(s.opts.Paths.File, filepath.Dir(s.opts.Paths.File))
}

// exposed are the paths that other users have any right to.
func exposed(paths ...string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.Mode().Perm()&0o077 == 0
	})
}

func (s *Setup) closeSettings() error {
	for _, path := range s.exposedSettings() {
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

func (s *Setup) checkModes() state.Link {
	open := append(s.exposedSettings(), exposed(slices.Compact([]string{s.opts.Paths.State, filepath.Dir(s.opts.Paths.Socket)})...)...)
	if len(open) == 0 {
		return up("file modes", "private")
	}
	fix := "chmod go-rwx"
	for _, path := range open {
		fix += " '" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return down("file modes", "Other users have access to "+s.short(open[0]), fix)
}
