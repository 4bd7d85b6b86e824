package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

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
			if strings.Contains(shot.text, filepath.Base(s.Dir)) {
				s.Fatalf("%s would show the temporary HOME:\n%s", name, shot.text)
			}
		}
		convert := exec.Command("rsvg-convert", "--zoom", "1.5")
		convert.Stdin, convert.Stderr = strings.NewReader(svg(theme, shots)), os.Stderr
		png, err := convert.Output()
		s.must(err)
		png, err = withPalette(png)
		s.must(err)
		s.must(os.WriteFile(filepath.Join(folder, name+".png"), png, 0o600))
	}
	setTheme := func(theme string) { s.Write(".config/kirohook/config.toml", fmt.Sprintf("theme = %q\n", theme)) }

	setTheme("dark")
	camera := s.Tmux
	// With TMUX set, `up` would take the camera's server for its own.
	whole := camera.Start(s.Project("shop"), 136, 30, "env", "-u", "TMUX", s.Binary, "up")
	whole.WaitFor("Ask anything")
	s.tmux("resize-pane", "-t", "{right}", "-x", "60")
	s.Connected(1)
	s.Owner.Says(checkoutTask)
	s.Owner.Presses(s.Telegram.Next("RUN:", "grep"), "RUN")
	s.Telegram.Next("RUN:", "edit")
	s.Telegram.Fail("sendMessage", 1, http.StatusBadGateway, "")
	s.Run("approve", s.Pending("edit").ID)
	s.Telegram.Next("RUN:", "rm -rf")

	camera.StartOpenCode(rig.OpenCode1, s.Project("docs")).Submit(guideTask)
	s.Pending("install.md")
	s.Until("the last card", rig.Delivered)
	whole.Until("the status line", func(screen string) bool {
		return strings.Contains(screen[strings.LastIndex(screen, "\n"):], "2")
	})
	whole.WaitGone("queued")
	save("dashboard", "dark", shot{whole.Coloured(), 136, 30})

	take := func(theme string, width, height int, keys, shows string) shot {
		setTheme(theme)
		pane := camera.Start(s.Dir, width, height, s.Binary)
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
