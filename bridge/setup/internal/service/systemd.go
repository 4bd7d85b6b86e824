package service

import (
	"fmt"
	"path/filepath"
	"strings"
)

func systemd(j job, configHome string) supervisor {
	unit := j.name + ".service"
	systemctl := func(args ...string) []string { return append([]string{"systemctl", "--user"}, args...) }
	running := [][]string{systemctl("is-enabled", "--quiet", unit)}
	if !j.repeats { // A job that repeats is inactive between its runs.
		running = append(running, systemctl("is-active", "--quiet", unit))
	}
	return supervisor{
		file:    filepath.Join(configHome, "systemd", "user", unit),
		text:    systemdUnit(j),
		running: running,
		start:   [][]string{systemctl("daemon-reload"), systemctl("enable", unit), systemctl("restart", unit)},
		stop:    [][]string{systemctl("disable", "--now", unit)},
	}
}

func systemdUnit(j job) []byte {
	quote := func(text string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "%", "%%", "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text) + `"`
	}
	// The colon stops systemd from reading a $ in the command as a variable.
	quoted := []string{quote(":" + j.command[0])}
	for _, word := range j.command[1:] {
		quoted = append(quoted, quote(word))
	}
	after, service := "", "Restart=on-failure\nRestartSec=2\n"
	if j.repeats {
		after, service = "After=kirohook.service\n", "Restart=always\nRestartSec=60\n"
	}
	// Either job may start the tmux server, which holds OpenCode and perhaps the person's other work.
	service += "KillMode=process\n"
	for _, variable := range j.environment {
		service += "Environment=" + quote(variable[0]+"="+variable[1]) + "\n"
	}
	return fmt.Appendf(nil, `# %s
[Unit]
Description=%s
%sStartLimitIntervalSec=0

[Service]
ExecStart=%s
%s
[Install]
WantedBy=default.target
`, serviceMark, j.about, after, strings.Join(quoted, " "), service)
}
