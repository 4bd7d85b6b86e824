package message

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Report is what a finished turn's report shows.
type Report struct {
	Footer Footer
	// Task is the first line of what the person asked for, if that is known.
	Task string
	// Content is Markdown.
	Content, Hint string
	Files         []state.FileChange
	Took          time.Duration
	Cost          float64
	Tally         Tally
	// Ending is HTML from Lang.Ending.
	Ending string
	// Undo is the turn that its button undoes, if it has one.
	Undo string
}

const reportMark = "📋 PHASE_COMPLETE: "

// mostMarkdown is the longest text that is rendered whole. It is more than
// four messages can hold, however much of it is markup.
const mostMarkdown = 128 << 10

// Report writes a report, in up to four messages, or else its start and a file.
func (l Lang) Report(r Report) []state.Message {
	hint := cmp.Or(Line(r.Hint, 1000), l.say(words.ReportHint))
	content := markup.Markdown(Clip(r.Content, mostMarkdown))
	first, _, _ := strings.Cut(strings.TrimSpace(markup.Plain(content)), "\n")
	head := reportMark + cmp.Or(Line(r.Footer.Title, 100), Line(first, 100), Line(r.Footer.Project, 100))
	ending := strings.TrimSpace(l.withTask(r.Footer, r.Task) + "\n" + l.work(r))

	ending = paragraphs(r.Ending, l.skippedLines(r.Tally.Skipped), ending)
	if parts, fits := inParts(paragraphs(head, "---", content, hint, ending), false); fits && len(r.Content) <= mostMarkdown {
		parts[len(parts)-1].Buttons = l.takeUp(r.Tally.Skipped)
		return l.WithUndo(parts, r.Undo)
	}
	var start string
	if pieces := markup.Split(content, 1000); len(pieces) > 0 {
		start = pieces[0]
	}
	cut := l.say(words.ReportTooLong)
	parts := Parts(paragraphs(head, "---", start, cut, hint, ending), false)
	parts[len(parts)-1].Buttons = l.takeUp(r.Tally.Skipped)
	return append(l.WithUndo(parts, r.Undo), attach("report.md", r.Footer.html(), visible.Prose(markup.MaskWidely(r.Content))))
}

// withTask is a footer with a line that names a task, unless the session's title says the same.
func (l Lang) withTask(footer Footer, task string) string {
	if task == "" || task == footer.Title {
		return footer.html()
	}
	return strings.TrimSpace(footer.html() + "\n" + l.say(words.TaskLine, words.Safe(Line(task, 100))))
}

// work is the files that a turn changed, its time and its cost.
func (l Lang) work(r Report) string {
	const mostFiles = 8
	var lines, totals []string
	for _, file := range r.Files[:min(len(r.Files), mostFiles)] {
		lines = append(lines, fmt.Sprintf("<code>%s</code> +%d −%d", Line(file.Path, 80), file.Added, file.Removed))
	}
	if more := len(r.Files) - mostFiles; more > 0 {
		lines = append(lines, l.say(words.ReportMoreFiles, more))
	}
	if r.Took > 0 {
		totals = append(totals, "⏱ "+Duration(r.Took))
	}
	if r.Cost >= 0.01 {
		totals = append(totals, fmt.Sprintf("$%.2f", r.Cost))
	} else if r.Cost > 0 {
		totals = append(totals, fmt.Sprintf("$%.4f", r.Cost))
	}
	if answered := l.tallyLine(r.Tally); answered != "" {
		lines = append(lines, answered)
	}
	return strings.Join(append(lines, strings.Join(totals, " · ")), "\n")
}

// Digest gathers the plain texts of reports that waited long into one message.
func (l Lang) Digest(reports []string) state.Message {
	head := l.say(words.ReportDigest, len(reports))
	whole := strings.Join(reports, "\n\n━━━━━━━━\n\n")
	if len(whole) <= utf8.UTFMax*state.MaxText { // A longer one is not worth rendering.
		if html := paragraphs(head, markup.Text(whole)); markup.Len(html) <= state.MaxText {
			return state.Message{HTML: html}
		}
	}
	for _, report := range reports[:min(len(reports), 7)] {
		first, _, _ := strings.Cut(report, "\n")
		head += "\n• " + Line(strings.TrimPrefix(first, reportMark), 60)
	}
	digest := attach("reports.txt", head, whole)
	digest.Silent = false
	return digest
}
