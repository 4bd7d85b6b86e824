package ui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// A form answers a request's questions one after another.
type form struct {
	request state.Request
	index   int
	// cursor starts on no option, so that Enter alone answers nothing.
	cursor  int
	picked  []int
	choices [][]string
}

func (f *form) question() state.Question { return f.request.Questions[f.index] }

func (f *form) takesText() bool { return f.question().Custom || len(f.question().Options) == 0 }

// step tells one question's page from another's, and from none.
func (f *form) step() int {
	if f == nil {
		return -1
	}
	return f.index
}

func (f *form) move(step int) {
	if n := len(f.question().Options); n > 0 {
		f.cursor = max(min(f.cursor+step, n-1), 0)
		if !f.question().Several {
			f.picked = []int{f.cursor}
		}
	}
}

func (f *form) pick(option int) {
	if option < 0 || option >= len(f.question().Options) {
		return
	}
	f.cursor = option
	if i := slices.Index(f.picked, option); !f.question().Several {
		f.picked = []int{option}
	} else if i >= 0 {
		f.picked = slices.Delete(f.picked, i, i+1)
	} else {
		f.picked = append(f.picked, option)
	}
}

func (f *form) labels() (labels []string) {
	for _, i := range slices.Sorted(slices.Values(f.picked)) {
		labels = append(labels, f.question().Options[i].Label)
	}
	return labels
}

// lines also returns the range of the option under the cursor.
func (f *form) lines(width int) (lines []line, focus [2]int) {
	q := f.question()
	var place, several string
	if n := len(f.request.Questions); n > 1 {
		place = tr("%d of %d", f.index+1, n)
	}
	if q.Several {
		several = tr("pick any")
	}
	lines = append(prose(theme.Faint, dotted(place, q.Header, several), width), prose(theme.Strong, q.Text, width)...)
	for i, option := range q.Options {
		tick, role := theme.Resting, theme.Text
		if slices.Contains(f.picked, i) {
			tick, role = theme.Active, theme.Accent
		}
		lead := join(faint(fmt.Sprint(i+1, " ")), say(role, tick+" "))
		rows := hang(lead, say(role, option.Label), width)
		rows = append(rows, labelled(gap(lead.width()), theme.Faint, option.Description, width)...)
		if i == f.cursor {
			focus, rows[0] = [2]int{len(lines), len(lines) + len(rows)}, rows[0].fit(width).highlighted()
		}
		lines = append(lines, rows...)
	}
	if f.takesText() {
		lines = append(lines, faint("t   "+tr("Type your own")))
	}
	return lines, focus
}

// picksOption reports whether a key is the number of an option that shows before the form is begun.
func (m *model) picksOption(name string) bool {
	r := m.onScreen()
	if r == nil || r.Answer != nil || m.waiting.form != nil || m.confirm != nil || len(r.Questions) == 0 {
		return false
	}
	return len(name) == 1 && '1' <= name[0] && name[0] <= '9' && int(name[0]-'0') <= len(r.Questions[0].Options)
}

func (m *model) startWithOption(digit string) tea.Cmd {
	if r := m.answerable(true); r != nil {
		m.waiting.form = &form{request: *r, cursor: -1}
		return m.pickByNumber(digit)
	}
	return nil
}

func (m *model) pickByNumber(digit string) tea.Cmd {
	m.waiting.form.pick(int(digit[0] - '1'))
	return nil
}

func (m *model) pickUnderCursor(string) tea.Cmd {
	m.waiting.form.pick(m.waiting.form.cursor)
	return nil
}

func (m *model) typeAnswer(string) tea.Cmd {
	f := m.waiting.form
	if !f.takesText() {
		m.tell(theme.Warning, tr("This question takes only its options."))
		return nil
	}
	m.prompt = &prompt{label: tr("Your answer"), care: alone, submit: func(text string) tea.Cmd {
		switch {
		case text == "":
			return nil
		case f.question().Several:
			return m.advance(f, append(f.labels(), text))
		}
		return m.advance(f, []string{text})
	}}
	return nil
}

func (m *model) giveAnswer(string) tea.Cmd {
	f := m.waiting.form
	if f == nil || len(f.picked) == 0 {
		m.tell(theme.Warning, tr("Pick an option first."))
		return nil
	}
	return m.advance(f, f.labels())
}

func (m *model) advance(f *form, choice []string) tea.Cmd {
	f.choices = append(f.choices, choice)
	if f.index+1 < len(f.request.Questions) {
		f.index, f.cursor, f.picked = f.index+1, -1, nil
		return nil
	}
	m.waiting.form = nil
	return m.answer(f.request.ID, state.Answer{Decision: state.Once, Choices: f.choices})
}
