package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

// A question left open would let a stray Enter confirm it hours later.
const confirmTime = 30 * time.Second

// A confirm is a question that Enter answers.
type confirm struct {
	question string
	// always makes the request show what "always" covers.
	always bool
	until  time.Time
	do     func() tea.Cmd
}

func (m *model) ask(question string, do func() tea.Cmd) {
	m.confirm = &confirm{question: question, until: m.now().Add(confirmTime), do: do}
}

// keepConfirm withdraws the question at any key that neither reads on nor answers it.
func (m *model) keepConfirm(pressed string, now time.Time) {
	if m.confirm == nil {
		return
	}
	switch pressed {
	case "enter", "esc", "up", "down", "j", "k", "pgup", "pgdown", "space", "b", "home", "end":
		m.confirm.until = now.Add(confirmTime)
	default:
		m.confirm = nil
	}
}

func (m *model) confirmed(string) tea.Cmd {
	c := m.confirm
	if m.confirm = nil; c == nil {
		return nil
	}
	return c.do()
}
