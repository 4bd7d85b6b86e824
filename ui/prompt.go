package ui

import (
	"slices"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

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
	// changed, if set, follows each edit, and gets "" if the prompt is cancelled.
	changed func(text string)
}

func (m *model) pressInPrompt(msg tea.KeyPressMsg, now time.Time) tea.Cmd {
	p := m.prompt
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
	switch msg.String() {
	case "left", "ctrl+b":
		p.at = max(p.at-1, 0)
	case "right", "ctrl+f":
		p.at = min(p.at+1, len(p.text))
	case "home", "ctrl+a":
		p.at = 0
	case "end", "ctrl+e":
		p.at = len(p.text)
	case "backspace", "ctrl+h":
		from = max(from-1, 0)
	case "delete", "ctrl+d":
		to = min(to+1, len(p.text))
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
