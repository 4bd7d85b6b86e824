package ui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

func awkwardText() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.StringN(0, 6, -1), rapid.SampledFrom([]string{
		" ", "\n", "\t", "\r", "word ", "删除整个目录，", "🔴", "⚠\ufe0f", "👩\u200d💻", "👍🏽", "🇨🇳", "e\u0301", "\u202e", "\xff", "\u009b",
		"\x1b[2J", "\x1b[31m", "\x1b]0;title\a", strings.Repeat("long", 30),
	}))
	return rapid.Map(rapid.SliceOfN(piece, 0, 12), func(pieces []string) string { return strings.Join(pieces, "") })
}

func awkwardStatus(t *rapid.T) (status state.Status) {
	text := func() string { return awkwardText().Draw(t, "text") }
	some := func() int { return rapid.IntRange(0, 3).Draw(t, "count") }
	for range some() {
		r := state.Request{
			ID: text(), Command: text(), Diff: text(), Reason: text(), Why: text(), Project: text(), Title: text(), Directory: text(),
			Targets: []string{text()}, Always: []string{text()}, Uncovered: state.Text{English: text()}, Asked: noon(), Marks: [][2]int{{some(), 3 * some()}, {some(), 99}},
			Risk:      rapid.SampledFrom([]string{"high", "low", text()}).Draw(t, "risk"),
			Kind:      rapid.SampledFrom([]string{state.KindBash, state.KindQuestion, state.KindConfirm, text()}).Draw(t, "kind"),
			Questions: []state.Question{{Header: text(), Text: text(), Custom: true, Options: []state.Option{{Label: text(), Description: text()}}}},
		}
		if some() == 3 {
			r.Unseen, r.Answer = text(), &state.Answer{By: text(), Message: text()}
		}
		status.Pending = append(status.Pending, r)
	}
	for range some() {
		status.Sessions = append(status.Sessions, state.Session{
			ID: fmt.Sprint("s", len(status.Sessions)), Title: text(), Directory: text(), Tool: text(), Model: text(), Problem: text(),
			State: rapid.SampledFrom([]state.SessionState{state.Working, state.Waiting, state.Idle, state.Gone}).Draw(t, "state"), Mode: text(),
			ToDos: &state.ToDos{{Text: text(), Status: state.ToDoRunning}, {Text: text()}}, Context: state.Context{Used: int64(some()), Window: int64(some())},
		})
		if n := len(status.Sessions); some() == 0 && n > 1 {
			status.Sessions[n-1].Parent = status.Sessions[0].ID
		}
		status.Deliveries = append(status.Deliveries, state.Delivery{Kind: text(), Text: text(), Error: text(), Route: text(), Result: text()})
		status.Queue = append(status.Queue, state.QueuedTask{ID: text() + "t", Text: text(), Directory: text()})
		status.Links = append(status.Links, state.Link{Name: text(), Cause: text(), Fix: text(), Health: state.Down})
		status.Agents = append(status.Agents, state.Agent{Directory: text(), Warnings: []string{text()}, Connected: true})
	}
	status.SpentToday = float64(some()) * 4.5
	status.Version, status.Auto.Level = text(), levelOrder[some()%3]
	for range some() {
		status.Auto.Projects = append(status.Auto.Projects, state.Switch{Level: levelOrder[some()%3], Project: text(), Until: noon().Add(time.Hour)})
	}
	return status
}

func awkwardWork(t *rapid.T) (work fakeWork) {
	text := func() string { return awkwardText().Draw(t, "text") }
	for i := range rapid.IntRange(0, 6).Draw(t, "entries") {
		e := state.Entry{Message: fmt.Sprint(i), Text: text(), Cut: i == 1, At: noon()}
		e.Kind = rapid.SampledFrom([]state.EntryKind{state.EntryStep, state.EntryTask, state.EntryPrompt, state.EntryReply, state.EntryError}).Draw(t, "kind")
		if e.Kind == state.EntryStep {
			e.Step = &state.Step{
				Tool: rapid.SampledFrom([]string{"bash", text()}).Draw(t, "tool"), Subject: text(), Result: text(), Exit: &i, Status: state.CallCompleted,
				Took: time.Minute, Answer: &state.Answer{By: text(), Rule: text(), Place: rapid.SampledFrom([]state.Place{state.ByRule, state.InChat}).Draw(t, "place")},
			}
		}
		work.entries = append(work.entries, e)
		work.files = append(work.files, state.FileDiff{FileChange: state.FileChange{Path: text(), Added: i}, Patch: "@@ -1 +1 @@\n+" + text(), Cut: e.Cut})
	}
	return work
}

func TestEveryFrameFitsItsPaneAndHoldsNoForeignSequence(t *testing.T) {
	ours := regexp.MustCompile(`\x1b\[([0-9;]*)m`)
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.OneOf(rapid.IntRange(1, 200), rapid.SampledFrom([]int{20, 44, 60, 110, 160})).Draw(t, "width")
		height := rapid.OneOf(rapid.IntRange(1, 60), rapid.SampledFrom([]int{8, 20, 24, 50})).Draw(t, "height")
		locale.Set(rapid.SampledFrom([]string{"en", "zh"}).Draw(t, "lang"))
		defer locale.Set("en")
		d := start(t, width, height, awkwardStatus(t))
		d.bridge.work, d.live.feeds.version = awkwardWork(t), ""
		d.bridge.history = d.status.Pending
		for _, r := range d.status.Pending {
			d.bridge.rules = append(d.bridge.rules, state.Rule{ID: r.ID, Command: r.Command, Project: r.Directory, Message: r.Reason})
		}
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(strings.Fields("A R S Q P M N down tab y a m t x d / l ? 1 2 2 2 3 4 j k g h e [ ] enter enter tab end pgdown enter esc paste status")), 8, 20).Draw(t, "keys") {
			rows := strings.Split(ours.ReplaceAllString(d.screen, ""), "\n")
			if len(rows) > height || !d.tooSmall() && len(rows) != height {
				t.Fatalf("%d rows in a pane of %d:\n%s", len(rows), height, d.text())
			}
			for _, row := range rows {
				if ansi.StringWidthWc(row) > width {
					t.Fatalf("%q is wider than %d", row, width)
				}
				if strings.ContainsFunc(row, func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }) || strings.Contains(d.screen, "\x1b[31m") {
					t.Fatalf("%q would be obeyed", row)
				}
			}
			switch key {
			case "paste":
				d.send(tea.PasteMsg{Content: awkwardText().Draw(t, "paste")})
			case "status":
				d.send(awkwardStatus(t))
			default:
				d.presses(key)
			}
		}
	})
}

func TestWrappingACommandLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, width := state.Request{Command: awkwardText().Draw(t, "command")}, rapid.IntRange(16, 80).Draw(t, "width")
		var got strings.Builder
		for _, l := range commandLines(&r, width) {
			if l.width() > width {
				t.Fatalf("%v would be cut", l)
			}
			if l[0].text != "↪" {
				got.WriteString("\n")
			}
			for _, s := range l[1:] {
				got.WriteString(s.text)
			}
		}
		if want := "\n" + untab(visible.Text(r.Command)); got.String() != want {
			t.Fatalf("got %q, want %q", got.String(), want)
		}
	})
}
