package ui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// queuer is a Client that can change the tasks that wait.
type queuer interface {
	CancelTask(ctx context.Context, id string) (state.QueuedTask, error)
	FrontTask(ctx context.Context, id string) (state.QueuedTask, error)
	ResumeQueue(ctx context.Context, session string) ([]state.QueuedTask, error)
}

func (m *model) listQueue(string) tea.Cmd {
	u := &menu{scope: inQueue, title: inQueue.title(), empty: tr("No task waits. One that is sent to a busy session waits here for its turn.")}
	u.source = func() (items []item) {
		for _, task := range m.status.Queue {
			items = append(items, item{
				id:   task.ID,
				row:  func(width int, c *clock) line { return queueRow(task, width, c) },
				more: func(width int) ([]line, int) { return m.queueDetail(task, width), 0 },
			})
		}
		return items
	}
	m.openMenu(u)
	return nil
}

func queueRow(task state.QueuedTask, width int, c *clock) line {
	k := mark{theme.Accent, theme.Resting, tr("in line")}
	switch task.State {
	case state.Timed:
		k.word = c.stamp(task.At)
	case state.SetAside:
		k = mark{theme.Warning, theme.Alert, tr("paused")}
	case state.OverBudget:
		k = mark{theme.Warning, theme.Alert, tr("budget")}
	}
	return columns(width,
		cell{text: k.line(), width: 9},
		cell{text: say(theme.Accent, state.Project(task.Directory)), width: min(width/6, 10), from: 30},
		cell{text: plain(firstLine(task.Text))})
}

func (m *model) queueDetail(task state.QueuedTask, width int) []line {
	var session, starts string
	if i := slices.IndexFunc(m.status.Sessions, func(s state.Session) bool { return s.ID == task.Session }); i >= 0 {
		session = m.status.Sessions[i].Title
	}
	if task.State == state.Timed {
		starts = (&clock{now: m.now()}).date(task.At)
	}
	if firstLine(task.Text) == task.Text && plain(task.Text).width() < width-20 {
		task.Text = "" // Its row has all of it.
	}
	return slices.Concat(prose(theme.Faint, task.Text, width), field(tr("session"), session, width), field(tr("time"), starts, width))
}

// queued is the selected task of the open queue, or nil.
func (m *model) queued() *state.QueuedTask {
	u := m.inMenu()
	if i := slices.IndexFunc(m.status.Queue, func(task state.QueuedTask) bool { return u != nil && task.ID == u.selected() }); i >= 0 {
		return &m.status.Queue[i]
	}
	return nil
}

// withTask makes an action of something that is done to the selected task.
func withTask(do func(*model, queuer, state.QueuedTask) tea.Cmd) action {
	return func(m *model, _ string) tea.Cmd {
		if task := m.queued(); task == nil {
			m.tell(theme.Faint, tr("No task waits."))
		} else if client, can := able[queuer](m); can {
			return do(m, client, *task)
		}
		return nil
	}
}

func cancelTask(m *model, client queuer, task state.QueuedTask) tea.Cmd {
	m.ask(tr("Enter cancels the task: %s", firstLine(task.Text)), call(func() (string, error) {
		_, err := client.CancelTask(m.ctx, task.ID)
		return tr("Cancelled."), err
	}))
	return nil
}

func frontTask(m *model, client queuer, task state.QueuedTask) tea.Cmd {
	return call(func() (string, error) {
		_, err := client.FrontTask(m.ctx, task.ID)
		return tr("It is its session's next task."), err
	})
}

func resumeQueue(m *model, client queuer, task state.QueuedTask) tea.Cmd {
	if task.State == state.OverBudget {
		return m.goOn("")
	} else if task.State != state.SetAside {
		m.tell(theme.Faint, tr("That task is not paused."))
		return nil
	}
	return call(func() (string, error) {
		resumed, err := client.ResumeQueue(m.ctx, task.Session)
		return tr("%d tasks go on.", len(resumed)), err
	})
}
