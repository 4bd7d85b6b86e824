package rig

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"kirohook/bridge/state"
)

// LetOpen lets the chat open the projects under ~/code, which it makes, with a pinned OpenCode.
// Call it before Serve. The bridge then runs in the desk's tmux, and starts OpenCode there too.
func (d *Desk) LetOpen(version string, projects ...string) {
	d.t.Helper()
	for _, name := range projects {
		d.Project("code/" + name)
	}
	for _, variable := range d.Env() {
		if path, is := strings.CutPrefix(variable, "PATH="); is {
			d.Setenv("PATH", filepath.Dir(OpenCodeBinary(d.t, version))+":"+path)
		}
	}
	d.Setenv("KIRO_PROJECTS", "~/code")
	// A bridge that is started outside the desk's tmux must not reach the user's own.
	d.Setenv("TMUX_TMPDIR", d.Dir)
	d.t.Cleanup(func() {
		_ = d.Command("tmux", "-S", d.Path(fmt.Sprint("tmux-", syscall.Getuid()), "default"), "kill-server").Run()
	})
	d.Run("setup", "opencode", "--yes")
}

// Opened lists the panes in which the bridge has started OpenCode in a project under ~/code.
func (d *Desk) Opened(project string) (panes []*Pane) {
	d.t.Helper()
	for line := range strings.Lines(d.Tmux.Run("list-panes", "-a", "-F", "#{pane_id} #{@kirohook} #{session_name}")) {
		if id, rest, _ := strings.Cut(line, " "); strings.HasPrefix(rest, "opencode kiro-"+project+"-") {
			panes = append(panes, &Pane{ID: id, tmux: d.Tmux})
		}
	}
	return panes
}

// Crash kills the OpenCode that works in a project under ~/code. For version 2 that is its daemon.
func (d *Desk) Crash(project string) {
	d.t.Helper()
	works := func(a state.Agent) bool {
		return a.Connected && a.PID > 1 && (a.Directory == "" || a.Directory == d.Path("code", project))
	}
	agents := d.Until("an OpenCode in "+project, func(now state.Status) bool { return slices.ContainsFunc(now.Agents, works) }).Agents
	must(d.t, syscall.Kill(agents[slices.IndexFunc(agents, works)].PID, syscall.SIGKILL))
}
