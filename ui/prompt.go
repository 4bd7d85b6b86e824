package ui

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"kirohook/theme"
)

// A prompt edits one line. Bubbles' text input is not used because its
// clipboard package searches PATH at every start of every subcommand.
type prompt struct {
	label string
	text  []rune
	at    int
	// care is that of the Enter that submits it.
	care   care
	submit func(text string) tea.Cmd
	// sends says that submitting it sets something going, and begun that it has had a key.
	sends, begun bool
	// changed, if set, follows each edit, and gets "" if the prompt is cancelled.
	changed func(text string)
}

func (m *model) pressInPrompt(msg tea.KeyPressMsg, now time.Time) tea.Cmd {
	p := m.prompt
	if !p.begun && (msg.Text != "" || msg.String() == "enter") && !m.guard.paused(now) && p.sends {
		p.care = alone // The key that opened it may have been the first letter of a word.
	}
	p.begun = true
	if msg.String() != "enter" || m.tooSmall() {
		m.judge(now, free)
		if msg.String() == "esc" {
			m.prompt, p.text, p.at = nil, nil, 0
		}
		p.edit(msg)
		return nil
	}
	submit := func() tea.Cmd {
		m.prompt = nil
		return p.submit(strings.TrimSpace(string(p.text)))
	}
	switch m.judge(now, p.care) {
	case counted:
		return submit()
	case held:
		m.held = submit
	case ignored:
		m.tell(theme.Warning, tr("Pause, then press enter again to send it."))
	}
	return nil
}

func (p *prompt) edit(msg tea.KeyPressMsg) {
	from, to := p.at, p.at
	before, after := p.neighbours()
	switch msg.String() {
	case "left", "ctrl+b":
		p.at = before
	case "right", "ctrl+f":
		p.at = after
	case "home", "ctrl+a":
		p.at = 0
	case "end", "ctrl+e":
		p.at = len(p.text)
	case "backspace", "ctrl+h":
		from = before
	case "delete", "ctrl+d":
		to = after
	case "ctrl+u":
		from = 0
	case "ctrl+k":
		to = len(p.text)
	case "ctrl+w", "alt+backspace":
		words := strings.TrimRightFunc(string(p.text[:from]), unicode.IsSpace)
		from = len([]rune(strings.TrimRightFunc(words, func(r rune) bool { return !unicode.IsSpace(r) })))
	}
	if from < to {
		p.text, p.at = slices.Delete(p.text, from, to), from
	}
	p.insert(msg.Text)
}

// neighbours are the nearest places on either side of the cursor that split no
// character, such as a flag, a family of emoji or a letter with its accent.
func (p *prompt) neighbours() (before, after int) {
	for rest := string(p.text); rest != "" && after <= p.at; {
		if after < p.at {
			before = after
		}
		character, _ := ansi.FirstGraphemeCluster(rest, ansi.WcWidth)
		rest, after = rest[len(character):], after+utf8.RuneCountInString(character)
	}
	return before, after
}

// insert keeps a paste's lines, which terminals end with CR.
func (p *prompt) insert(text string) {
	runes := []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
	p.text, p.at = slices.Insert(p.text, p.at, runes...), p.at+len(runes)
	if p.changed != nil {
		p.changed(string(p.text))
	}
}

// view is the part of the text around the cursor, and the cursor's column.
func (p *prompt) view(width int) (line, int) {
	start := max(p.at-width, 0)
	before := func() line { return join(say(theme.Accent, "> "), plain(string(p.text[start:p.at]))) }
	for before().width() >= width && start < p.at {
		start++
	}
	after := plain(string(p.text[p.at:min(p.at+width, len(p.text))]))
	return join(before(), after).fit(width), before().width()
}
