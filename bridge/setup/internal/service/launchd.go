package service

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func launchd(j job, home string) supervisor {
	label, domain := "local."+j.name, fmt.Sprint("gui/", os.Getuid())
	file, target := filepath.Join(home, "Library", "LaunchAgents", label+".plist"), domain+"/"+label
	// On some versions of macOS, bootstrap loads a job and does not start it.
	kickstart := []string{"launchctl", "kickstart", target}
	by := supervisor{
		file:    file,
		text:    plist(j, label),
		running: [][]string{{"launchctl", "print", target}},
		start:   [][]string{{"launchctl", "enable", target}, {"launchctl", "bootstrap", domain, file}, kickstart},
		stop:    [][]string{{"launchctl", "bootout", target}},
	}
	if !j.repeats { // A job that repeats has no process between its runs.
		by.revive = [][]string{kickstart}
	}
	return by
}

// hasProcess reads what `launchctl print` says of a loaded job. launchd leaves one
// loaded, and does not start it again, after it has exited with status 0.
func hasProcess(printed string) bool {
	for line := range strings.Lines(printed) {
		if strings.HasPrefix(strings.TrimSpace(line), "pid = ") {
			return true
		}
	}
	return false
}

func plist(j job, label string) []byte {
	text := func(value string) string {
		var escaped bytes.Buffer
		_ = xml.EscapeText(&escaped, []byte(value)) // Writing to a buffer cannot fail.
		return "<string>" + escaped.String() + "</string>"
	}
	var arguments, environment string
	for _, word := range j.command {
		arguments += "    " + text(word) + "\n"
	}
	for _, variable := range j.environment {
		environment += "    <key>" + variable[0] + "</key>" + text(variable[1]) + "\n"
	}
	again := "<key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>"
	if j.repeats {
		again = "<key>StartInterval</key><integer>60</integer>\n  <key>AbandonProcessGroup</key><true/>"
	}
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- %s -->
<plist version="1.0">
<dict>
  <key>Label</key>%s
  <key>ProgramArguments</key>
  <array>
%s  </array>
  <key>EnvironmentVariables</key>
  <dict>
%s  </dict>
  <key>RunAtLoad</key><true/>
  %s
  <key>ProcessType</key><string>Interactive</string>
  <key>StandardErrorPath</key>%s
</dict>
</plist>
`, serviceMark, text(label), arguments, environment, again, text(j.log))
}
