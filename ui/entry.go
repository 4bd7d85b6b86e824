package ui

import (
	"strings"
	"time"

	"kirohook/bridge/state"
	"kirohook/theme"
)

// entryBlock is one entry of a transcript. Paths are shown from the session's folder.
func entryBlock(e state.Entry, directory string, zone *time.Location) block {
	b := block{text: e.Text, heads: e.Kind == state.EntryTask}
	if e.Step != nil {
		b.text = e.Step.Tool + " " + e.Step.Subject + "\n" + e.Text
	}
	b.draw = func(how reading) (rows []line) {
		switch {
		case e.Step != nil:
			return stepLines(e, directory, how)
		case e.Kind == state.EntryTask:
			return taskLines(e, tr("Task"), theme.Accent, theme.Strong, all, zone, how)
		case e.Kind == state.EntryPrompt && !how.unfolded && !how.finds(e.Text):
			return taskLines(e, tr("From a plugin"), theme.Faint, theme.Faint, 2, zone, how)
		case e.Kind == state.EntryPrompt:
			return taskLines(e, tr("From a plugin"), theme.Faint, theme.Faint, all, zone, how)
		case e.Kind == state.EntryError:
			return note(theme.Danger, theme.Alert, e.Text, how.width)
		}
		return append(append([]line{nil}, markdownLines(e.Text, how.width)...), cutNote(e.Cut, how.width)...)
	}
	return b
}

func cutNote(cut bool, width int) []line {
	if !cut {
		return nil
	}
	return note(theme.Faint, theme.Ellipsis, tr("The rest is in OpenCode."), width)
}

func taskLines(e state.Entry, name string, edge, role theme.Role, most int, zone *time.Location, how reading) []line {
	bar := say(edge, theme.Cursor+" ")
	heading := join(bar, say(edge, name))
	if !e.At.IsZero() {
		heading = join(heading, faint("  "+e.At.In(zone).Format("01-02 15:04")))
	}
	rows, text := []line{nil, heading}, append(prose(role, e.Text, how.width-2), cutNote(e.Cut, how.width-2)...)
	for _, row := range text[:min(len(text), most)] {
		rows = append(rows, join(bar, row))
	}
	return rows
}

// stepLines are a step's whole command, how it ended, and its output.
func stepLines(e state.Entry, directory string, how reading) (rows []line) {
	s, k := e.Step, stepMark(e.Step)
	lead, subject := stepSubject(s, directory, theme.Accent)
	lines := strings.Split(subject, "\n")
	if len(lines) > tailLines && !how.unfolded && !how.finds(subject) {
		lines = append(lines[:tailLines-1], theme.Ellipsis+" "+tr("%d lines", len(lines)-tailLines+1))
	}
	glyph := say(k.role, k.glyph+" ")
	for _, text := range lines {
		rows = append(rows, code(glyph, join(lead, exact(theme.Strong, text)), how.width)...)
		glyph, lead = gap(2), gap(2)
	}

	if k.word == "" && s.Exit != nil {
		k.role, k.word = theme.Faint, tr("exit %d", *s.Exit)
	}
	var verdict line
	if k.word != "" {
		verdict = say(k.role, "  "+k.word)
	}
	right := stepColumns(s.Answer, duration(s.Took), how.width)
	if last := &rows[len(rows)-1]; last.width()+verdict.width()+right.width() <= how.width {
		*last = join(join(*last, verdict).fit(how.width-right.width()), right)
	} else if verdict != nil || s.Answer != nil {
		rows = append(rows, join(verdict.fit(how.width-right.width()), right))
	}

	// What another tool gives back is mostly a file, which says little about how the work goes.
	keep, role := 0, theme.Faint
	if s.Status == state.CallFailed {
		keep, role = tailLines, theme.Danger
	} else if state.IsShell(s.Tool) {
		keep = tailLines
	}
	output := outputRows(e.Text, keep, role, how.width, how)
	if cut := indented(indented(cutNote(e.Cut && how.unfolded, how.width-2))); state.IsShell(s.Tool) {
		output = append(cut, output...)
	} else {
		output = append(output, cut...)
	}
	return append(rows, output...)
}

// markdownLines wraps a reply, and sets off its headings, its bold words and its code.
// A library for Markdown would add more to every start than the whole dashboard takes.
func markdownLines(text string, width int) (rows []line) {
	fenced := false
	for part := range strings.Lines(strings.TrimSpace(text)) {
		part = strings.TrimRight(part, "\r\n")
		bare := strings.TrimLeft(part, " ")
		switch heading := strings.TrimLeft(part, "#"); {
		case strings.HasPrefix(bare, "```"):
			fenced = !fenced
		case fenced:
			rows = append(rows, code(gap(2), say(theme.Accent, part), width)...)
		case heading != part && strings.HasPrefix(heading, " "):
			rows = append(rows, hang(nil, say(theme.Strong, heading[1:]), width)...)
		case strings.HasPrefix(bare, "- ") || strings.HasPrefix(bare, "* "):
			rows = append(rows, hang(join(gap(min(len(part)-len(bare), width/4)), faint("· ")), inline(bare[2:]), width)...)
		default:
			rows = append(rows, hang(nil, inline(part), width)...)
		}
	}
	return rows
}

// inline styles what stands between backticks or between pairs of stars. A mark with no partner stays.
func inline(text string) (l line) {
	between := func(text, mark string, outside func(string) line, role theme.Role) (l line) {
		for {
			before, rest, _ := strings.Cut(text, mark)
			inside, after, closed := strings.Cut(rest, mark)
			if !closed {
				return append(l, outside(text)...)
			}
			l, text = append(append(l, outside(before)...), say(role, inside)...), after
		}
	}
	return between(text, "`", func(text string) line { return between(text, "**", plain, theme.Strong) }, theme.Accent)
}
