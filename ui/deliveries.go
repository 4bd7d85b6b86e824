package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

const sparkLength = 12

// deliveriesPane lists the messages in and out, newest first.
type deliveriesPane struct {
	list
	all []state.Delivery
	// latencies are those of the last messages sent, oldest first.
	latencies []time.Duration
	unsent    int
	routed    bool
	whole     fetched[state.Delivery]
}

func (p *deliveriesPane) set(status state.Status) {
	p.all, p.latencies, p.unsent = slices.Concat(status.Deliveries, status.Received), nil, 0
	slices.SortStableFunc(p.all, func(a, b state.Delivery) int { return b.Created.Compare(a.Created) })
	for _, d := range status.Deliveries {
		if unsent(&d) {
			p.unsent++
		} else if d.State == state.DeliveryDone && d.Latency > 0 && len(p.latencies) < sparkLength {
			p.latencies = append(p.latencies, d.Latency)
		}
	}
	slices.Reverse(p.latencies)
	p.routed = slices.ContainsFunc(status.Links, func(l state.Link) bool {
		return l.Name == "telegram" || l.Name == "openclaw" || l.Name == "webhook"
	})
	relist(&p.list, p.all, func(d *state.Delivery) string { return fmt.Sprint(d.ID, d.In) })
}

func unsent(d *state.Delivery) bool {
	return d.State == state.DeliveryQueued || d.State == state.DeliveryRetrying
}

func (*deliveriesPane) scope() scope { return inDeliveries }

func (p *deliveriesPane) heading() (title, aside line) {
	if p.unsent > 0 {
		return say(theme.Warning, " "+tr("%d unsent", p.unsent)), nil
	}
	if n := len(p.latencies); n > 0 {
		aside = join(say(theme.Accent, sparkline(p.latencies)), faint(" "+duration(p.latencies[n-1])))
	}
	return nil, aside
}

func (p *deliveriesPane) empty() string {
	if p.routed {
		return tr("None yet. Write a task in the chat.")
	}
	return tr("No chat: run `kirohook setup`.")
}

func (p *deliveriesPane) row(i, width int, c *clock) line {
	d := &p.all[i]
	// A message's opening emoji says no more than its kind does.
	start := strings.TrimLeftFunc(firstLine(d.Text), func(r rune) bool { return !d.In && (r == ' ' || unicode.In(r, unicode.So, unicode.Mn)) })
	arrow, text, timing, tries := theme.Out, plain(start), faint(duration(d.Latency)), ""
	if d.In {
		arrow = theme.In
	}
	if d.Error != "" && d.State != state.DeliveryDone {
		text = join(say(deliveryMark(d).role, firstLine(locale.DeliveryError(*d))), faint("  "+start))
	}
	if unsent(d) && !d.Next.IsZero() {
		timing = say(theme.Warning, c.countdown(d.Next))
	}
	if d.Attempts > 1 {
		tries = fmt.Sprint("×", d.Attempts)
	}
	timingFrom := 30
	if timing.width() == 0 {
		timingFrom = 54 // A narrow row needs the room for its error.
	}
	return columns(width,
		cell{text: deliveryMark(d).line(), width: 11},
		cell{text: faint(arrow), width: 1},
		cell{text: faint(locale.Name(d.Kind)), width: 8, from: 54},
		cell{text: text},
		cell{text: faint(d.Route), width: 8, from: 70},
		cell{text: say(theme.Warning, tries), width: 3, from: 54, right: true},
		cell{text: timing, width: 7, from: timingFrom, right: true},
		cell{text: faint(c.stamp(d.Created)), width: 5, from: 80})
}

func (p *deliveriesPane) detail(width int, c *clock) document {
	if len(p.all) == 0 {
		return document{title: say(theme.Strong, tr("Delivery")), lines: prose(theme.Faint, p.empty(), width)}
	}
	d := &p.all[p.at]
	way, timing, text := tr("%s to the chat", locale.Name(d.Kind)), duration(d.Latency), d.Text
	if d.In {
		way = tr("%s from the chat", locale.Name(d.Kind))
	}
	if unsent(d) && !d.Next.IsZero() {
		timing = tr("next %s", c.countdown(d.Next))
	}
	k := deliveryMark(d)
	doc := document{title: say(theme.Strong, way), aside: k.line()}
	doc.add(note(k.role, theme.Alert, locale.DeliveryError(*d), width), field(tr("route"), dotted(d.Route, tr("%d attempts", d.Attempts), timing), width),
		field(tr("result"), d.Result, width), field(tr("time"), c.date(d.Created), width))
	if p.whole.of == p.selected() && p.whole.err != nil {
		doc.add(note(theme.Danger, theme.Alert, tr("Can't read the whole text: %s", p.whole.err), width))
	} else if p.whole.of == p.selected() {
		text = p.whole.value.Text
	}
	doc.section(prose(theme.Text, text, width))
	return doc
}

func (p *deliveriesPane) load(m *model) tea.Cmd {
	if len(p.all) == 0 {
		return nil
	}
	d := p.all[p.at]
	return p.whole.want(p.selected(), string(d.State)+d.Text, func() (state.Delivery, error) { return m.client.Delivery(m.ctx, d.ID) })
}

// undelivered is the selected delivery if it has yet to reach the chat, or nil.
func (p *deliveriesPane) undelivered() *state.Delivery {
	if len(p.all) == 0 || p.all[p.at].In || p.all[p.at].State == state.DeliveryDone {
		return nil
	}
	return &p.all[p.at]
}

// steeredDelivery is the one that a key acts on. If there is none, it says so.
func (m *model) steeredDelivery() *state.Delivery {
	d := m.deliveries.undelivered()
	if d == nil {
		m.tell(theme.Faint, tr("Select a message that has not reached the chat."))
	}
	return d
}

func (m *model) retry(string) tea.Cmd {
	d := m.steeredDelivery()
	if d == nil {
		return nil
	}
	return call(func() (string, error) { return tr("Trying again."), m.client.Retry(m.ctx, d.ID) })
}

func (m *model) drop(string) tea.Cmd {
	if d := m.steeredDelivery(); d != nil {
		m.ask(tr("Enter drops this %s unsent.", locale.Name(d.Kind)), call(func() (string, error) { return tr("Dropped."), m.client.Drop(m.ctx, d.ID) }))
	}
	return nil
}
