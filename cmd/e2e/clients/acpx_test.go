//go:build e2e

package clients

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"kirohook/cmd/internal/rig"
)

// acpx is one run of the real acpx on `kirohook acp`. It prints every message
// of the protocol, and would approve all that it is asked.
type acpx struct {
	desk    *desk
	command *exec.Cmd
	log     string
}

func (d *desk) acpx(args ...string) acpx {
	d.t.Helper()
	log, err := os.CreateTemp(d.Dir, "acpx")
	if err != nil {
		d.t.Fatal(err)
	}
	defer func() { _ = log.Close() }()
	common := []string{"--agent", d.Binary + " acp", "--cwd", d.project, "--approve-all", "--format", "json", "--timeout", "80", "--ttl", "60"}
	command := d.Command(filepath.Join(rig.Tool("acpx-0.19.1"), "node_modules", ".bin", "acpx"), append(common, args...)...)
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		d.t.Fatalf("acpx is missing; make test fetches it: %v", err)
	}
	run := acpx{d, command, log.Name()}
	d.t.Cleanup(func() {
		_ = command.Process.Signal(os.Interrupt)
		if d.t.Failed() {
			d.t.Logf("acpx %q printed:\n%s", args, run.output())
		}
	})
	return run
}

func (a acpx) output() string {
	out, _ := os.ReadFile(a.log)
	return string(out)
}

func (a acpx) wait() (string, error) {
	err := a.command.Wait()
	return a.output(), err
}

func (a acpx) prints(text string) {
	a.desk.t.Helper()
	rig.Eventually(a.desk.t, "acpx to print "+text, func() bool { return strings.Contains(a.output(), text) })
}

// streamed joins the text that the agent sent after the last prompt.
func streamed(output string) string {
	var text strings.Builder
	for line := range strings.Lines(output) {
		var message struct {
			Method string
			Params struct {
				Update struct {
					SessionUpdate string
					Content       struct{ Text string }
				}
			}
		}
		switch err := json.Unmarshal([]byte(line), &message); {
		case err != nil:
		case message.Method == "session/prompt":
			text.Reset()
		case message.Params.Update.SessionUpdate == "agent_message_chunk":
			text.WriteString(message.Params.Update.Content.Text)
		}
	}
	return strings.TrimSpace(text.String())
}
