package agent

import (
	"context"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/opencode"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/probe"
	"kirohook/bridge/state"
)

// Installed reports whether set-up has put KiroHook into this user's OpenCode, even if the plugin has gone since.
func (in *Installer) Installed() bool {
	plugin, _ := config.ReadFile(in.pluginFile())
	return len(in.Record.OpenCode) > 0 || opencode.IsOurs(plugin)
}

// Check returns the health of OpenCode's program, plugins and config, and of each
// OpenCode that the bridge knows.
func (in *Installer) Check(ctx context.Context, agents []state.Agent) []state.Link {
	connected := slices.ContainsFunc(agents, func(a state.Agent) bool { return a.Connected })
	r := in.newResolver(ctx)
	defer r.close()
	links := []state.Link{checkProgram(ctx, r, connected), in.checkPlugin(), in.checkScreen()}
	if configs, err := in.readConfigs(); err != nil {
		links = append(links, health.Down("OpenCode config", words.TextOf(err), words.DoctorConfigFix.Text()))
	} else {
		links = append(links, in.checkConfigs(ctx, r, configs)...)
	}
	for _, a := range agents {
		links = append(links, in.connectionLink(a))
	}
	return links
}

// connectionLink is api.AgentLink's judgement of one OpenCode, with its version
// and folder added so that the person can tell several apart.
func (in *Installer) connectionLink(a state.Agent) state.Link {
	link := api.AgentLink(a)
	name, who := "connected", strings.TrimSpace("OpenCode "+a.Version+" "+in.Term.Short(a.Directory))
	if link.Health == state.Up {
		return health.Up(name, words.Verbatim(who))
	}
	if !a.Connected {
		name = "connection"
	}
	return words.Link(name, link.Health, words.DoctorConnection.Text(who, link.Problem.Cause), link.Problem.Fix)
}

func checkProgram(ctx context.Context, r *resolver, connected bool) state.Link {
	const name = "OpenCode"
	install := words.DoctorInstallOpenCode.Text()
	binary := Find()
	if binary == "" && connected {
		return health.Limited(name, words.DoctorOpenCodeOffPath.Text(), words.DoctorOpenCodeOffPathFix.Text())
	} else if binary == "" {
		return health.Down(name, words.DoctorOpenCodeMissing.Text(), install)
	}
	version, err := openCodeVersion(ctx, r, binary)
	if err != nil {
		return health.Down(name, words.TextOf(err), install)
	}
	if opencode.Untested(version) != "" {
		return health.Limited(name, words.AgentUntested.Text(version), words.DoctorUntestedFix.Text())
	}
	return health.Up(name, words.Verbatim(version))
}

// openCodeVersion runs OpenCode again only if it did not start in the probe's temporary home.
func openCodeVersion(ctx context.Context, r *resolver, binary string) (string, error) {
	if r.probe != nil {
		return r.probe.Version(), nil
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, binary, "--version")
	command.WaitDelay = time.Second
	out, err := command.Output()
	fields := strings.Fields(string(out))
	if err != nil || len(fields) == 0 {
		return "", words.DoctorVersionFailed.Err()
	}
	return strings.TrimPrefix(fields[len(fields)-1], "v"), nil
}

func (in *Installer) checkConfigs(ctx context.Context, r *resolver, configs []configFile) []state.Link {
	return slices.Concat(in.checkAsking(ctx, r, configs), in.checkNameClash(configs), []state.Link{in.checkServer(configs)})
}

// checkNameClash warns of a config that loads the unrelated npm package which has
// our plugin's name.
func (in *Installer) checkNameClash(configs []configFile) (links []state.Link) {
	for _, file := range configs {
		var plugins []json.RawMessage
		_ = json.Unmarshal(file.Get("plugin"), &plugins) // A value that is not a list names no plugins.
		if slices.ContainsFunc(plugins, probe.IsNamesake) {
			links = append(links, health.Limited("OpenCode config", words.DoctorNameClash.Text(in.Term.Short(file.path)), words.DoctorNameClashFix.Text()))
		}
	}
	return links
}
