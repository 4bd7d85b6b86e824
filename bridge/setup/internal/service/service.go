// Package service has systemd or launchd keep the bridge running, and optionally
// `kirohook up` too.
package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/internal/wait"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/proxy"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/setup/internal/terminal"
)

// An Installer writes and starts this user's services.
type Installer struct {
	*plan.Run
	Settings *settings.Editor
}

// A job is a command that the system keeps running. It holds no secret: the
// command reads those from the settings file.
type job struct {
	// name is "kirohook" for the bridge, or "kirohook-up".
	name, about string
	command     []string
	environment [][2]string
	log         string
	// repeats is true for a command that starts tmux and exits. It is run again each minute.
	repeats bool
}

// A supervisor holds the file and the commands with which systemd or launchd runs
// one job.
type supervisor struct {
	file string
	text []byte
	// The commands in running all succeed if the job is on.
	running, start, stop [][]string
	// revive starts a job that is on but has no process. Only launchd needs it.
	revive [][]string
}

func (in *Installer) supervisor(j job) supervisor {
	if in.OS == "darwin" {
		return launchd(j, in.Home)
	}
	return systemd(j, in.ConfigHome)
}

func (in *Installer) jobs(project string) (bridge, up job) {
	var environment [][2]string
	for _, name := range []string{"PATH", "LANG", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "TMUX_TMPDIR"} {
		if value := os.Getenv(name); value != "" {
			environment = append(environment, [2]string{name, value})
		}
	}
	log := filepath.Join(in.Paths.State, "service.log")
	return job{"kirohook", "KiroHook, the bridge between OpenCode and Telegram", []string{in.Binary, "serve"}, environment, log, false},
		job{"kirohook-up", "OpenCode and KiroHook's dashboard in tmux", []string{in.Binary, "up", project, "--detach"}, environment, log, true}
}

// Install keeps the bridge running from login on. With a project folder, it also
// keeps `kirohook up` running there.
func (in *Installer) Install(ctx context.Context, project string) error {
	if project != "" {
		if info, err := os.Stat(project); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is not a folder: give --up the project that OpenCode should open", project)
		}
		project, _ = filepath.Abs(project)
	}
	in.Term.Heading(locale.Say("Service"))
	changes, err := in.Settings.Plan(in.proxySetting())
	if err != nil {
		return err
	}
	bridge, up := in.jobs(project)
	status, err := in.BridgeStatus(ctx)
	restart := !errors.Is(err, api.ErrNoBridge) && (err != nil || status.Version != in.Version)
	changes = append(changes, in.planJob(ctx, bridge, restart)...)
	if project != "" {
		changes = append(changes, in.planJob(ctx, up, false)...)
	}
	if err := in.Apply(ctx, locale.Say("Keep the bridge running from login on?"), changes); err != nil {
		return err
	}
	in.Done(locale.Say("The service is on: it starts at login, and again after a failure"))
	if in.OS == "darwin" {
		return in.offerKeepAwake(ctx)
	}
	in.Term.Note(locale.Say("To start it at boot and keep it after logout: loginctl enable-linger"))
	return nil
}

// Installed reports whether the bridge's service has been set up.
func (in *Installer) Installed() bool {
	bridge, _ := in.jobs("")
	return files.Exists(in.supervisor(bridge).file)
}

// offerKeepAwake changes how the Mac sleeps only if a person agrees.
func (in *Installer) offerKeepAwake(ctx context.Context) error {
	if in.Settings.Current.KeepAwake {
		return nil
	} else if in.Term.Unattended {
		in.Term.Note(locale.Say("To keep this Mac awake while an OpenCode is connected, set keep_awake = true."))
		return nil
	}
	in.Term.Note(locale.Say("A sleeping Mac sends no cards, and hears no task. Its screen may still turn off."))
	yes, err := in.Term.Confirm(ctx, locale.Say("Keep this Mac awake while an OpenCode is connected?"))
	if errors.Is(err, terminal.ErrUnanswered) {
		return nil // A script's answers may end before this question, and that is a no.
	} else if !yes {
		return err
	}
	if err := in.Settings.Save(ctx, map[string]string{"keep_awake": "true"}); err != nil {
		return err
	}
	in.Done(locale.Say("This Mac stays awake while an OpenCode is connected, unless you close its lid"))
	return nil
}

