package ui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// The filter reaches what is older than the newest so many.
const historyLength = 200

// historyPane lists settled requests, newest first. It is read only while it shows.
type historyPane struct {
	list
	filter string
	shown  bool
	found  fetched[[]state.Request]
}

func (*historyPane) scope() scope { return inHistory }

func (p *historyPane) heading() (title, aside line) {
	if p.filter != "" {
		title = say(theme.Accent, " /"+firstLine(p.filter))
	}
	if len(p.ids) == historyLength {
		aside = faint(tr("newest %d", historyLength))
	}
	return title, aside
}

func (p *historyPane) empty() string {
	switch {
	case p.found.err != nil:
		return tr("Can't read the history: %s", p.found.err)
	case p.filter != "":
		return tr("Nothing matches. Press esc to clear the filter.")
	}
	return tr("Answer a request, and it is listed here with who answered, where and when.")
}

func waited(r *state.Request) string {
	if r.Asked.IsZero() {
		return ""
	}
	if r.Answer != nil && !r.Answer.At.IsZero() {
		return duration(r.Answer.At.Sub(r.Asked))
	}
	return duration(r.Settled.Sub(r.Asked))
}

func (p *historyPane) row(i, width int, c *clock) line {
	r, who := &p.found.value[i], ""
	if r.Answer != nil {
		who = answerer(r.Answer)
	}
	return columns(width,
		cell{text: outcomeMark(r).line(), width: 11},
		cell{text: say(theme.Accent, r.Project), width: 9, from: 70},
		cell{text: plain(firstLine(r.Command))},
		cell{text: faint(who), width: min(width/5, 16), from: 50},
		cell{text: faint(waited(r)), width: 5, from: 70, right: true},
		cell{text: faint(c.stamp(r.Settled)), width: 5, from: 30})
}

func (p *historyPane) detail(width int, c *clock) document {
	if len(p.ids) == 0 {
		return document{title: say(theme.Strong, tr("Answer")), lines: prose(theme.Faint, p.empty(), width)}
	}
	r := &p.found.value[p.at]
	d := document{title: join(outcomeMark(r).line(), say(theme.Strong, " "+r.Project)), aside: faint(r.ID), lines: commandLines(r, width)}
	var facts []line
	if a := r.Answer; a != nil {
		var choices []string
		for _, choice := range a.Choices {
			choices = append(choices, strings.Join(choice, ", "))
		}
		by := field(tr("by"), answerer(a), width)
		if a.Place == state.ByRule {
			by = field(tr("rule"), a.Rule, width)
		}
		facts = slices.Concat(by, field(tr("with"), a.Via, width),
			field(tr("said"), a.Message, width), field(tr("chose"), strings.Join(choices, "\n"), width))
	}
	d.section(facts, field(tr("after"), waited(r), width), field(tr("time"), c.date(r.Settled), width),
		field(tr("risk"), dotted(locale.Name(r.Risk), locale.Name(r.Why)), width), field(tr("asked"), locale.Of(r.Uncovered), width),
		field(tr("folder"), folder(r.Directory), width), field(tr("session"), r.Title, width))
	return d
}

func (p *historyPane) load(m *model) tea.Cmd {
	if !m.heard || !p.shown && m.focus != p {
		return nil
	}
	// Out of focus it does not scroll, and under rules it is read again after every step.
	filter, limit := p.filter, historyLength
	if m.focus != p {
		limit = min(limit, m.height)
	}
	read := p.found.want(filter, fmt.Sprint(m.status.Settled, limit), func() ([]state.Request, error) {
		return m.client.History(m.ctx, filter, limit)
	})
	return then(read, func(m *model) {
		relist(&p.list, p.found.value, func(r *state.Request) string { return r.ID })
		if m.focus != p {
			p.at = 0
		}
	})
}

func (m *model) filter(string) tea.Cmd {
	text := []rune(m.history.filter)
	m.prompt = &prompt{
		label: tr("Filter the history"), text: text, at: len(text), care: deliberate,
		changed: func(text string) { m.history.filter = strings.TrimSpace(text) },
		submit:  func(string) tea.Cmd { return nil },
	}
	return nil
}
