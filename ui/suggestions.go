package ui

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// suggester is a Client that can find rules in the history, and add one.
type suggester interface {
	Suggestions(ctx context.Context) ([]state.Suggestion, error)
	Adopt(ctx context.Context, id string) (state.Rule, error)
}

func (m *model) listSuggestions(string) tea.Cmd {
	client, can := able[suggester](m)
	if !can {
		return nil
	}
	u := &menu{
		scope: inSuggestions, title: inSuggestions.title(),
		empty: tr("None yet. A rule is suggested once it would have saved three presses."),
		note:  tr("None would have covered a high risk, or anything that you rejected."),
	}
	return m.loadMenu(u, func() (items []item, err error) {
		suggestions, err := client.Suggestions(m.ctx)
		for _, s := range suggestions {
			items = append(items, item{
				id:     s.Rule.ID,
				row:    func(width int, _ *clock) line { return suggestionRow(s, width) },
				more:   func(width int) ([]line, int) { return suggestionDetail(s, width) },
				choose: func(m *model) tea.Cmd { return m.adopt(client, s.Rule) },
			})
		}
		return items, err
	})
}

func suggestionRow(s state.Suggestion, width int) line {
	saved := say(theme.Good, tr("saves %d", s.Presses))
	return columns(width,
		cell{text: exact(theme.Strong, firstLine(s.Rule.Pattern()))},
		cell{text: say(theme.Accent, state.Project(s.Rule.Project)), width: 10, from: 50},
		cell{text: saved, width: 9, right: true})
}

// suggestionDetail has the whole rule and where it holds as its vital lines.
func suggestionDetail(s state.Suggestion, width int) (lines []line, vital int) {
	lines = slices.Concat(commandLines(&state.Request{Command: s.Rule.Pattern()}, width),
		prose(theme.Faint, tr("In %s, %s risk at most, it would have covered:", folder(s.Rule.Project), locale.Name(s.Rule.Risk)), width))
	vital = len(lines)
	for _, covered := range s.Commands {
		lines = append(lines, join(faint(fmt.Sprintf("%3d× ", covered.Times)), exact(theme.Text, firstLine(covered.Command))).fit(width))
	}
	if s.More > 0 {
		lines = append(lines, faint(tr("… and %d more", s.More)))
	}
	return append(lines, nil), vital
}

// adopt adds the rule, and closes the list, so that one more press adds nothing.
func (m *model) adopt(client suggester, rule state.Rule) tea.Cmd {
	add := then(call(func() (string, error) {
		_, err := client.Adopt(m.ctx, rule.ID)
		return tr("Added: %s", firstLine(rule.Pattern())), err
	}), func(m *model) { m.rules.stale++ })
	if !m.reader.showsFocus() {
		m.ask(tr("Not all of the rule shows. Enter adds it anyway."), add)
		return nil
	}
	m.sheet = noSheet
	return add
}
