package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"kirohook/bridge/internal/permission"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/probe"
)

// blankAgent is added to the copy of the config that OpenCode is asked about. It
// has no rules of its own, so its list shows the global ones.
const blankAgent = "kirohook-blank"

// A listing has the resolved rules of every agent.
type listing struct {
	agents []probe.Agent
	// global are the rules of an agent that has none of its own.
	global permission.Rules
}

func (l listing) agent(name string) (probe.Agent, bool) {
	at := slices.IndexFunc(l.agents, func(agent probe.Agent) bool { return agent.Name == name })
	if at < 0 {
		return probe.Agent{}, false
	}
	return l.agents[at], true
}

// A resolver tells which rules a draft gives each agent. It asks OpenCode, and
// once that has failed it predicts them from the files.
type resolver struct {
	in    *Installer
	probe *probe.Probe
	// failure says why OpenCode cannot be asked.
	failure error
	known   map[string]listing
}

// newResolver returns a resolver, which the caller must close.
func (in *Installer) newResolver(ctx context.Context) *resolver {
	binary := Find()
	if binary == "" {
		return &resolver{in: in, failure: words.DoctorOpenCodeMissing.Err()}
	}
	// Our plugin would connect to the bridge, and the person's own of that name is about to be set aside.
	without := append(in.foreignPlugins(), in.pluginFile(), in.configPath("plugin", filepath.Base(in.pluginFile())), in.screenFile())
	opened, err := probe.Open(ctx, binary, in.Home, in.ConfigHome, without...)
	return &resolver{in: in, probe: opened, failure: err, known: map[string]listing{}}
}

func (r *resolver) close() {
	if r.probe != nil {
		r.probe.Close()
	}
}

func (r *resolver) resolve(ctx context.Context, d draft) listing {
	if r.failure == nil {
		var resolved listing
		if resolved, r.failure = r.ask(ctx, d); r.failure == nil {
			return resolved
		}
	}
	return r.in.predict(d.configs)
}

// ask runs OpenCode, unless it has answered about the same files before.
func (r *resolver) ask(ctx context.Context, d draft) (listing, error) {
	d, err := d.with(edit{file: configWith(d.configs, "agent").path, path: []string{"agent", blankAgent}, value: json.RawMessage("{}")})
	if err != nil {
		return listing{}, err
	}
	files := map[string][]byte{}
	for _, file := range d.configs {
		file.Remove([]string{"mcp"})
		files[file.path] = file.Bytes()
	}
	if _, taken := r.in.installedDenials(); !taken {
		files[r.in.denialsFile()] = d.plugin
	}
	key := string(d.plugin)
	for _, file := range d.configs {
		key += fmt.Sprintf("%s %s\n", file.path, file.Get())
	}
	if resolved, known := r.known[key]; known {
		return resolved, nil
	}
	agents, err := r.probe.Agents(ctx, files)
	if err != nil {
		return listing{}, err
	}
	blank, listed := listing{agents: agents}.agent(blankAgent)
	if !listed {
		return listing{}, words.DoctorListPartial.Err()
	}
	r.known[key] = listing{slices.DeleteFunc(agents, func(agent probe.Agent) bool { return agent.Name == blankAgent }), blank.Rules}
	return r.known[key], nil
}
