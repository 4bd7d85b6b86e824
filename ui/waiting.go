package ui

import (
	"fmt"
	"reflect"
	"strings"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// waitingPane lists the open requests of every session, oldest first.
type waitingPane struct {
	list
	requests              []state.Request
	high                  int
	hasAgent, hasSessions bool
	// automatic says that a level is on somewhere, and unasked names the OpenCodes that approve everything.
	automatic bool
	unasked   []string
	// form is the question being answered, and always is as in confirm.
	form   *form
	always string
	// wrapped is kept because a command or a diff can be a megabyte.
	wrapped struct {
		request state.Request
		width   int
		always  string
		document
	}
}

func (p *waitingPane) set(status state.Status) {
	p.requests, p.high = status.Pending, 0
	for i := range p.requests {
		if highRisk(&p.requests[i]) {
			p.high++
		}
	}
	p.hasAgent, p.hasSessions = connected(status.Agents) != nil, len(status.Sessions) > 0
	p.automatic, p.unasked = anyLevelOn(status.Auto), nil
	for _, agent := range status.Agents {
		if agent.Connected && agent.ApprovesAll {
			p.unasked = append(p.unasked, agentName(agent))
		}
	}
	relist(&p.list, p.requests, func(r *state.Request) string { return r.ID })
}

func agentName(agent state.Agent) string {
	if agent.Directory == "" {
		return "OpenCode"
	}
	return tr("OpenCode in %s", state.Project(agent.Directory))
}

// request is the selected one, or nil.
func (p *waitingPane) request() *state.Request {
	if len(p.requests) == 0 {
		return nil
	}
	return &p.requests[p.at]
}

func (*waitingPane) scope() scope        { return inWaiting }
func (*waitingPane) load(*model) tea.Cmd { return nil }

func (p *waitingPane) heading() (title, aside line) {
	if len(p.requests) > 0 {
		title = say(theme.Warning, fmt.Sprint(" ", len(p.requests)))
	}
	if p.high > 0 {
		title = join(title, say(theme.Danger, " · "+tr("%d high", p.high)))
	}
	return title, nil
}

func (p *waitingPane) empty() string {
	switch {
	case !p.hasAgent:
		return tr("Nothing is waiting. Start `opencode` in a project, and KiroHook shows its requests here.")
	case len(p.unasked) > 0:
		return theme.Alert + " " + tr("%s approves everything by itself. No request of it waits here, and no rule stops it.", strings.Join(p.unasked, tr(" and ")))
	case p.hasSessions:
		return theme.Done + " " + tr("Nothing is waiting.")
	case p.automatic:
		return theme.Done + " " + tr("Nothing is waiting. Routine steps go ahead by rule, and anything else rings and shows here.")
	}
	return theme.Done + " " + tr("Nothing is waiting. When an agent asks, the bell rings and it shows here.")
}

func (p *waitingPane) row(i, width int, c *clock) line {
	r := &p.requests[i]
	level, _ := riskLook(r)
	if r.Answer != nil {
		level = mark{theme.Faint, theme.Again, tr("stored")}
	}
	return columns(width,
		cell{text: level.line(), width: 8},
		cell{text: say(theme.Accent, r.Project), width: min(width/6, 10), from: 30},
		cell{text: say(theme.Strong, firstLine(r.Command))},
		cell{text: faint(locale.Name(r.Why)), width: width/3 - 1, from: 80},
		cell{text: faint(c.age(r.Asked)), width: ageWidth(), right: true})
}

func (p *waitingPane) detail(width int, c *clock) document {
	r, kept := p.request(), &p.wrapped
	if r == nil {
		kept.request, kept.document = state.Request{}, document{}
		return document{title: say(theme.Strong, tr("Request")), lines: prose(theme.Faint,
			tr("A request shows here whole, with its risk, its folder and the agent's reason.\n\nPress tab for the sessions, the deliveries and the history, or ? for the keys."), width)}
	}
	if kept.width != width || kept.always != p.always || !reflect.DeepEqual(&kept.request, r) {
		kept.request, kept.width, kept.always, kept.document = *r, width, p.always, requestDocument(r, p.always, width)
	}
	d := kept.document
	if p.form != nil {
		d.lines, d.focus = p.form.lines(width)
		d.scrollKey = "pgdown"
	}
	d.aside = faint(dotted(r.ID, c.age(r.Asked)))
	return d
}
