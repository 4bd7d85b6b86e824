package setup

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/internal/wait"
)

// A job is a command that the system keeps running. It holds no secret: the
// command reads those from the settings file.
type job struct {
	// name is "kirohook" for the bridge, or "kirohook-up".
	name, about string
	command     []string
	environment [][2]string
	log         string
	// repeats says that the command leaves tmux behind, ends, and is run again each minute.
	repeats bool
}

// A supervisor is systemd or launchd, as it concerns one job.
type supervisor struct {
	file string
	text []byte
	// running are commands that all succeed if the job is on.
	running, start, stop [][]string
}

func (s *Setup) supervisor(j job) supervisor {
	if s.system == "darwin" {
		return launchd(j, s.home)
	}
	return systemd(j, s.configHome)
}

func (s *Setup) jobs(project string) (bridge, up job) {
	var environment [][2]string
	for _, name := range []string{"PATH", "LANG", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "TMUX_TMPDIR"} {
		if value := os.Getenv(name); value != "" {
			environment = append(environment, [2]string{name, value})
		}
	}
	log := filepath.Join(s.opts.Paths.State, "service.log")
	return job{"kirohook", "KiroHook, the bridge between OpenCode and Telegram", []string{s.binary, "serve"}, environment, log, false},
		job{"kirohook-up", "OpenCode and KiroHook's dashboard in tmux", []string{s.binary, "up", project, "--detach"}, environment, log, true}
}

// Service keeps the bridge running from login on. With a project folder, it
// also keeps `kirohook up` alive there.
func (s *Setup) Service(ctx context.Context, project string) error {
	if err := s.begin(); err != nil {
		return err
	}
	if project != "" {
		if info, err := os.Stat(project); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is not a folder: give --up the project that OpenCode should open", project)
		}
		project, _ = filepath.Abs(project)
	}
	s.heading("Service")
	changes, err := s.planSettings(s.proxySetting())
	if err != nil {
		return err
	}
	bridge, up := s.jobs(project)
	status, err := s.bridgeStatus(ctx)
	restart := !errors.Is(err, api.ErrNoBridge) && (err != nil || status.Version != s.opts.Version)
	changes = append(changes, s.planJob(ctx, bridge, restart)...)
	if project != "" {
		changes = append(changes, s.planJob(ctx, up, false)...)
	}
	if err := s.carry(ctx, "Go ahead?", changes); err != nil {
		return err
	}
	s.done("The service is on: it starts at login, and again after a failure")
	if s.system == "darwin" {
		s.note("To keep this Mac awake while a session works or waits, set keep_awake = true.")
	} else {
		s.note("To start it at boot and keep it after logout: loginctl enable-linger")
	}
	return nil
}

// proxySetting keeps the shell's proxy for a service, which has no shell.
func (s *Setup) proxySetting() map[string]string {
	target, err := url.Parse(s.settings.TelegramAPI)
	if err != nil || s.settings.TelegramToken == "" || s.settings.Proxy != "" {
		return nil
	}
	if proxy, _ := http.ProxyFromEnvironment(&http.Request{URL: target}); proxy != nil {
		return map[string]string{"proxy": proxy.String()}
	}
	return nil
}

func (s *Setup) planJob(ctx context.Context, j job, restart bool) (changes []change) {
	by := s.supervisor(j)
	if have, _ := config.ReadFile(by.file); !bytes.Equal(have, by.text) {
		runs := "It runs " + s.short(strings.Join(j.command, " ")) + ", and holds no token."
		changes = append(changes, change{"Write " + s.short(by.file), []string{runs}, func(context.Context) error {
			if err := s.backUp(by.file); err != nil {
				return err
			}
			return s.put(by.file, by.text, 0o644)
		}})
	}
	running := exists(by.file) && runAll(ctx, by.running) == nil
	if running && !restart && len(changes) == 0 {
		return nil
	}
	return append(changes, change{"Start " + j.name, commandLines(by.start), func(ctx context.Context) error {
		if running && s.system == "darwin" { // launchd reads a plist only as it loads it.
			if err := s.stopJob(ctx, by); err != nil {
				return err
			}
		}
		if err := runAll(ctx, by.start); err != nil {
			return fmt.Errorf("%s is written, but %w. Run this from a login session, or keep `kirohook serve` running in tmux", by.file, err)
		}
		return nil
	}})
}

// stopJob waits, since launchctl may return before the job is gone.
func (s *Setup) stopJob(ctx context.Context, by supervisor) error {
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

func (s *Setup) planServiceRemoval() (changes []change) {
	bridge, up := s.jobs("")
	for _, j := range []job{up, bridge} {
		by := s.supervisor(j)
		if text, _ := config.ReadFile(by.file); bytes.Contains(text, []byte(serviceMark)) {
			changes = append(changes, change{what: "Stop and remove " + s.short(by.file), apply: func(ctx context.Context) error {
				if err := s.stopJob(ctx, by); err != nil && runAll(ctx, by.running) == nil {
					return err
				}
				return removeFile(by.file)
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
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, command := range commands {
		if out, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("`%s` failed: %s", strings.Join(command, " "), cmp.Or(strings.TrimSpace(string(out)), err.Error()))
		}
	}
	return nil
}
