package ui

import (
	"cmp"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// rulesPane lists the rules in force. It is read only while it shows.
type rulesPane struct {
	list
	// stale counts the things that may have changed the rules.
	stale int
	found fetched[[]state.Rule]
}

func (*rulesPane) scope() scope { return inRules }

func (p *rulesPane) heading() (title, aside line) {
	if len(p.ids) > 0 {
		title = faint(fmt.Sprint(" ", len(p.ids)))
	}
	return title, faint(tr("deny beats ask, ask beats allow"))
}

func (p *rulesPane) empty() string {
	if p.found.err != nil {
		return tr("Can't read the rules: %s", p.found.err)
	}
	return tr("No rules yet. Press a on a request to make one, or add a [[rule]] to the settings. A switches the level.")
}

// rule is the selected one, or nil.
func (p *rulesPane) rule() *state.Rule {
	if len(p.ids) == 0 {
		return nil
	}
	return &p.found.value[p.at]
}

// uses is empty for a grant, which OpenCode applies without telling anyone.
func uses(r *state.Rule) string {
	if r.Origin == state.FromOpenCode {
		return ""
	}
	return tr("%d uses", r.Uses)
}

func (p *rulesPane) row(i, width int, _ *clock) line {
	r := &p.found.value[i]
	where := say(theme.Accent, state.Project(r.Project))
	if r.Scope == state.ForSession {
		where = say(theme.Accent, tr("one session"))
	} else if r.Project == "" {
		where = faint(tr("everywhere"))
	}
	return columns(width,
		cell{text: actionMark(r.Action).line(), width: 7},
		cell{text: exact(theme.Strong, firstLine(r.Pattern()))},
		cell{text: where, width: 11, from: 44},
		cell{text: faint(locale.Name(r.Origin)), width: 8, from: 70},
		cell{text: faint(uses(r)), width: 9, from: 54, right: true})
}

func (p *rulesPane) detail(width int, c *clock) document {
	r := p.rule()
	if r == nil {
		return document{title: say(theme.Strong, tr("Rule")), lines: prose(theme.Faint, p.empty(), width)}
	}
	d := document{title: actionMark(r.Action).line(), aside: faint(r.ID), lines: commandLines(&state.Request{Command: r.Pattern()}, width)}
	where, ends := cmp.Or(folder(r.Project), tr("all projects")), tr("never")
	if r.Scope == state.ForSession {
		where, ends = dotted(tr("one session"), folder(r.Project)), tr("with its session")
	}
	var from, risk string
	switch r.Origin {
	case state.FromSettings:
		from = tr("the settings, line %d", r.Line)
	case state.FromCard:
		from = dotted(tr("Always"), c.date(r.Made))
	case state.FromOpenCode:
		from = tr("OpenCode's own dialog. OpenCode applies it unseen, whatever the risk.")
	}
	if r.Risk != "" {
		risk = tr("up to %s", locale.Name(r.Risk))
	}
	d.section(field(tr("in"), where, width), field(tr("only in"), folder(r.Directory), width), field(tr("risk"), risk, width),
		field(tr("says"), r.Message, width), field(tr("ends"), ends, width), field(tr("from"), from, width), field(tr("so far"), uses(r), width))
	return d
}

func (p *rulesPane) load(m *model) tea.Cmd {
	keeper, ok := m.client.(ruleKeeper)
	if !ok {
		return nil
	}
	read := p.found.want("", fmt.Sprint(p.stale), func() ([]state.Rule, error) { return keeper.Rules(m.ctx) })
	return then(read, func(*model) { relist(&p.list, p.found.value, func(r *state.Rule) string { return r.ID }) })
}

func (m *model) showRules(string) tea.Cmd {
	if m.keeper() != nil {
		m.rules.stale++
		m.show(m.rules)
	}
	return nil
}

func (m *model) removeRule(string) tea.Cmd {
	switch r, keeper := m.rules.rule(), m.keeper(); {
	case keeper == nil:
	case r == nil:
		m.tell(theme.Faint, tr("There is no rule to remove."))
	case r.Origin == state.FromSettings:
		m.tell(theme.Warning, tr("That rule is line %d of the settings: remove it there.", r.Line))
	default:
		remove := call(func() (string, error) {
			_, err := keeper.RemoveRule(m.ctx, r.ID)
			return tr("Removed."), err
		})
		m.ask(tr("Enter removes the rule %s", firstLine(r.Pattern())), then(remove, func(m *model) { m.rules.stale++ }))
	}
	return nil
}
