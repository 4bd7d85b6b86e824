package ui

import (
	"cmp"
	"strings"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// requestDocument is all that a person needs to decide.
func requestDocument(r *state.Request, always string, width int) document {
	level, badge := riskLook(r)
	d := document{border: level.role}
	d.title = join(say(badge, " "+level.glyph+" "+level.word+" "), say(theme.Strong, " "+cmp.Or(r.Project, r.Kind)))
	if always != "" {
		d.add(alwaysLines(r, always, width), []line{nil})
	}
	d.add(requestNotes(r, width))
	if r.Kind == state.KindQuestion {
		for i := range r.Questions {
			lines, _ := (&form{request: *r, index: i, cursor: -1}).lines(width)
			d.section(lines)
		}
	} else {
		d.add(commandLines(r, width))
		d.vital = len(d.lines)
		d.add(labelled(gap(2), level.role, locale.Name(r.Why), width))
		if r.Uncovered.English != "" {
			d.add(labelled(gap(2), theme.Faint, tr("Not covered: %s", locale.Uncovered(r)), width))
		}
		d.section(stakeLines(r.Stake, width))
	}
	d.section(diffLines(r.Hunks(), width))
	reason := r.Reason
	if reason == r.Why {
		reason = ""
	}
	var targets []string
	for _, target := range r.Targets {
		if r.Directory != "" {
			target = strings.TrimPrefix(target, r.Directory+"/")
		}
		if !strings.Contains(r.Command+" ", " "+target+" ") && target != r.Command {
			targets = append(targets, folder(target))
		}
	}
	d.section(field(tr("folder"), folder(r.Directory), width), field(tr("reason"), reason, width),
		field(tr("about"), strings.Join(targets, "\n"), width), field(tr("session"), r.Title, width))
	return d
}

func requestNotes(r *state.Request, width int) (lines []line) {
	add := func(role theme.Role, glyph, text string) { lines = append(lines, note(role, glyph, text, width)...) }
	if r.Kind == state.KindConfirm {
		text := tr("Asked by the agent, in its own words. The answer goes back to it.")
		if r.Test {
			text = tr("A test from kirohook setup. Answer it in the chat: nothing will run.")
		} else if r.Session == "" {
			text = tr("Asked by the agent, with no session: the answer is only recorded.")
		}
		add(theme.Accent, theme.Asking, text)
	}
	if r.Round > 0 && r.Outcome == "" {
		add(theme.Danger, theme.Again, tr("Asked again, since %s.", r.Again))
	}
	if r.Rewritten {
		add(theme.Danger, theme.Alert, tr("Another plugin changed the input. The first line is its version and the second the model's, and either may run."))
	}
	if r.Unseen != "" && r.Gated != "" {
		add(theme.Danger, theme.Alert, tr("Not shown in full, so it can only be rejected."))
	} else if r.Unseen != "" {
		add(theme.Danger, theme.Alert, tr("Not shown in full: %s. Approve it in OpenCode, or reject it here.", locale.Cause(strings.TrimSuffix(r.Unseen, "."))))
	}
	if r.Answer != nil {
		add(theme.Accent, theme.Again, tr("Answer stored (%s, %s). It waits for OpenCode.", decision(r.Answer), answerer(r.Answer)))
	} else if r.NoEffect {
		add(theme.Danger, theme.Alert, tr("The last answer had no effect. Answer again, or in OpenCode."))
	}
	return lines
}

// stakeLines say what a request would do. What cannot be had back is the loudest.
func stakeLines(stake *state.Stake, width int) (lines []line) {
	if stake == nil {
		return nil
	}
	for _, said := range stake.Lines {
		if said.Grave {
			lines = append(lines, note(theme.Danger, theme.Alert, locale.Of(said.Text), width)...)
		} else {
			lines = append(lines, hang(faint("· "), plain(locale.Of(said.Text)), width)...)
		}
		for _, item := range said.Items {
			lines = append(lines, code(gap(4), exact(theme.Text, item), width)...)
		}
		if said.More > 0 {
			lines = append(lines, join(gap(4), faint(tr("… and %d more", said.More))))
		}
	}
	return lines
}

func decision(a *state.Answer) string {
	if a.Decision == state.Once {
		return tr("run")
	}
	return locale.Name(a.Decision)
}

func answerer(a *state.Answer) string {
	switch {
	case a.Place == state.ByRule && a.Rule != "":
		return firstLine(a.Rule)
	case a.Place == state.BySkip:
		return "skip_after"
	case a.By == "":
		return locale.Name(a.Place)
	}
	return tr("who|%s in %s", a.By, locale.Name(a.Place))
}

func alwaysLines(r *state.Request, heading string, width int) []line {
	lines := prose(theme.Warning, heading, width)
	for _, pattern := range r.Always {
		body := exact(theme.Strong, pattern)
		if pattern == "*" {
			body = join(body, say(theme.Danger, tr(" (everything)")))
		}
		lines = append(lines, code(gap(2), body, width)...)
	}
	return lines
}

// commandLines is the whole command, with its dangerous parts marked.
func commandLines(r *state.Request, width int) (lines []line) {
	lead, start, marks := gap(2), 0, r.Marks
	if r.Kind == state.KindBash {
		lead = faint("$ ")
	}
	for text := range strings.SplitSeq(r.Command, "\n") {
		var body line
		at, end := start, start+len(text)
		for len(marks) > 0 && marks[0][0] < end {
			from := max(marks[0][0], at)
			to := min(max(marks[0][1], from), end)
			body = append(body, join(exact(theme.Strong, r.Command[at:from]), exact(theme.Mark, r.Command[from:to]))...)
			at = to
			if marks[0][1] > end {
				break
			}
			marks = marks[1:]
		}
		lines = append(lines, code(lead, join(body, exact(theme.Strong, r.Command[at:end])), width)...)
		lead, start = gap(2), end+1
	}
	return lines
}
