package ui

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// chooser is a Client that can set the model and the agent of a session's next task.
type chooser interface {
	Choices(ctx context.Context, directory string) (state.Choices, error)
	Choose(ctx context.Context, session, model, mode string) (state.Session, error)
}

// listChoices lists the models of the selected session's OpenCode, or its agents.
func listChoices(agents bool) action {
	return func(m *model, _ string) tea.Cmd {
		s := m.steered()
		if s == nil {
			m.tell(theme.Faint, tr("Select a session first."))
			return nil
		}
		client, can := able[chooser](m)
		if !can {
			return nil
		}
		project := state.Project(s.Directory)
		u := &menu{scope: inMenu, title: tr("Model for %s", project), empty: tr("OpenCode offers none.")}
		if agents {
			u.title = tr("Agent for %s", project)
		}
		return m.loadMenu(u, func() ([]item, error) { return choiceItems(m.ctx, client, *s, agents) })
	}
}

func choiceItems(ctx context.Context, client chooser, s state.Session, agents bool) (items []item, err error) {
	choices, err := client.Choices(ctx, s.Directory)
	if err != nil {
		return nil, err
	}
	// Choosing nothing tells what the next task would get, which the status does not.
	if s, err = client.Choose(ctx, s.ID, "", ""); err != nil {
		return nil, err
	}
	offered, current := choices.Models, s.Model
	if agents {
		offered, current = choices.Modes, s.Mode
	}
	for _, choice := range offered {
		it, modelID, mode := item{id: choice.ID, label: cmp.Or(choice.Name, choice.ID), current: choice.ID == current}, choice.ID, ""
		if agents {
			modelID, mode = "", choice.ID
		}
		if it.label != choice.ID {
			it.aside = choice.ID
		}
		it.choose = func(m *model) tea.Cmd {
			m.sheet = noSheet
			return call(func() (string, error) {
				_, err := client.Choose(ctx, s.ID, modelID, mode)
				return tr("%s takes over with the next task.", it.label), err
			})
		}
		items = append(items, it)
	}
	return items, nil
}
