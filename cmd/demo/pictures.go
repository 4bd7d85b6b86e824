package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// takePictures plays the story up to two open requests, and photographs that.
func takePictures(s *stage, folder string, every bool) {
	if _, err := exec.LookPath("rsvg-convert"); err != nil {
		s.Fatalf("rsvg-convert is missing: install librsvg2-bin (apt) or librsvg (brew)")
	}
	s.must(os.MkdirAll(folder, 0o750))
	save := func(name, theme string, shots ...shot) {
		for _, shot := range shots {
			if strings.Contains(shot.text, filepath.Base(s.home.Dir)) {
				s.Fatalf("%s would show the temporary HOME:\n%s", name, shot.text)
			}
		}
		convert := s.home.Command("rsvg-convert", "--zoom", "1.5")
		convert.Env, convert.Stdin, convert.Stderr = nil, strings.NewReader(svg(theme, shots)), os.Stderr
		png, err := convert.Output()
		s.must(err)
		png, err = withPalette(png)
		s.must(err)
		s.must(os.WriteFile(filepath.Join(folder, name+".png"), png, 0o600))
	}
	setTheme := func(theme string) { s.home.Write(".config/kirohook/config.toml", fmt.Sprintf("theme = %q\n", theme)) }

	setTheme("dark")
	camera := rig.NewTmux(s, s.home)
	// With TMUX set, `up` would take the camera's server for its own.
	whole := camera.Start(s.home.Project("shop"), 136, 30, "env", "-u", "TMUX", s.binary, "up")
	whole.WaitFor("Ask anything")
	s.tmux("resize-pane", "-t", "{right}", "-x", "60")
	s.until("OpenCode to connect", func(status state.Status) bool { return len(status.Agents) > 0 })
	s.owner.Says(checkoutTask)
	s.owner.Presses(s.telegram.Next("RUN:", "grep"), "RUN")
	s.telegram.Next("RUN:", "edit")
	s.telegram.Fail("sendMessage", 1, http.StatusBadGateway, "")
	s.run(s.binary, "approve", s.request("edit"))
	s.telegram.Next("RUN:", "rm -rf")

	camera.StartOpenCode(rig.OpenCode1, s.home.Project("docs")).Submit(guideTask)
	s.request("install.md")
	s.until("the last card", func(status state.Status) bool {
		return !slices.ContainsFunc(status.Deliveries, func(d state.Delivery) bool { return d.State == state.DeliveryQueued })
	})
	whole.Until("the status line", func(screen string) bool {
		return strings.Contains(screen[strings.LastIndex(screen, "\n"):], "2")
	})
	whole.WaitGone("queued")
	save("dashboard", "dark", shot{whole.Coloured(), 136, 30})

	take := func(theme string, width, height int, keys, shows string) shot {
		setTheme(theme)
		pane := camera.Start(s.home.Dir, width, height, s.binary)
		defer pane.Kill()
		pane.WaitFor("rm -rf")
		pane.Press(strings.Fields(keys)...)
		pane.WaitFor(shows)
		return shot{pane.Coloured(), width, height}
	}
	save("wide", "dark", take("dark", 160, 50, "Down", "下载"))
	save("small", "light", take("light", 44, 24, "Up", "rm -rf"), take("light", 60, 20, "3 Down", "🔴 RUN: rm"))
	if every {
		save("wide-light", "light", take("light", 160, 50, "2", "Last reply"))
		for _, theme := range []string{"dark", "light"} {
			save("side-"+theme, theme, take(theme, 44, 24, "Down", "下载"), take(theme, 44, 24, "2", "Last reply"), take(theme, 44, 24, "?", "Confirm"))
			save("popup-"+theme, theme, take(theme, 60, 20, "Up", "rm -rf"), take(theme, 60, 20, "4", "after"))
		}
	}
}
