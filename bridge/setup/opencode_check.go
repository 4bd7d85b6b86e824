package setup

import (
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/opencode"
	"kirohook/bridge/state"
)

func (s *Setup) checkOpenCode(ctx context.Context, agents []state.Agent) []state.Link {
	agents = slices.DeleteFunc(agents, func(a state.Agent) bool { return !a.Connected })
	links := []state.Link{s.checkProgram(ctx, agents), s.checkPlugin(), s.checkScreen()}
	if configs, err := s.readConfigs(); err != nil {
		links = append(links, down("OpenCode config", err.Error(), "Mend it, and run `kirohook setup opencode`."))
	} else {
		links = append(links, s.checkConfigs(configs)...)
	}
	for _, a := range agents {
		who := strings.TrimSpace("OpenCode " + a.Version + " " + s.short(a.Directory))
		if a.Broken {
			links = append(links, down("connected", who+": "+strings.Join(a.Warnings, "; "), ""))
			continue
		}
		links = append(links, up("connected", who))
		for _, warning := range a.Warnings {
			links = append(links, limited("connected", warning, ""))
		}
	}
	return links
}

func (s *Setup) checkProgram(ctx context.Context, connected []state.Agent) state.Link {
	const name, install = "OpenCode", "Run `npm install -g opencode-ai`."
	binary := FindOpenCode()
	if binary == "" && len(connected) > 0 {
		return limited(name, "opencode is not on PATH, and `kirohook up` needs it there", "Add its folder to PATH.")
	} else if binary == "" {
		return down(name, "opencode is not on PATH", install)
	}
	version, err := openCodeVersion(ctx, binary)
	if err != nil {
		return down(name, err.Error(), install)
	}
	if cause := opencode.Untested(version); cause != "" {
		return limited(name, cause, "If something fails, update both.")
	}
	return up(name, version)
}

func openCodeVersion(ctx context.Context, binary string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, binary, "--version")
	command.WaitDelay = time.Second
	out, err := command.Output()
	words := strings.Fields(string(out))
	if err != nil || len(words) == 0 {
		return "", errors.New("`opencode --version` failed")
	}
	return strings.TrimPrefix(words[len(words)-1], "v"), nil
}

func (s *Setup) checkConfigs(configs []configFile) []state.Link {
	return slices.Concat(s.checkAsking(configs), s.checkNamesake(configs), []state.Link{s.checkServer(configs)})
}

// checkNamesake finds the npm package that has our plugin's name.
func (s *Setup) checkNamesake(configs []configFile) (links []state.Link) {
	for _, file := range configs {
		var plugins []any
		_ = json.Unmarshal(file.Get("plugin"), &plugins) // Anything but a list has no such entry.
		for _, entry := range plugins {
			if pair, ok := entry.([]any); ok && len(pair) > 0 {
				entry = pair[0]
			}
			if name, _ := entry.(string); name == "kiro-hook" || strings.HasPrefix(name, "kiro-hook@") {
				links = append(links, limited("OpenCode config", s.short(file.path)+` lists "kiro-hook" under "plugin", which installs an npm package of that name and is not KiroHook`,
					"Remove that entry. A file in plugins/ loads by itself."))
			}
		}
	}
	return links
}
