package ui

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"kirohook/theme"
)

// scopes are where a key is looked up, in order. A pane too small to show
// what a key would act on takes only those that work everywhere.
func (m *model) scopes() []scope {
	if m.tooSmall() {
		return []scope{everywhere}
	}
	if m.sheet == levelSheet {
		return []scope{inLevel}
	}
	var scopes []scope
	if m.confirm != nil {
		scopes = append(scopes, inConfirm)
	}
	if u := m.inMenu(); u != nil {
		scopes = append(scopes, u.scope)
	}
	if m.sheet == noSheet {
		if m.waiting.form != nil {
			scopes = append(scopes, inQuestion)
		}
		if m.inDepth() != nil {
			scopes = append(scopes, inDepth)
		}
		scopes = append(scopes, m.focus.scope())
	}
	return append(scopes, everywhere)
}

func (m *model) find(name string, scopes ...scope) (binding, bool) {
	for _, in := range scopes {
		for _, b := range m.keys {
			if b.scope == in && slices.Contains(b.Keys(), name) {
				return b, true
			}
		}
	}
	return binding{}, false
}

// press sends a key through the guard to its binding.
func (m *model) press(msg tea.KeyPressMsg, now time.Time) tea.Cmd {
	name := keyName(msg)
	m.flash = flash{}
	if name == "ctrl+c" {
		return tea.Quit
	}
	if m.prompt != nil {
		return m.pressInPrompt(msg, now)
	}
	b, known := m.find(name, m.scopes()...)
	if _, answers := m.find(name, inWaiting); !known && answers && m.sheet != levelSheet {
		b, known = binding{care: deliberate, do: (*model).showWaiting}, true
	}
	picks := m.picksOption(name)
	if picks {
		b, known = binding{care: deliberate, do: (*model).startWithOption}, true
	}
	typing := !m.guard.paused(now)
	switch {
	case !known:
		b.care = stray
	case m.guard.stirred(now) && (picks || b.scope == inSessions && b.care == final):
		b.care = stray // The screen may have changed under it, and it means something else on the other one.
	case msg.Text == "" && name != "enter":
		b.care = free
	}
	m.keepConfirm(b, now)
	m.keepLevels(b, now)
	judge := m.judge
	if known && isMove(name) {
		judge = m.judgeMove
	}
	switch judge(now, b.care) {
	case counted:
		return b.do(m, name)
	case held:
		m.held = func() tea.Cmd { return b.do(m, name) }
	case ignored:
		m.confirm = nil
		m.tellIgnored(name, known, typing)
	}
	return nil
}

// judge and judgeMove are the only ways to the guard, so that no held key is lost without a hint.
func (m *model) judge(now time.Time, c care) ruling {
	m.tellLostKey()
	return m.guard.press(now, c)
}

func (m *model) judgeMove(now time.Time, c care) ruling {
	m.tellLostKey()
	return m.guard.move(now, c)
}

func isMove(name string) bool {
	return slices.Contains([]string{"j", "k", "up", "down", "left", "right"}, name)
}

func (m *model) tellLostKey() {
	if !m.guard.due.IsZero() {
		m.tell(theme.Warning, tr("Ignored the key before: it must stand alone."))
	}
}

// tellIgnored says what a key would have needed. Of one that means nothing anywhere it says nothing.
func (m *model) tellIgnored(name string, known, typing bool) {
	var elsewhere []string
	for _, b := range m.keys {
		if slices.Contains(b.Keys(), name) && !slices.Contains(elsewhere, b.scope.title()) {
			elsewhere = append(elsewhere, b.scope.title())
		}
	}
	switch r, _ := utf8.DecodeRuneInString(name); {
	case r >= utf8.RuneSelf:
		m.tell(theme.Warning, tr("Ignored. Switch the input method to English for the keys."))
	case known:
		m.tell(theme.Warning, tr("Ignored. Pause, then press one key alone."))
	case typing:
		m.tell(theme.Warning, tr("Ignored: this looks like typing for another pane."))
	case len(elsewhere) > 0:
		m.tell(theme.Faint, tr("%s works only in: %s.", name, strings.Join(elsewhere, tr(", "))))
	}
}

func (m *model) paste(text string, now time.Time) {
	if m.prompt != nil {
		m.judge(now, free)
		m.prompt.insert(text)
		return
	}
	m.judge(now, stray)
	m.keepLevels(binding{}, now)
	m.confirm = nil
	m.tell(theme.Warning, tr("Ignored: a paste answers nothing."))
}
