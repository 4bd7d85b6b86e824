package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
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
	// filter and onlyBusy choose the sessions that are listed, out of so many in all.
	filter   string
	onlyBusy bool
	total    int
	// opened is the selected session in depth, or nil.
	opened *depth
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
	// Those at work are in the order that they began, or they would swap places at every step.
	order := func(a, b *state.Session) int {
		if a.Busy() && b.Busy() {
			return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.ID, b.ID))
		}
		return rank(a) - rank(b)
	}
	slices.SortStableFunc(roots, order)
	p.nodes, p.hasAgent, p.busy = nil, connected(status.Agents) != nil, 0
	p.gaps = status.Gaps
	p.pauses = status.Pauses
	p.total = len(status.Sessions)
	// A session is listed if it is wanted, or if one of its subagents is.
	var add func(n node, matched bool)
	add = func(n node, matched bool) {
		matched = matched || matches(n.Session, p.filter)
		at := len(p.nodes)
		p.nodes = append(p.nodes, n)
		slices.SortStableFunc(children[n.ID], order)
		for _, child := range children[n.ID] {
			add(node{child, n.root, n.depth + 1}, matched)
		}
		wanted := matched && (!p.onlyBusy || n.Busy()) || p.opened != nil && p.opened.session == n.ID
		if !wanted && len(p.nodes) == at+1 {
			p.nodes = p.nodes[:at]
		}
	}
	for _, root := range roots {
		add(node{root, root, 0}, false)
		if root.Busy() {
			p.busy++
		}
	}
	relist(&p.list, p.nodes, func(n *node) string { return n.ID })
	if p.opened != nil && p.opened.session != p.selected() {
		p.opened = nil
	}
}

// matches reports whether a session's title, folder, model and state hold every word of a filter, or the filter is its id.
func matches(s *state.Session, filter string) bool {
	if filter == "" {
		return true
	}
	about := strings.ToLower(strings.Join([]string{s.Title, folder(s.Directory), s.Model, s.Mode, string(s.State), locale.Name(s.State)}, " "))
	return filter == s.ID || !slices.ContainsFunc(strings.Fields(strings.ToLower(filter)), func(word string) bool { return !strings.Contains(about, word) })
}

func (m *model) filterSessions(string) tea.Cmd {
	text := []rune(m.sessions.filter)
	m.prompt = &prompt{
		label: tr("Filter the sessions"), text: text, at: len(text), care: deliberate,
		changed: func(text string) {
			m.sessions.filter = strings.TrimSpace(text)
			m.sessions.set(m.status)
		},
		submit: func(string) tea.Cmd { return nil },
	}
	return nil
}

func (m *model) hideEnded(string) tea.Cmd {
	m.sessions.onlyBusy = !m.sessions.onlyBusy
	m.sessions.set(m.status)
	return nil
}

func (*sessionsPane) scope() scope { return inSessions }

func (p *sessionsPane) heading() (title, aside line) {
	if len(p.nodes) < p.total {
		title = faint(" " + tr("%d of %d", len(p.nodes), p.total))
	} else if len(p.nodes) > 0 {
		title = faint(fmt.Sprint(" ", len(p.nodes)))
	}
	if p.onlyBusy {
		title = join(title, say(theme.Accent, " "+tr("at work")))
	}
	if p.filter != "" {
		title = join(title, say(theme.Accent, " /"+firstLine(p.filter)))
	}
	if p.busy > 0 {
		aside = faint(tr("%d busy", p.busy))
	}
	return title, aside
}

func (p *sessionsPane) empty() string {
	switch {
	case p.filter != "":
		return tr("Nothing matches. Press esc to clear the filter.")
	case p.total > 0:
		return tr("None is at work. Press h to show the others.")
	case p.hasAgent:
		return tr("None yet. Give OpenCode a task.")
	}
	return tr("No OpenCode yet: start `opencode`. If it runs already, run `kirohook doctor`.")
}

// sessionTitle stands after the session's project. OpenCode gives a session its title only after the first task.
func sessionTitle(s *state.Session) string {
	return firstLine(cmp.Or(strings.TrimSpace(s.Title), tr("new")))
}

func sessionProject(s *state.Session) line {
	project := say(theme.Accent, state.Project(s.Directory))
	if s.Current {
		return join(project, say(theme.Accent, theme.Current))
	}
	return project
}

// since is when a session began to work, or else when it last did.
func since(s *state.Session) time.Time {
	if s.Busy() {
		return s.Started
	}
	return s.Updated
}

