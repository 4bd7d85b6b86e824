package ui

import (
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/state"
	"kirohook/theme"
)

func toDoLook(t state.ToDo) (glyph line, role theme.Role) {
	switch t.Status {
	case state.ToDoCompleted:
		return faint(theme.Done + " "), theme.Faint
	case state.ToDoRunning:
		return say(theme.Accent, theme.Out+" "), theme.Strong
	case state.ToDoCancelled:
		return faint(theme.Dropped + " "), theme.Faint
	}
	return faint(theme.Resting + " "), theme.Text
}

// toDoCount is the share of a list that is done, or empty if there is no list.
func toDoCount(list *state.ToDos) string {
	if done, total := list.Count(); total > 0 {
		return fmt.Sprint(done, "/", total)
	}
	return ""
}

// toDoRows are at most height to-dos, a row each, around the one that is being done.
func toDoRows(list []state.ToDo, height int) (rows []line) {
	now := slices.IndexFunc(list, func(t state.ToDo) bool { return t.Status == state.ToDoRunning })
	if now < 0 {
		now = slices.IndexFunc(list, state.ToDo.Open)
	}
	if now < 0 {
		now = len(list)
	}
	first := max(min(now-(height-1)/2, len(list)-height), 0)
	for _, t := range list[first:max(min(first+height, len(list)), first)] {
		glyph, role := toDoLook(t)
		rows = append(rows, join(glyph, say(role, t.Text)))
	}
	return rows
}

// toDoLines is the whole list, with nothing cut.
func toDoLines(list []state.ToDo, width int) (lines []line) {
	for _, t := range list {
		glyph, role := toDoLook(t)
		lines = append(lines, labelled(glyph, role, t.Text, width)...)
	}
	return lines
}

// gauge shows how full a context is, with a bar of so many cells. It is empty until that is known.
func gauge(context state.Context, cells int) line {
	percent, known := context.Percent()
	switch {
	case context.Compacted:
		return faint(tr("context|compacted"))
	case !known:
		return faint(tokens(context.Used))
	}
	role := theme.Accent
	if percent >= 90 {
		role = theme.Danger
	} else if percent >= 70 {
		role = theme.Warning
	}
	full := min((percent*cells+99)/100, cells)
	bar := join(say(role, strings.Repeat(theme.Full, full)), say(theme.Border, strings.Repeat(theme.Empty, cells-full)), gap(min(cells, 1)))
	return join(bar, say(role, fmt.Sprint(percent, "%")))
}
