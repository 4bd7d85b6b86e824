// Package agent installs KiroHook into OpenCode, checks the result and removes it
// again. That covers the plugin, the MCP server, and the permission rules that
// make OpenCode ask.
package agent

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/setup/internal/terminal"
	"kirohook/bridge/state"
)

// An Installer changes and checks this user's OpenCode.
type Installer struct {
	*plan.Run
	Settings *settings.Editor
}

// Install adds the plugin and the MCP server to OpenCode, and makes it ask before
// commands and edits.
func (in *Installer) Install(ctx context.Context) error {
	in.Term.Heading("OpenCode")
	if Find() == "" {
		in.Term.Warn(locale.Say("opencode is not on PATH"), locale.Say("Install it with: npm install -g opencode-ai"))
	}
	changes, err := in.planPlugin()
	if err != nil {
		return err
	}
	// If a config cannot be changed, the other steps still go ahead.
	configs, untouched := in.readConfigs()
	readable := untouched == nil
	if readable {
		var server []plan.Change
		server, untouched = in.planServer(configs)
		changes = append(changes, server...)
	}
	saving, unsaved := in.planSettings(ctx)
	if err := in.Apply(ctx, locale.Say("Go ahead?"), append(changes, saving...)); err != nil {
		return err
	}
	in.Done(locale.Say("KiroHook's plugin is installed"))
	if len(changes) > 0 && !in.DryRun {
		in.Term.Note(locale.Say("An OpenCode that is running takes it at its next start."))
	}
	if readable {
		unasked, err := in.makeAsk(ctx)
		if err != nil {
			return err
		}
		untouched = cmp.Or(untouched, unasked)
	}
	return errors.Join(untouched, unsaved)
}

// makeAsk offers the rules that make OpenCode ask, and then says what OpenCode
// does. Untouched is the reason why a config could not be changed.
func (in *Installer) makeAsk(ctx context.Context) (untouched, err error) {
	configs, untouched := in.readConfigs()
	if untouched != nil {
		return untouched, nil
	}
	if Find() != "" {
		in.Term.Note(locale.Say("Asking OpenCode for each agent's rules…"))
	}
	r := in.newResolver(ctx)
	defer r.close()
	question, changes, untouched := in.planAsking(ctx, r, configs)
	if ctx.Err() != nil {
		return nil, terminal.ErrStopped
	}
	if err := plan.Optional(in.Apply(ctx, question, changes)); err != nil {
		return nil, err
	}
	if configs, err = in.readConfigs(); err != nil {
		return err, nil
	}
	for _, link := range append(in.checkConfigs(ctx, r, configs), in.checkScreen()) {
		// A dry run does not warn of a fault that a real run would fix.
		if link.Health != state.Up && (!in.DryRun || link.Problem.Fix != words.DoctorRunSetupOpenCode.Text()) {
			in.Term.Warn(locale.Link(link).Cause, locale.Link(link).Fix)
		} else if link.Name == permissionsLink {
			in.Done(locale.Link(link).Cause)
		}
	}
	in.NoteScripts()
	return untouched, nil
}

// NoteScripts says what asking means for a script that runs OpenCode.
func (in *Installer) NoteScripts() {
	in.Term.Note(locale.Of(words.DoctorRunRejects.Text()))
	in.Term.Note(locale.Of(words.DoctorRunRejectsFix.Text()))
}

func (in *Installer) configPath(parts ...string) string {
	return filepath.Join(in.ConfigHome, "opencode", filepath.Join(parts...))
}

// Find returns the path of opencode. It looks on PATH, and then where OpenCode's
// own installer puts it. The result is empty if there is none.
func Find() string {
	path, err := exec.LookPath("opencode")
	if home, noHome := os.UserHomeDir(); err != nil && noHome == nil {
		path, err = exec.LookPath(filepath.Join(home, ".opencode", "bin", "opencode"))
	}
	if err != nil {
		return ""
	}
	return path
}
