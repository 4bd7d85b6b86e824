// Package probe asks OpenCode which permission rules each of its agents ends up
// with, once its defaults, configs and plugins have all had their say.
//
// OpenCode runs in a temporary copy of the person's configuration. That lets
// set-up try a change before it makes it, and keeps doctor from changing
// anything: at its start OpenCode rewrites configs and installs packages, and
// oh-my-opencode moves its settings.
package probe

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"kirohook/bridge/internal/words"
)

// patience is how long one run of OpenCode may take, plugins included.
const patience = time.Minute

// A Probe is an OpenCode with a temporary home.
type Probe struct {
	binary, version  string
	home, configHome string
	// root is the temporary folder. The copy of a file has the file's whole path below it.
	root string
	env  []string
}

// Open copies the person's configuration, and leaves out the files and folders
// named in without. The caller must close the probe.
func Open(ctx context.Context, binary, home, configHome string, without ...string) (*Probe, error) {
	root, err := os.MkdirTemp("", "kirohook-")
	if err != nil {
		return nil, err
	}
	p := &Probe{binary: binary, home: home, configHome: configHome, root: root}
	if err := p.prepare(ctx, without); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Probe) prepare(ctx context.Context, without []string) error {
	// OpenCode prints the resolved form of a path, and a Mac's temporary folder is behind a link.
	resolved, err := filepath.EvalSymlinks(p.root)
	if err != nil {
		return err
	}
	p.root = resolved
	if err := p.copyHome(without); err != nil {
		return err
	}
	out, err := p.run(ctx, "--version")
	fields := strings.Fields(string(out))
	if err != nil || len(fields) == 0 {
		return words.DoctorVersionFailed.Err()
	}
	p.version = strings.TrimPrefix(fields[len(fields)-1], "v")
	return p.skipInstall()
}

// Close removes the temporary home.
func (p *Probe) Close() { _ = os.RemoveAll(p.root) }

// Version returns OpenCode's version, such as "1.19.5".
func (p *Probe) Version() string { return p.version }

// IsVersion1 reports whether this is OpenCode 1, whose plugins can rewrite its config.
func (p *Probe) IsVersion1() bool { return !strings.HasPrefix(p.version, "2.") }

// Agents lists the agents as they would be if some files had other contents. The
// files are named by their real paths, and a nil content stands for no file.
func (p *Probe) Agents(ctx context.Context, files map[string][]byte) ([]Agent, error) {
	for path, content := range files {
		if err := p.put(path, content); err != nil {
			return nil, err
		}
	}
	// Without --standalone, version 2 would start a daemon that outlives it.
	args, parse := []string{"debug", "agents", "--standalone"}, parseVersion2
	if p.IsVersion1() {
		args, parse = []string{"agent", "list"}, parseVersion1
	}
	out, err := p.run(ctx, args...)
	if err != nil {
		return nil, err
	}
	agents, err := parse(out)
	if err != nil || len(agents) == 0 {
		return nil, words.DoctorListUnread.Err(commandLine(args))
	}
	paths := strings.NewReplacer(p.copyOf(p.home)+"/", "~/", p.root, "", p.root[1:]+"/", "")
	for _, agent := range agents {
		for i, rule := range agent.Rules {
			agent.Rules[i].Pattern = paths.Replace(rule.Pattern)
		}
	}
	return agents, nil
}

// run returns what OpenCode prints. Its errors are not passed on, because they
// quote the config with its keys filled in.
func (p *Probe) run(ctx context.Context, args ...string) ([]byte, error) {
	// OpenCode exits without waiting for a pipe to drain, so it writes to a file.
	out, err := os.Create(filepath.Join(p.root, "output"))
	if err != nil {
		return nil, err
	}
	defer out.Close()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	command := exec.CommandContext(ctx, p.binary, args...)
	command.Dir, command.Env, command.Stdout = p.copyOf(p.home), p.env, out
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	err = command.Run()
	if command.Process != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // This ends whatever its launcher or a plugin started.
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, words.DoctorListSlow.Err(commandLine(args))
	} else if err != nil {
		return nil, words.DoctorListFailed.Err(commandLine(args))
	}
	return os.ReadFile(out.Name())
}

func commandLine(args []string) string { return "opencode " + strings.Join(args, " ") }
