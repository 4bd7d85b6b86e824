// Package setup installs KiroHook into other programs, checks every link, and
// takes it all out again. Those programs' files are the user's: each change is
// shown first, written atomically and recorded, and a second run changes nothing.
// Each part of the work has a package under internal; this one wires them
// together.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/setup/internal/agent"
	"kirohook/bridge/setup/internal/chat"
	"kirohook/bridge/setup/internal/doctor"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/gateway"
	"kirohook/bridge/setup/internal/pairing"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/record"
	"kirohook/bridge/setup/internal/service"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/setup/internal/terminal"
	"kirohook/bridge/state"
)

// Options are what the command line gives.
type Options struct {
	Paths   config.Paths
	Version string
	// Yes asks nothing. DryRun asks nothing and changes nothing.
	Yes, DryRun bool
	In          io.Reader
	Out         io.Writer
	// Paint colours a glyph. It may be nil.
	Paint func(health state.Health, glyph string) string
	// Host attaches to the running bridge, or runs one until stop.
	Host func(ctx context.Context, paths config.Paths) (client *api.Client, stop func(), err error)
}

// Setup is one run of set-up, doctor or uninstall.
type Setup struct {
	run      *plan.Run
	settings *settings.Editor
	agent    *agent.Installer
	gateway  *gateway.Installer
	service  *service.Installer
	chat     *chat.Wizard
}

// New prepares a run. It changes nothing.
func New(opts Options) (*Setup, error) {
	binary, noBinary := ownPath()
	home, noHome := os.UserHomeDir()
	configHome, noConfig := config.ConfigHome()
	run := &plan.Run{
		Term: terminal.New(opts.In, opts.Out, opts.Paint, home), Record: record.New(opts.Paths.State), Paths: opts.Paths,
		Binary: binary, Version: opts.Version, Home: home, ConfigHome: configHome, OS: runtime.GOOS, DryRun: opts.DryRun,
	}
	run.Term.Unattended = opts.Yes || opts.DryRun
	editor := &settings.Editor{Run: run, Variables: config.Environment()}
	openClaw := &gateway.Installer{Run: run, Settings: editor}
	return &Setup{
		run: run, settings: editor, gateway: openClaw,
		agent:   &agent.Installer{Run: run, Settings: editor},
		service: &service.Installer{Run: run, Settings: editor},
		chat:    &chat.Wizard{Run: run, Settings: editor, Gateway: openClaw, Pairer: &pairing.Pairer{Run: run, Settings: editor}, Host: opts.Host},
	}, errors.Join(noBinary, noHome, noConfig)
}

// ownPath returns this program's path. It prefers the name on PATH, because that
// is often a symlink which still works after an upgrade.
func ownPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find where kirohook is installed: %w", err)
	}
	if onPath, err := exec.LookPath("kirohook"); err == nil && files.Resolve(onPath) == files.Resolve(self) {
		self = onPath
	}
	return filepath.Abs(self)
}

// load reads the settings, and the record of what earlier runs added.
func (s *Setup) load() error {
	if err := s.settings.Load(); err != nil {
		return err
	}
	return s.run.Record.Read()
}

// step runs one part of set-up on freshly loaded settings.
func (s *Setup) step(ctx context.Context, part func(context.Context) error) error {
	if err := s.load(); err != nil {
		return err
	}
	return part(ctx)
}

// OpenCode installs the plugin and the MCP server, and makes OpenCode ask.
func (s *Setup) OpenCode(ctx context.Context) error { return s.step(ctx, s.agent.Install) }

// OpenClaw installs the plugin and the hook into this user's gateway. For
// anyone else's, it prints the command to run there.
func (s *Setup) OpenClaw(ctx context.Context) error { return s.step(ctx, s.gateway.Install) }

// Remote is the gateway's side, for an OpenCode under another user or on
// another machine. It installs, pairs, and prints the ticket to paste there.
func (s *Setup) Remote(ctx context.Context) error { return s.step(ctx, s.chat.Remote) }

// Chat chooses a route, pairs a chat and its user, and sends a test card.
func (s *Setup) Chat(ctx context.Context) error { return s.step(ctx, s.chat.SetUp) }

// Service keeps the bridge running from login on. With a project folder, it
// also keeps `kirohook up` alive there.
func (s *Setup) Service(ctx context.Context, project string) error {
	return s.step(ctx, func(ctx context.Context) error { return s.service.Install(ctx, project) })
}

// Doctor checks every link and prints a fix for each fault. It changes
// nothing, and returns an error if a link is broken.
func (s *Setup) Doctor(ctx context.Context) error {
	return (&doctor.Doctor{Run: s.run, Settings: s.settings, Agent: s.agent, Gateway: s.gateway, ServiceInstalled: s.service.Installed()}).Check(ctx)
}

// FindOpenCode looks on PATH, and then where OpenCode's own installer puts it.
// It is empty if there is none.
func FindOpenCode() string { return agent.Find() }
