package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// model routes messages to the panes and lays them out.
type model struct {
	ctx     context.Context
	client  Client
	options Options
	now     func() time.Time
	// alarm asks for one wakeMsg at a time, in place of any asked for before.
	alarm func(time.Time)

	status state.Status
	// heard says that a status has come. offline is why none does now.
	heard   bool
	offline error

	waiting    *waitingPane
	sessions   *sessionsPane
	deliveries *deliveriesPane
	history    *historyPane
	// rules has no tab of its own until it is opened, so it is not among the panes.
	rules *rulesPane
	live  liveBoard
	// interrupted is the pane that a request took the screen from, and gives it back to.
	interrupted pane
	// unshown says that a request has arrived and has yet to take the screen.
	unshown bool
	panes   []pane
	focus   pane
	reader  reader
	zoom    bool
	sheet   sheet
	undo    state.Undo
	levels  levelChoice
	menu    *menu
	confirm *confirm
	prompt  *prompt
	flash   flash
	// failed are the prompts whose tasks were not taken, until they can be shown again.
	failed []*prompt

	keys  []binding
	guard guard
	held  func() tea.Cmd
	// shown is the request on the screen, and changes how often it was another.
	shown   shown
	changes int

	look *theme.Theme
	// adapts says that look follows the terminal's background.
	adapts        bool
	width, height int
	zones         []zone
	cursor        *tea.Cursor
	screen        string
}

type wakeMsg struct{}

func newModel(ctx context.Context, client Client, options Options) *model {
	m := &model{
		ctx: ctx, client: client, options: options, now: time.Now, keys: keyMap(),
		waiting: new(waitingPane), sessions: new(sessionsPane), deliveries: new(deliveriesPane), history: new(historyPane),
		rules: new(rulesPane),
	}
	m.panes, m.focus = []pane{m.waiting, m.sessions, m.deliveries, m.history}, m.waiting
	m.look, m.adapts = chooseTheme(options.Theme)
	return m
}

func (m *model) Init() tea.Cmd {
	if m.adapts {
		return tea.RequestBackgroundColor
	}
	return nil
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	now := m.now()
	m.expire(now)
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		cmd = m.press(msg, now)
	case tea.PasteMsg:
		m.paste(msg.Content, now)
	case tea.MouseClickMsg:
		m.point(msg.Mouse())
	case tea.MouseWheelMsg:
		m.point(msg.Mouse())
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		if m.adapts && msg.IsDark() {
			m.look = theme.Dark()
		} else if m.adapts {
			m.look = theme.Light()
		}
	case state.Status:
		cmd = m.receive(msg)
	case offlineMsg:
		m.offline = msg.err
	case effect:
		msg(m)
	case wakeMsg:
		if m.guard.release(now) {
			cmd = m.held()
		}
	default:
		return m, nil
	}
	m.showArrival(now)
	m.followShown(now)
	m.giveBack(now)
	m.followMenu(now)
	m.draw(now)
	return m, tea.Batch(cmd, m.focus.load(m), m.history.load(m), m.live.load(m))
}

// expire runs before every message, since after a stall a key can come before the alarm.
func (m *model) expire(now time.Time) {
	if !m.flash.until.IsZero() && !now.Before(m.flash.until) {
		m.flash = flash{}
	}
	if m.confirm != nil && !now.Before(m.confirm.until) {
		m.confirm = nil
	}
	if m.sheet == levelSheet && (!now.Before(m.levels.until) || m.tooSmall()) {
		m.sheet = noSheet
	}
}

// draw is part of Update because scrolling, the mouse and what may be approved
// all depend on what the last frame showed.
func (m *model) draw(now time.Time) {
	c := clock{now: now}
	m.history.shown, m.live.shown = false, nil
	m.screen = paint(m.frame(&c), m.look)
	c.wakeAt(m.guard.due)
	c.wakeAt(m.flash.until)
	if m.confirm != nil {
		c.wakeAt(m.confirm.until)
	}
	if m.sheet == levelSheet {
		c.wakeAt(m.levels.until)
	}
	m.alarm(c.stale)
}

func (m *model) View() tea.View {
	return tea.View{Content: m.screen, Cursor: m.cursor, AltScreen: true, MouseMode: tea.MouseModeCellMotion}
}
