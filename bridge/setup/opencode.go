package setup

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"kirohook/bridge/state"
)

// OpenCode installs the plugin and the MCP server, and makes OpenCode ask.
func (s *Setup) OpenCode(ctx context.Context) error {
	if err := s.begin(); err != nil {
		return err
	}
	s.heading("OpenCode")
	if FindOpenCode() == "" {
		s.warn("opencode is not on PATH", "Install it with: npm install -g opencode-ai")
	}
	changes, err := s.planPlugin()
	if err != nil {
		return err
	}
	// A config that we cannot change stops nothing else.
	configs, untouched := s.readConfigs()
	var asking []change
	if untouched == nil {
		var server []change
		var noServer, noAsking error
		server, noServer = s.planServer(configs)
		asking, noAsking = s.planAsking(configs)
		changes = append(changes, server...)
		untouched = cmp.Or(noServer, noAsking)
	}
	saving, unsaved := s.planSettings(nil)
	if err := s.carry(ctx, "Go ahead?", append(changes, saving...)); err != nil {
		return err
	}
	s.done("KiroHook's plugin is installed")
	if len(changes) > 0 && !s.opts.DryRun {
		s.note("An OpenCode that is running takes it at its next start.")
	}
	if err := optional(s.carry(ctx, "Make OpenCode ask before commands and edits?", asking)); err != nil {
		return err
	}
	if configs, err := s.readConfigs(); err == nil {
		for _, link := range append(s.checkConfigs(configs), s.checkScreen()) {
			// What set-up itself would mend needs no warning in a dry run.
			if link.Health != state.Up && (!s.opts.DryRun || link.Fix != runSetupOpenCode) {
				s.warn(link.Cause, link.Fix)
			} else if link.Name == permissionsLink {
				s.done(link.Cause)
			}
		}
	}
	return errors.Join(untouched, unsaved)
}

const runSetupOpenCode = "Run `kirohook setup opencode`, then restart OpenCode."

func (s *Setup) openCodePath(parts ...string) string {
	return filepath.Join(s.configHome, "opencode", filepath.Join(parts...))
}

// FindOpenCode looks on PATH, and then where OpenCode's own installer puts it.
// It is empty if there is none.
func FindOpenCode() string {
	path, err := exec.LookPath("opencode")
	if home, noHome := os.UserHomeDir(); err != nil && noHome == nil {
		path, err = exec.LookPath(filepath.Join(home, ".opencode", "bin", "opencode"))
	}
	if err != nil {
		return ""
	}
	return path
}
