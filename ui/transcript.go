package ui

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

const (
	// pageMessages is the size of a page, and freshMessages how many are read again when the session moves on.
	pageMessages, freshMessages = 25, 5
	// keptPages bounds the older pages in memory. One that was let go is read again if it comes into view.
	keptPages = 8
	// longestHead is how many entries the live end may gather before it starts afresh.
	longestHead = 400
	// readAhead is how near to the first block the screen may come before the page before it is read.
	readAhead = 10
)

// An olderPage is a stretch of a transcript before its live end.
type olderPage struct {
	before string
	blocks []*block
	loaded bool
}

// A search is one that waits for a page.
type search struct {
	from spot
	step int
	// toStart says that it looks for nothing but the start.
	toStart bool
}

// A transcript holds the part of a session that is near the screen: its live end, and older pages as they are scrolled to.
type transcript struct {
	pager
	// pages are oldest first. Their blocks come before those of the head, whose messages are named in head.
	pages []*olderPage
	head  []string
	// older and unreachable are those of the oldest page that was read.
	older       string
	unreachable bool
	searching   *search

	// version is the session's state when the head was read. whole asks for a full page of it.
	version           string
	read, busy, whole bool
	// runs says that a command is running, whose output grows with no word from the bridge.
	runs bool
	// cutOff says that no page can be read, as when the session's OpenCode has exited.
	cutOff bool
	err    error
}

func (t *transcript) headStart() int { return len(t.blocks) - len(t.head) }

// load reads the one page that the screen needs most, if it needs any.
func (t *transcript) load(m *model, s *state.Session) tea.Cmd {
	reader, can := m.client.(workReader)
	if t.cutOff = !can || s.State == state.Gone; t.busy || t.cutOff && t.read {
		return nil
	}
	ask := func(before string, messages int, take func(state.Page)) tea.Cmd {
		t.busy = true
		first, cutOff := !t.read, t.cutOff
		return func() tea.Msg {
			var page state.Page
			var err error
			if !cutOff {
				page, err = reader.Page(m.ctx, s.ID, before, messages)
			}
			if first && (cutOff || err != nil) {
				// The bridge keeps the last reply of a session whose OpenCode is gone.
				lines, _ := m.client.Transcript(m.ctx, s.ID, messages)
				page = pageOfLines(lines)
			}
			return effect(func(m *model) {
				if t.busy, t.read, t.err = false, true, err; err == nil || first {
					take(page)
					t.resume(m)
				} else {
					t.searching = nil
				}
			})
		}
	}
	blocks := func(page state.Page) (blocks []*block) {
		for _, e := range page.Entries {
			blocks = append(blocks, new(entryBlock(e, s.Directory, m.now().Location())))
		}
		return blocks
	}

	version := fmt.Sprint(s.State, s.Updated.UnixNano(), m.status.Settled)
	if t.runs && s.State == state.Working {
		version += fmt.Sprint(m.now().Unix())
	}
	if t.searching == nil && (!t.read || t.atEnd && (version != t.version || t.whole)) {
		messages := freshMessages
		if t.whole = t.whole || len(t.head) == 0 || len(t.head) > longestHead; t.whole {
			messages = pageMessages
		}
		whole := t.whole
		t.version, t.whole = version, false
		return ask("", messages, func(page state.Page) { t.takeHead(page, blocks(page), whole) })
	}
	if t.err != nil {
		return nil
	}
	from, to := t.top.block-readAhead, t.last
	if t.searching != nil {
		from, to = t.searching.from.block, t.searching.from.block
	}
	start := 0
	for _, p := range t.pages {
		if !p.loaded && start <= to && start+len(p.blocks) > from {
			return ask(p.before, pageMessages, func(page state.Page) { t.refill(p, blocks(page)) })
		}
		start += len(p.blocks)
	}
	if before := t.older; from < 0 && before != "" {
		return ask(before, pageMessages, func(page state.Page) { t.takeOlder(before, page, blocks(page)) })
	}
	return nil
}

// retry lets a read that failed be made again.
func (t *transcript) retry() {
	if t.err != nil {
		t.err, t.version = nil, ""
	}
}

func pageOfLines(lines []state.Line) (page state.Page) {
	for _, l := range lines {
		e := state.Entry{Kind: state.EntryReply, Text: l.Text}
		if l.FromUser {
			e.Kind = state.EntryTask
		}
		page.Entries = append(page.Entries, e)
	}
	return page
}

