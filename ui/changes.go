package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
	"kirohook/theme"
)

const (
	// changesEvery is the least time between two lists of a working session's files. OpenCode reads the whole session for one.
	changesEvery = 3 * time.Second
	// blockLines is how many lines of a patch are wrapped together.
	blockLines = 64
)

// changes are a session's changed files, and the patch of the selected one.
type changes struct {
	list
	pager pager
	files fetched[[]state.FileDiff]
	patch fetched[state.FileDiff]
	// listed is when the files were last asked for. filesShown and patchShown say what the last frame had.
	listed                 time.Time
	filesShown, patchShown bool
}

// version changes when the files may have. Beside the transcript the list waits for the end of the work.
func (d *changes) version(s *state.Session) string {
	if d.patchShown || !s.Busy() {
		return fmt.Sprint(s.Busy(), s.Updated.UnixNano())
	}
	return fmt.Sprint(s.Started.UnixNano())
}

func (d *changes) load(m *model, s *state.Session) tea.Cmd {
	reader, can := m.client.(workReader)
	if !can || !d.filesShown && !d.patchShown || s.State == state.Gone {
		return nil
	}
	if m.now().Sub(d.listed) >= changesEvery {
		if read := d.files.want(s.ID, d.version(s), func() ([]state.FileDiff, error) { return reader.ChangedFiles(m.ctx, s.ID) }); read != nil {
			d.listed = m.now()
			return then(read, func(*model) { relist(&d.list, d.files.value, func(f *state.FileDiff) string { return f.Path }) })
		}
	}
	if !d.patchShown || len(d.ids) == 0 {
		return nil
	}
	file, was := d.files.value[d.at], d.patch.of
	read := d.patch.want(file.Path, d.files.version, func() (state.FileDiff, error) { return reader.Patch(m.ctx, s.ID, file) })
	return then(read, func(*model) {
		if was != file.Path {
			d.pager = pager{how: d.pager.how}
		}
		d.pager.blocks = patchBlocks(d.patch.value)
	})
}

// patchBlocks numbers a patch's lines as they are in the file now.
func patchBlocks(file state.FileDiff) (blocks []*block) {
	lines, number := slices.Collect(strings.Lines(file.Patch)), 0
	for len(lines) > 0 {
		heads, end := strings.HasPrefix(lines[0], "@@"), min(len(lines), blockLines)
		if next := slices.IndexFunc(lines[1:end], func(l string) bool { return strings.HasPrefix(l, "@@") }); next >= 0 {
			end = next + 1
		}
		if _, now, found := strings.Cut(lines[0], " +"); heads && found {
			_, _ = fmt.Sscanf(now, "%d", &number) // With no number, the count goes on.
		}
		part, first := lines[:end], number
		for _, l := range part {
			if numbered(l) {
				number++
			}
		}
		blocks = append(blocks, &block{text: strings.Join(part, ""), heads: heads, draw: func(how reading) []line { return patchRows(part, first, how.width) }})
		lines = lines[end:]
	}
	if file.Cut {
		blocks = append(blocks, &block{draw: func(how reading) []line {
			return note(theme.Warning, theme.Alert, tr("This change is too large to show whole."), how.width)
		}})
	}
	return blocks
}

func numbered(text string) bool { return strings.HasPrefix(text, "+") || strings.HasPrefix(text, " ") }

func patchRows(lines []string, number, width int) (rows []line) {
	gutter := 5
	if width < 50 {
		gutter = 0
	}
	for _, text := range lines {
		lead := gap(gutter)
		if numbered(text) {
			lead = say(theme.Faint, fmt.Sprintf("%4d ", number%10000)).fit(gutter)
			number++
		}
		for _, row := range diffLines(text, width-gutter) {
			rows, lead = append(rows, join(lead, row)), gap(gutter)
		}
	}
	return rows
}

func lineCounts(added, removed int) (l line) {
	if added > 0 {
		l = say(theme.Good, fmt.Sprint(" +", added))
	}
	if removed > 0 {
		l = join(l, say(theme.Danger, fmt.Sprint(" -", removed)))
	}
	return l
}

// remark says why there are no files, or is empty if there are some.
func (d *changes) remark(s *state.Session, width int) []line {
	switch {
	case len(d.ids) > 0:
		return nil
	case s.State == state.Gone:
		return prose(theme.Faint, tr("Its OpenCode has exited."), width)
	case d.files.err != nil:
		return note(theme.Danger, theme.Alert, tr("Can't read the changes: %s", d.files.err), width)
	case d.files.of == "":
		return prose(theme.Faint, tr("Reading…"), width)
	}
	return prose(theme.Faint, tr("No file has changed."), width)
}

// filesBox lists the files. Its selection shows only beside the patch.
func (d *changes) filesBox(s *state.Session, width int, selects bool, pick func()) *box {
	remark := indented(d.remark(s, width-4))
	b := &box{need: len(d.ids) + len(remark), border: theme.Border, wheel: d.move}
	b.draw = func(width, height int) (title, aside line, body []line) {
		d.filesShown = true
		added, removed := 0, 0
		for _, f := range d.files.value {
			added, removed = added+f.Added, removed+f.Removed
		}
		if title = say(theme.Strong, tr("Files")); len(d.ids) > 0 {
			title = join(title, faint(fmt.Sprint(" ", len(d.ids))))
		}
		return title, lineCounts(added, removed), append(remark, d.window(selects, width, height, func(i int) line {
			f := d.files.value[i]
			counts := lineCounts(f.Added, f.Removed)
			return join(pathEnd(f.Path, theme.Text, width-2-counts.width()), counts)
		})...)
	}
	b.click = func(row int) {
		d.at = 0
		d.move(d.top + row)
		pick()
	}
	return b
}

// pathEnd is a path in exactly width cells, with its folder faint. It loses its start before its name.
func pathEnd(path string, role theme.Role, width int) line {
	name := strings.LastIndexByte(path, '/') + 1
	folder, file := path[:name], exact(role, path[name:])
	for lost := ""; folder != ""; lost = theme.Ellipsis + "/" {
		if whole := join(exact(theme.Faint, lost+folder), file); whole.width() <= width {
			return whole.fit(width)
		}
		_, folder, _ = strings.Cut(folder, "/")
	}
	return file.fit(width)
}

func (d *changes) lines(width, height int, s *state.Session) (aside line, lines []line) {
	if d.patchShown = true; len(d.ids) == 0 {
		return nil, d.remark(s, width)
	}
	aside = faint(tr("%d of %d", d.at+1, len(d.ids)))
	heading := pathEnd(d.selected(), theme.Strong, width)
	switch {
	case d.patch.of != d.selected():
		lines = prose(theme.Faint, tr("Reading…"), width)
	case d.patch.err != nil:
		lines = note(theme.Danger, theme.Alert, tr("Can't read the changes: %s", d.patch.err), width)
	case len(d.pager.blocks) == 0:
		lines = prose(theme.Faint, tr("There are no lines to show: the file is binary, empty, or as it was."), width)
	default:
		if lines = d.pager.view(width, height-1); !d.pager.atEnd {
			aside = join(say(theme.Accent, theme.Below+" "), aside)
		}
	}
	return aside, append([]line{heading}, lines...)
}

// wake asks for the frame after which a list that is out of date may be read again.
func (d *changes) wake(s *state.Session, c *clock) {
	if due := d.listed.Add(changesEvery); (d.filesShown || d.patchShown) && d.files.version != d.version(s) && due.After(c.now) {
		c.wakeAt(due)
	}
}