// proxySetting returns the shell's proxy as a setting, because a service does not
// get the shell's variables.
func (in *Installer) proxySetting() map[string]string {
	current := in.Settings.Current
	if address := proxy.FromEnvironment(current); address != "" && current.TelegramToken != "" && current.Proxy == "" {
		return map[string]string{"proxy": address}
	}
	return nil
}

func (in *Installer) planJob(ctx context.Context, j job, restart bool) (changes []plan.Change) {
	by := in.supervisor(j)
	if have, _ := config.ReadFile(by.file); !bytes.Equal(have, by.text) {
		runs := locale.Say("It runs %s, and holds no token.", in.Term.Short(strings.Join(j.command, " ")))
		changes = append(changes, plan.Change{What: locale.Say("Write %s", in.Term.Short(by.file)), Details: []string{runs}, Apply: func(context.Context) error {
			if err := in.Record.BackUp(by.file); err != nil {
				return err
			}
			return in.Record.WriteFile(by.file, by.text, 0o644)
		}})
	}
	printed, err := output(ctx, by.running)
	running := err == nil
	if running && !restart && len(changes) == 0 {
		if by.revive == nil || hasProcess(printed) {
			return nil
		}
		return []plan.Change{{What: locale.Say("Start %s, which has stopped", j.name), Details: commandLines(by.revive), Apply: func(ctx context.Context) error {
			return runAll(ctx, by.revive)
		}}}
	}
	return append(changes, plan.Change{What: locale.Say("Start %s", j.name), Details: commandLines(by.start), Apply: func(ctx context.Context) error {
		if running && in.OS == "darwin" { // launchd reads a changed plist only when the job is loaded again.
			if err := in.stopJob(ctx, by); err != nil {
				return err
			}
		}
		if err := runAll(ctx, by.start); err != nil {
			return fmt.Errorf("%s is written, but %w. Run this from a login session, or keep `kirohook serve` running in tmux", by.file, err)
		}
		return nil
	}})
}

// stopJob stops a job and waits for it to end, because launchctl may return before
// it has.
func (in *Installer) stopJob(ctx context.Context, by supervisor) error {
	if err := runAll(ctx, by.stop); err != nil {
		return err
	}
	for range 50 {
		if runAll(ctx, by.running) != nil || !wait.For(ctx, 100*time.Millisecond) {
			break
		}
	}
	return nil
}

// PlanRemoval returns the changes that stop and remove the jobs that set-up wrote.
func (in *Installer) PlanRemoval() (changes []plan.Change) {
	bridge, up := in.jobs("")
	for _, j := range []job{up, bridge} {
		by := in.supervisor(j)
		if text, _ := config.ReadFile(by.file); bytes.Contains(text, []byte(serviceMark)) {
			changes = append(changes, plan.Change{What: locale.Say("Stop and remove %s", in.Term.Short(by.file)), Apply: func(ctx context.Context) error {
				if err := in.stopJob(ctx, by); err != nil && runAll(ctx, by.running) == nil {
					return err
				}
				return files.Remove(by.file)
			}})
		}
	}
	return changes
}

const serviceMark = "Written by `kirohook setup service`, and removed by `kirohook uninstall`."

func commandLines(commands [][]string) (lines []string) {
	for _, command := range commands {
		lines = append(lines, strings.Join(command, " "))
	}
	return lines
}

func runAll(ctx context.Context, commands [][]string) error {
	_, err := output(ctx, commands)
	return err
}

// output runs commands until one fails, and returns what the last one printed.
func output(ctx context.Context, commands [][]string) (printed string, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, command := range commands {
		out, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput()
		if printed = strings.TrimSpace(string(out)); err != nil {
			return "", fmt.Errorf("`%s` failed: %s", strings.Join(command, " "), cmp.Or(printed, err.Error()))
		}
	}
	return printed, nil
}