func (p *sessionsPane) row(i, width int, c *clock) line {
	s := p.nodes[i]
	project, title := sessionProject(s.Session), plain(sessionTitle(s.Session))
	if s.depth > 0 {
		project, title = nil, join(gap(2*s.depth-2), faint(theme.Child+" "), title)
	} else if width < 30 && s.Title == "" {
		title = join(project, gap(1), title)
	}
	if s.Problem != "" {
		title = join(title, say(theme.Danger, "  "+firstLine(s.Problem)))
	}
	return columns(width,
		cell{text: sessionMark(s.State).line(), width: 10},
		cell{text: project, width: min(width/6, 10), from: 30},
		cell{text: title},
		cell{text: faint(toDoCount(s.ToDos)), width: 5, from: 56, right: true},
		cell{text: faint(dollars(s.Cost)), width: 6, from: 76, right: true},
		cell{text: faint(c.age(since(s.Session))), width: ageWidth(), right: true})
}

// notes are what is amiss with a session. What lasts, as a missing checkpoint does, is said only of the selected one.
func (p *sessionsPane) notes(n node, selected bool, width int) []line {
	lines := slices.Concat(note(theme.Warning, theme.Alert, pauseNote(p.pauses, n.root.ID), width), note(theme.Danger, theme.Alert, n.Problem, width))
	if selected {
		lines = append(lines, note(theme.Warning, theme.Alert, gapNote(p.gaps, n.Directory), width)...)
	}
	return lines
}

// about is all the facts of a session.
func (p *sessionsPane) about(n node, width int, c *clock) []line {
	lines := slices.Concat(prose(theme.Strong, sessionTitle(n.Session), width), p.notes(n, true, width))
	if full := gauge(n.Context, max(min(width-14, 20), 0)); full.width() > 0 {
		lines = append(lines, join(faint(tr("context")).fit(8), full))
	}
	lines = slices.Concat(lines, field(tr("model"), dotted(n.Model, n.Mode), width), field(tr("used"), dotted(tokens(n.Tokens), dollars(n.Cost)), width),
		field(tr("folder"), folder(n.Directory), width), field(tr("turn"), c.date(n.Started), width))
	if n.Current {
		lines = append(lines, field(tr("chat"), tr("Its next task comes here."), width)...)
	}
	return lines
}

// detail is for when there is no session. Otherwise the live boxes take its place.
func (p *sessionsPane) detail(width int, _ *clock) document {
	text := tr("A session at work shows here: its to-dos, its steps, and who allowed each.")
	if p.total == 0 {
		text += "\n\n" + tr("Press t to give OpenCode its first task.")
	}
	return document{title: say(theme.Strong, tr("Session")), lines: prose(theme.Faint, text, width)}
}

// replyLines are the start of the last reply of a session whose work has ended.
func (p *sessionsPane) replyLines(s *state.Session, width int) []line {
	switch {
	case p.reply.of != s.ID || s.Busy():
		return nil
	case p.reply.err != nil:
		return note(theme.Danger, theme.Alert, tr("Can't read the last reply: %s", p.reply.err), width)
	case p.reply.value == "":
		return nil
	}
	lines := slices.DeleteFunc(markdownLines(p.reply.value, width-2), func(l line) bool { return l.width() == 0 })
	for i := range lines {
		lines[i] = join(say(theme.Accent, theme.Bar+" "), lines[i])
	}
	if len(lines) > mostReply {
		lines = append(lines[:mostReply-1], join(say(theme.Accent, theme.Bar+" "), faint(theme.Ellipsis)))
	}
	return lines
}

func (p *sessionsPane) load(m *model) tea.Cmd {
	if d := m.inDepth(); d != nil {
		return d.load(m)
	}
	if len(p.nodes) == 0 || p.nodes[p.at].Busy() {
		return nil
	}
	s := p.nodes[p.at]
	return p.reply.want(s.ID, fmt.Sprint(s.State, s.Started.UnixNano(), s.Tokens), func() (string, error) {
		lines, err := m.client.Transcript(m.ctx, s.ID, 2)
		for _, l := range slices.Backward(lines) {
			if !l.FromUser && strings.TrimSpace(l.Text) != "" {
				const enough = 4096
				return strings.ToValidUTF8(l.Text[:min(len(l.Text), enough)], ""), nil
			}
		}
		return "", err
	})
}
