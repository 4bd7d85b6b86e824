// Package doctor checks every link from OpenCode to the chat, and prints a fix for
// each fault. It changes nothing.
package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/agent"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/gateway"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A Doctor gathers the checks of every part.
type Doctor struct {
	*plan.Run
	Settings *settings.Editor
	Agent    *agent.Installer
	Gateway  *gateway.Installer
	// ServiceInstalled says that the system should be keeping a bridge running.
	ServiceInstalled bool
}

// Check prints the health of every link that this account needs, and returns an
// error if one is down.
func (d *Doctor) Check(ctx context.Context) error {
	unread := d.Settings.Load()
	_ = d.Record.Read() // A damaged record is left empty, and set-up reports it.
	status, noBridge := d.BridgeStatus(ctx)

	var broken []string
	section := func(name string, check func() []state.Link) {
		d.Term.Heading(name)
		links := check()
		health.SayChecked(links)
		d.Term.Links(links)
		for _, link := range health.Failures(links) {
			broken = append(broken, locale.Name(link.Name))
		}
	}
	verdict := func(next state.Text) error {
		d.Term.Print("\n")
		if len(broken) > 0 {
			return fmt.Errorf("broken or not installed: %s", strings.Join(slices.Compact(broken), ", "))
		}
		d.Term.Print("%s\n", strings.TrimSpace(d.Term.Bold(locale.Say("Nothing is broken."))+" "+locale.Of(next)))
		return nil
	}
	if unread == nil && d.onlyGateway(noBridge) {
		section("KiroHook", func() []state.Link { return append(d.checkSettings(nil), d.checkModes()) })
		section("OpenClaw", func() []state.Link { return d.checkGateway(ctx) })
		d.Term.Note(locale.Of(words.DoctorGatewaySide.Text()))
		return verdict(state.Text{})
	}
	section("KiroHook", func() []state.Link {
		return append(d.checkSettings(unread), d.checkBridge(status, noBridge), d.checkDatabase(), d.checkModes(), checkTmux())
	})
	section("OpenCode", func() []state.Link {
		return append(d.Agent.Check(ctx, status.Agents), d.Agent.CheckTools(status.Agents)...)
	})
	d.Agent.NoteScripts()
	if unread == nil {
		section("Telegram", func() []state.Link { return d.checkChat(ctx, status.Links) })
	}
	return verdict(whatToStart(status, noBridge))
}

func (d *Doctor) checkSettings(unread error) []state.Link {
	links := []state.Link{health.Up("settings", words.Verbatim(d.Term.Short(d.Paths.File)))}
	if unread != nil {
		links[0] = health.Down("settings", words.TextOf(unread), words.DoctorSettingsFix.Text())
	} else if !files.Exists(d.Paths.File) {
		links[0] = health.Up("settings", words.DoctorNoSettingsFile.Text())
	}
	for _, hint := range config.Misspelt() {
		links = append(links, health.Limited("settings", words.Recognise(hint), words.DoctorMisspeltFix.Text()))
	}
	return links
}

func (d *Doctor) checkDatabase() state.Link {
	if !files.Exists(d.Paths.Database()) {
		return health.Up("database", words.DoctorNoDatabase.Text())
	}
	if err := store.Check(d.Paths.Database()); err != nil {
		return health.Down("database", words.TextOf(err), words.DoctorDatabaseFix.Text())
	}
	return health.Up("database", words.Verbatim(d.Term.Short(d.Paths.Database())))
}

func checkTmux() state.Link {
	path, err := exec.LookPath("tmux")
	if err != nil {
		return health.Limited("tmux", words.DoctorNoTmux.Text(), words.DoctorNoTmuxFix.Text())
	}
	return health.Up("tmux", words.Verbatim(path))
}

func (d *Doctor) checkModes() state.Link {
	open := append(d.Settings.Exposed(), files.Exposed(slices.Compact([]string{d.Paths.State, filepath.Dir(d.Paths.Socket)})...)...)
	if len(open) == 0 {
		return health.Up("file modes", words.DoctorPrivate.Text())
	}
	fix := "chmod go-rwx"
	for _, path := range open {
		fix += " '" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return health.Down("file modes", words.DoctorExposed.Text(d.Term.Short(open[0])), words.Verbatim(fix))
}
