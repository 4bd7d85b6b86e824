package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

// A question left open would let a stray Enter confirm it hours later.
const confirmTime = 30 * time.Second

// A confirm is a question that Enter answers.
type confirm struct {
	question string
	// always heads the list of what "always" covers, which the request shows if it is set.
	always string
	// scoped takes the place of do when the person chooses where a rule holds.
	scoped func(state.Scope) tea.Cmd
	until  time.Time
	do     tea.Cmd
}

// renew goes by the wall clock, because the monotonic one stops while a laptop sleeps.
func (c *confirm) renew(now time.Time) { c.until = now.Round(0).Add(confirmTime) }

func (m *model) ask(question string, do tea.Cmd) {
	m.confirm = &confirm{question: question, do: do}
	m.confirm.renew(m.now())
}

// keepConfirm withdraws the question at any key that neither reads on nor answers it.
func (m *model) keepConfirm(pressed binding, now time.Time) {
	if m.confirm != nil && (pressed.scrolls || pressed.scope == inConfirm) {
		m.confirm.renew(now)
	} else {
		m.confirm = nil
	}
}

func (m *model) confirmed(string) tea.Cmd {
	c := m.confirm
	if c == nil {
		return nil
	}
	m.confirm = nil
	return c.do
}
