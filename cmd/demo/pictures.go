package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// An album is the folder of pictures, and the stage that they are taken on.
type album struct {
	*stage
	folder string
}

// A look is a theme and a language.
type look struct{ theme, lang string }

// takePictures plays the story in three projects, and photographs the work, a request, and a request in Chinese.
func takePictures(s *stage, folder string, every bool) {
	if _, err := exec.LookPath("rsvg-convert"); err != nil {
		s.Fatalf("rsvg-convert is missing: install librsvg2-bin (apt) or librsvg (brew)")
	}
	s.must(os.MkdirAll(folder, 0o750))
	a, dark, light := album{s, folder}, look{"dark", "en"}, look{"light", "en"}
	s.Model.Lifelike(0, tokensPerStep)

	a.use(dark)
	// With TMUX set, `up` would take the camera's server for its own.
	whole := s.Tmux.Start(s.Project("shop"), 140, 36, "env", "-u", "TMUX", s.Binary, "up")
	whole.WaitFor("Ask anything")
	s.tmux("resize-pane", "-t", "{right}", "-x", "66")
	s.Connected(1)
	s.Owner.Says(checkoutTask)
	a.waitForHolds(1)
	s.Tmux.StartOpenCode(rig.OpenCode1, s.Project("api")).Submit(ordersTask)
	s.Owner.Presses(s.Telegram.Next("RUN:", "migrate"), "RUN")
	s.Until("the long test", func(now state.Status) bool {
		return slices.ContainsFunc(now.Sessions, func(s state.Session) bool { return strings.Contains(s.Tool, "npm test") })
	})
	s.Tmux.StartOpenCode(rig.OpenCode1, s.Project("docs")).Submit(guideTask)
	a.waitForHolds(2)
	s.Until("the last message", rig.Delivered)

	a.save("wide", dark, a.take(dark, 150, 38, "", "3 passed"))
	a.save("session", dark, a.take(dark, 130, 38, "Enter", "+1 -1"))
	a.save("small", light, a.take(light, 44, 24, "", "git diff"), a.take(light, 60, 24, "Enter", "git diff"))
	if every {
		a.everyLook(screen{"work", "", "git diff"}, screen{"transcript", "Enter", "git diff"}, screen{"diff", "Tab", "@@"})
	}

	s.Model.Release(beforeTheCard)
	card := s.Telegram.Next("RUN:", "rm -rf")
	whole.WaitFor("y run")
	whole.WaitFor("Allow once")
	whole.Until("the whole status line", func(text string) bool {
		line := text[strings.LastIndex(text, "\n"):]
		return strings.Contains(line, "waiting") && strings.Contains(line, "auto work")
	})
	a.save("dashboard", dark, shot{still(whole), 140, 36})
	if every {
		a.everyLook(screen{"card", "", "rm -rf"})
	}

	// The bridge follows the settings too, so the deliveries from here on are in Chinese.
	chinese := look{"dark", "zh"}
	pane := a.open(chinese, 140, 38)
	still(pane)
	s.Run("reject", s.Pending("rm -rf build").ID)
	s.Telegram.WaitEdit(card, "拒绝")
	s.Model.Release(beforeTheDrafts)
	s.Telegram.Next("RUN:", "drafts", "风险")
	s.Until("the last message", rig.Delivered)
	pane.WaitFor("旧译文")
	a.save("dashboard.zh", chinese, shoot(pane, chinese, 140, 38, screen{shows: "npm test"}))
}

// waitForHolds waits until so many sessions have come to where their scripts stop.
func (a album) waitForHolds(n int) {
	rig.Eventually(a, "the model to hold", func() bool { return a.Model.Holding() == n })
}

func (a album) use(l look) {
	a.Write(".config/kirohook/config.toml", fmt.Sprintf("theme = %q\nlang = %q\n", l.theme, l.lang))
	a.Setenv("KIRO_LANG", "")
}

func (a album) open(l look, width, height int) *rig.Pane {
	a.use(l)
	pane := a.Tmux.Start(a.Dir, width, height, a.Binary)
	pane.WaitFor("shop")
	return pane
}

// take opens a dashboard, presses some keys, and photographs it once it shows a text.
func (a album) take(l look, width, height int, keys, shows string) shot {
	pane := a.open(l, width, height)
	defer pane.Kill()
	return shoot(pane, l, width, height, screen{keys: keys, shows: shows})
}

func shoot(pane *rig.Pane, l look, width, height int, s screen) shot {
	for key := range strings.FieldsSeq(s.keys) {
		pane.Press(key)
	}
	reading, help := "Reading…", "? keys"
	if l.lang == "zh" {
		reading, help = "读取中", "? 按键"
	}
	pane.Until(s.shows+" in a whole frame", func(text string) bool {
		rows := strings.Split(text, "\n")
		return len(rows) == height && strings.HasSuffix(rows[height-1], help) && strings.Contains(text, s.shows) && !strings.Contains(text, reading)
	})
	return shot{still(pane), width, height}
}

// still returns a screen that has not changed for a second. One that is read sooner may be half drawn, or lack the latest steps.
func still(pane *rig.Pane) (screen string) {
	var since time.Time
	pane.Until("the screen to rest", func(string) bool {
		if now := pane.Coloured(); now != screen {
			screen, since = now, time.Now()
		}
		return time.Since(since) > time.Second
	})
	return screen
}

// A screen is what some more keys bring up, known by a text on it.
type screen struct{ name, keys, shows string }

// everyLook draws some screens at each size, in each theme and language. They are only to look over, and stay SVG.
func (a album) everyLook(screens ...screen) {
	for _, l := range []look{{"dark", "en"}, {"light", "en"}, {"dark", "zh"}, {"light", "zh"}} {
		pane := a.open(l, 160, 50)
		for _, s := range screens {
			var shots []shot
			for _, size := range [][2]int{{44, 24}, {70, 40}, {160, 50}} {
				pane.Resize(size[0], size[1])
				shots, s.keys = append(shots, shoot(pane, l, size[0], size[1], s)), ""
			}
			a.must(os.WriteFile(filepath.Join(a.folder, s.name+"-"+l.theme+"-"+l.lang+".svg"), []byte(svg(l.theme, shots)), 0o600))
		}
		pane.Kill()
	}
}

func (a album) save(name string, l look, shots ...shot) {
	for _, shot := range shots {
		if strings.Contains(shot.text, filepath.Base(a.Dir)) {
			a.Fatalf("%s would show the temporary HOME:\n%s", name, shot.text)
		}
	}
	convert := exec.Command("rsvg-convert", "--zoom", "1.5")
	convert.Stdin, convert.Stderr = strings.NewReader(svg(l.theme, shots)), os.Stderr
	png, err := convert.Output()
	a.must(err)
	png, err = withPalette(png)
	a.must(err)
	a.must(os.WriteFile(filepath.Join(a.folder, name+".png"), png, 0o600))
}
