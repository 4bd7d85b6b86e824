package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// sessionsPane lists the sessions, the busy ones first, with subagents under their parent.
type sessionsPane struct {
	list
	nodes    []node
	hasAgent bool
	busy     int
	pauses   []state.Pause
	reply    fetched[string]
	gaps     []state.Gap
}

type node struct {
	*state.Session
	root  *state.Session
	depth int
}

func (p *sessionsPane) set(status state.Status) {
	known, children := map[string]bool{}, map[string][]*state.Session{}
	for i := range status.Sessions {
		known[status.Sessions[i].ID] = true
	}
	var roots []*state.Session
	for i := range status.Sessions {
		if s := &status.Sessions[i]; s.Parent != "" && known[s.Parent] {
			children[s.Parent] = append(children[s.Parent], s)
		} else {
			roots = append(roots, s)
		}
	}
	rank := func(s *state.Session) int {
		switch {
		case s.Busy():
			return 0
		case s.State == state.Gone:
			return 2
		}
		return 1
	}
	slices.SortStableFunc(roots, func(a, b *state.Session) int { return rank(a) - rank(b) })
	p.nodes, p.hasAgent, p.busy = nil, connected(status.Agents) != nil, 0
	p.gaps = status.Gaps
	p.pauses = status.Pauses
	var add func(n node)
	add = func(n node) {
		p.nodes = append(p.nodes, n)
		for _, child := range children[n.ID] {
			add(node{child, n.root, n.depth + 1})
		}
	}
	for _, root := range roots {
		add(node{root, root, 0})
		if root.Busy() {
			p.busy++
		}
	}
	relist(&p.list, p.nodes, func(n *node) string { return n.ID })
}

func (*sessionsPane) scope() scope { return inSessions }

func (p *sessionsPane) heading() (title, aside line) {
	if len(p.nodes) > 0 {
		title = faint(fmt.Sprint(" ", len(p.nodes)))
	}
	if p.busy > 0 {
		aside = faint(tr("%d busy", p.busy))
	}
	return title, aside
}

func (p *sessionsPane) empty() string {
	if p.hasAgent {
		return tr("None yet. Give OpenCode a task.")
	}
	return tr("No OpenCode yet: start `opencode`. If it runs already, run `kirohook doctor`.")
}

func (p *sessionsPane) row(i, width int, c *clock) line {
	s := p.nodes[i]
	project, title := say(theme.Accent, state.Project(s.Directory)), plain(firstLine(cmp.Or(s.Title, s.ID)))
	if s.depth > 0 {
		project, title = nil, join(gap(2*s.depth-2), faint(theme.Child+" "), title)
	} else if s.Current {
		project = join(project, say(theme.Accent, theme.Current))
	}
	if s.Problem != "" {
		title = join(title, say(theme.Danger, "  "+firstLine(s.Problem)))
	} else if s.Tool != "" {
		title = join(title, faint("  "+firstLine(s.Tool)))
	}
	since := s.Updated
	if s.Busy() {
		since = s.Started
	}
	return columns(width,
		cell{text: sessionMark(s.State).line(), width: 10},
		cell{text: project, width: min(width/6, 10), from: 30},
		cell{text: title},
		cell{text: faint(s.Model[strings.LastIndex(s.Model, "/")+1:]), width: 12, from: 90},
		cell{text: faint(tokens(s.Tokens)), width: 8, from: 70, right: true},
		cell{text: faint(dollars(s.Cost)), width: 6, from: 70, right: true},
		cell{text: faint(c.age(since)), width: ageWidth(), right: true})
}

func (p *sessionsPane) detail(width int, c *clock) document {
	if len(p.nodes) == 0 {
		return document{title: say(theme.Strong, tr("Session")), lines: prose(theme.Faint, tr("Press t to give OpenCode its first task."), width)}
	}
	s := p.nodes[p.at]
	d := document{title: say(theme.Strong, firstLine(cmp.Or(s.Title, s.ID))), aside: sessionMark(s.State).line()}
	d.add(note(theme.Warning, theme.Alert, pauseNote(p.pauses, s.root.ID), width))
	d.add(note(theme.Danger, theme.Alert, s.Problem, width), field(tr("folder"), folder(s.Directory), width),
		field(tr("tool"), firstLine(s.Tool), width), field(tr("model"), dotted(s.Model, s.Mode), width),
		field(tr("used"), dotted(tokens(s.Tokens), dollars(s.Cost)), width), field(tr("turn"), c.date(s.Started), width))
	d.add(note(theme.Warning, theme.Alert, gapNote(p.gaps, s.Directory), width))
	if s.Current {
		d.add(field(tr("chat"), tr("Its next task comes here."), width))
	}
	switch {
	case p.reply.of != s.ID:
	case p.reply.err != nil:
		d.section(note(theme.Danger, theme.Alert, tr("Can't read the last reply: %s", p.reply.err), width))
	case p.reply.value != "":
		d.section(prose(theme.Accent, tr("Last reply"), width), prose(theme.Text, p.reply.value, width))
	}
	return d
}

func (p *sessionsPane) load(m *model) tea.Cmd {
	if len(p.nodes) == 0 {
		return nil
	}
	s := p.nodes[p.at]
	return p.reply.want(s.ID, fmt.Sprint(s.State, s.Started.UnixNano(), s.Tokens), func() (string, error) {
		lines, err := m.client.Transcript(m.ctx, s.ID, 10)
		for _, l := range slices.Backward(lines) {
			if !l.FromUser && strings.TrimSpace(l.Text) != "" {
				return l.Text, nil
			}
		}
		return "", err
	})
}