// takeHead puts the last messages in place of what was known of them. If they do not join on to that,
// it asks for a whole page, and if that does not either, the page is the new start.
func (t *transcript) takeHead(page state.Page, blocks []*block, whole bool) {
	known := -1
	if len(page.Entries) > 0 {
		known = slices.Index(t.head, page.Entries[0].Message)
	}
	switch {
	case known >= 0 && (len(t.head) <= longestHead || !t.follows):
		t.blocks, t.head = t.blocks[:t.headStart()+known], t.head[:known]
	case whole:
		t.pager = pager{how: t.how, height: t.height, follows: true, atEnd: true}
		t.pages, t.head, t.older, t.unreachable, t.searching = nil, nil, page.Older, page.Unreachable, nil
	default:
		t.whole = true
		return
	}
	t.blocks, t.runs = append(t.blocks, blocks...), false
	for _, e := range page.Entries {
		t.head = append(t.head, e.Message)
		t.runs = t.runs || e.Step != nil && e.Step.Status == state.CallRunning && state.IsShell(e.Step.Tool)
	}
}

func (t *transcript) takeOlder(before string, page state.Page, blocks []*block) {
	t.pages, t.older, t.unreachable = slices.Insert(t.pages, 0, &olderPage{before, blocks, true}), page.Older, page.Unreachable
	if t.prepend(blocks); t.searching != nil {
		t.searching.from.block += len(blocks)
	}
	t.letGo()
}

// refill keeps a page's number of blocks even if the session was rewritten meanwhile, so that no spot moves.
func (t *transcript) refill(p *olderPage, blocks []*block) {
	for i, b := range p.blocks {
		if *b = (block{draw: func(reading) []line { return nil }}); i < len(blocks) {
			*b = *blocks[i]
		}
	}
	p.loaded = true
	t.letGo()
}

// letGo empties the pages that are far from both the screen and a search.
func (t *transcript) letGo() {
	const reach = keptPages / 2 * pageMessages
	start := 0
	for _, p := range t.pages {
		near := func(from, to int) bool { return start <= to+reach && start+len(p.blocks) > from-reach }
		if p.loaded && !near(t.top.block, t.last) && (t.searching == nil || !near(t.searching.from.block, t.searching.from.block)) {
			for _, b := range p.blocks {
				*b = block{}
			}
			p.loaded = false
		}
		start += len(p.blocks)
	}
}

// resume carries a search on as far as the pages in memory reach.
func (t *transcript) resume(m *model) {
	s := t.searching
	if s == nil {
		return
	}
	blocked, found := -1, false
	if !s.toStart {
		blocked, found = t.seek(s.from, s.step)
	}
	switch {
	case found:
	case !t.cutOff && (blocked >= 0 && blocked < len(t.blocks) || blocked < 0 && t.older != ""):
		s.from = spot{blocked, -s.step * all}
		return
	case s.toStart:
		t.top, t.follows = spot{}, false
	default:
		m.tellNoMore(t.how.query, s.step)
	}
	t.searching = nil
}

func (t *transcript) lines(width, height int, s *state.Session, c *clock) (aside line, lines []line) {
	var remark []line
	switch {
	case t.err != nil:
		remark = note(theme.Danger, theme.Alert, tr("Can't read the transcript: %s", t.err), width)
	case s.State == state.Gone:
		remark = prose(theme.Faint, tr("Its OpenCode has exited. Start it again for the whole transcript."), width)
	case !t.read:
		remark = prose(theme.Faint, tr("Reading…"), width)
	case len(t.blocks) == 0:
		remark = prose(theme.Faint, tr("Nothing was said yet. Press t to give it a task."), width)
	case t.unreachable && t.top == spot{}:
		remark = prose(theme.Faint, tr("Older messages are in OpenCode."), width)
	}
	remark = remark[:min(len(remark), (height+1)/2)]
	lines = append(remark, t.view(width, height-len(remark))...)
	// Whoever scrolls to the end follows again, but a search keeps what it has found in view.
	t.follows = t.follows || t.atEnd && !t.onFound
	if t.runs && t.atEnd && s.State == state.Working {
		c.wakeAt(c.now.Truncate(time.Second).Add(time.Second))
	}
	switch {
	case t.searching != nil && !t.cutOff:
		aside = say(theme.Warning, tr("Reading…")+" "+fmt.Sprint(len(t.blocks)))
	case !t.atEnd:
		aside = say(theme.Accent, theme.Below+" "+tr("G follows"))
	case s.Busy():
		aside = say(theme.Good, theme.Active+" "+tr("live"))
	}
	return aside, lines
}
