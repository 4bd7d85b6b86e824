package rig

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// The pinned versions of OpenCode.
const (
	OpenCode1    = "1.19.5"
	OpenCode1Old = "1.1.53"
	OpenCode2    = "2.2.5"
)

// OpenCodeConfig is where ConfigureOpenCode writes, relative to the HOME.
const OpenCodeConfig = ".config/opencode/opencode.json"

// ModelWindow is how many tokens the scripted models can hold. Each of their steps uses 1,100.
const ModelWindow = 110_000

// WriteToDos is the line of a script that writes a to-do list. Each item is a status, a space and a text.
func WriteToDos(items ...string) string {
	todos := []map[string]string{}
	for i, item := range items {
		status, text, _ := strings.Cut(item, " ")
		todos = append(todos, map[string]string{"id": fmt.Sprint(i), "content": text, "status": status, "priority": "medium"})
	}
	input, _ := json.Marshal(map[string]any{"todos": todos})
	return "tool todowrite " + string(input)
}

// EnableToDos gives version 2 its to-do tool, which is off by default.
func (h *Home) EnableToDos() {
	h.t.Helper()
	config, err := os.ReadFile(h.Path(OpenCodeConfig))
	must(h.t, err)
	h.Write(OpenCodeConfig, strings.Replace(string(config), "{", `{"experimental": {"todo": true},`, 1))
}

// OpenCodeBinary is the path of a pinned OpenCode.
func OpenCodeBinary(t T, version string) string {
	t.Helper()
	binary := filepath.Join(Tool("opencode-"+version), "node_modules", ".bin", "opencode")
	if _, err := os.Stat(binary); err != nil {
		t.Fatalf("OpenCode %s is missing; make test fetches it: %v", version, err)
	}
	return binary
}

// ConfigureOpenCode sets every version up to run offline, to use the models
// script/m and script/other at modelURL, and to ask before commands and edits.
func (h *Home) ConfigureOpenCode(modelURL string) {
	h.t.Helper()
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "FREE_MODELS"} {
		h.Setenv("OPENCODE_DISABLE_"+feature, "1")
	}
	traits := fmt.Sprintf(`"limit": {"context": %d, "output": 8000}, `, ModelWindow) + `"attachment": true, "modalities": {"input": ["text", "image"], "output": ["text"]},
        "cost": {"input": 3, "output": 15}`
	h.Write(OpenCodeConfig, fmt.Sprintf(`{
  "$schema": "https://opencode.ai/config.json",
  "autoupdate": false,
  "share": "disabled",
  "model": "script/m",
  "enabled_providers": ["script"],
  "permission": {"bash": "ask", "edit": "ask"},
  "provider": {"script": {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": %q, "apiKey": "x"},
    "models": {
      "m": {"name": "m", %[2]s},
      "other": {"name": "other", %[2]s}
    }
  }}
}
`, modelURL, traits))
	// Without these, version 1 starts by installing a package.
	const dependencies = `{"dependencies":{"@opencode-ai/plugin":"` + OpenCode1Old + `"}}`
	h.Write(".config/opencode/package.json", dependencies)
	h.Write(".config/opencode/package-lock.json", `{"packages":{"":`+dependencies+`}}`)
	h.Write(".config/opencode/node_modules/@opencode-ai/plugin/package.json", `{"version":"`+OpenCode1Old+`"}`)

	h.Write(".config/opencode/service.json", fmt.Sprintf(`{"port": %d}`, FreePort(h.t)))
	h.t.Cleanup(h.KillDaemon)
}

// StartOpenCode runs opencode with any flags in dir and waits for its prompt. The
// HOME must have had ConfigureOpenCode.
func (m *Tmux) StartOpenCode(version, dir string, flags ...string) *Pane {
	m.home.t.Helper()
	if _, err := os.Stat(m.home.Path(".config/opencode/service.json")); err != nil {
		m.home.t.Fatalf("call ConfigureOpenCode first: %v", err)
	}
	pane := m.Start(dir, 120, 40, append([]string{OpenCodeBinary(m.home.t, version)}, flags...)...)
	pane.WaitFor("Ask anything")
	// Version 2 ignores Enter until it has found the model, whose provider it then names.
	pane.WaitFor("script")
	return pane
}

// Submit types a task of one line into OpenCode's prompt and sends it.
func (p *Pane) Submit(task string) {
	p.tmux.home.t.Helper()
	p.Type(task)
	p.Until("the typed task", func(screen string) bool {
		return strings.Contains(screen, task[:min(len(task), 40)])
	})
	p.Press("Enter")
}

// AllowAlways chooses "always" in the dialog of version 2, which saves a grant.
func (p *Pane) AllowAlways() {
	p.tmux.home.t.Helper()
	p.WaitFor("Allow once")
	p.Press("Right", "Enter")
	p.WaitGone("Allow once")
}

// ServiceFile is where version 2's daemon announces itself.
func (h *Home) ServiceFile() string { return h.Path(".local/state/opencode/service.json") }

// KillDaemon ends the version 2 daemon of this HOME, which outlives its screens.
func (h *Home) KillDaemon() {
	var service struct{ PID int }
	data, err := os.ReadFile(h.ServiceFile())
	if err != nil || json.Unmarshal(data, &service) != nil || service.PID <= 1 || service.PID == h.killed {
		return
	}
	h.killed = service.PID
	_ = syscall.Kill(service.PID, syscall.SIGKILL)
	within(2*time.Second, func() bool { return syscall.Kill(service.PID, 0) != nil })
}
