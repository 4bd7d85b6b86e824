package ui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// starter is a Client that can make a session, and start OpenCode in a project.
type starter interface {
	Open(ctx context.Context, directory string) (state.Session, error)
	Projects(ctx context.Context) ([]state.Workspace, error)
	OpenProject(ctx context.Context, project string) (state.Workspace, error)
}

// newSession is for the selected session's project. With none, a project must be chosen first.
func (m *model) newSession(pressed string) tea.Cmd {
	s := m.steered()
	if s == nil || s.State == state.Gone {
		return m.listProjects(pressed)
	}
	if client, can := able[starter](m); can {
		m.askFirstTask(client, state.Workspace{Name: state.Project(s.Directory), Directory: s.Directory, Running: true})
	}
	return nil
}

func (m *model) listProjects(string) tea.Cmd {
	client, can := able[starter](m)
	if !can {
		return nil
	}
	u := &menu{scope: inMenu, title: tr("Projects"), empty: tr("No project is known. Run `kirohook up` in one, or name their folders in the setting projects.")}
	return m.loadMenu(u, func() (items []item, err error) {
		projects, err := client.Projects(m.ctx)
		for _, w := range projects {
			aside := folder(w.Directory)
			if w.Running {
				aside = dotted(tr("running"), aside)
			}
			items = append(items, item{id: w.Directory, label: w.Name, aside: aside, current: w.Current, choose: func(m *model) tea.Cmd {
				m.show(m.sessions)
				m.askFirstTask(client, w)
				return nil
			}})
		}
		return items, err
	})
}

// askFirstTask starts nothing until its prompt is submitted. With no text the session stays empty.
func (m *model) askFirstTask(client starter, w state.Workspace) {
	// A task that failed is given back, and its next try goes to the session that this one made.
	var session state.Session
	p := &prompt{label: tr("Task for a new session in %s", w.Name), care: deliberate, sends: true}
	p.submit = func(text string) tea.Cmd {
		if !w.Running {
			m.flash = flash{role: theme.Accent, text: tr("Starting OpenCode in %s…", w.Name)}
		}
		return func() tea.Msg {
			var sent state.Sent
			var err error
			if !w.Running {
				_, err = client.OpenProject(m.ctx, w.Directory)
			}
			if err == nil && session.ID == "" {
				session, err = client.Open(m.ctx, w.Directory)
			}
			if err == nil && text != "" {
				sent, err = m.client.Send(m.ctx, state.Task{Session: session.ID, Text: text})
			}
			return effect(func(m *model) {
				if err == nil && text == "" {
					m.tell(theme.Good, tr("A new session is open in %s.", w.Name))
				} else {
					m.taskSent(p, sent, err)
				}
				m.selectSession(session.ID)
			})
		}
	}
	m.prompt = p
}

// selectSession leaves the cursor alone while the person looks into a session or decides about one.
func (m *model) selectSession(id string) {
	if i := slices.Index(m.sessions.ids, id); i >= 0 && m.sessions.opened == nil && m.confirm == nil && m.guard.due.IsZero() {
		m.sessions.at = i
	}
}
