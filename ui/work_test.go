package ui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

// fakeWork is what every session has done, an entry to a message. reads lists the calls that have read it.
type fakeWork struct {
	entries []state.Entry
	files   []state.FileDiff
	reads   []string
	err     error
}

func (r *recorder) Feeds(_ context.Context, sessions []string, limit int) (state.Feeds, error) {
	r.work.reads = append(r.work.reads, "feeds "+strings.Join(sessions, " "))
	var steps []state.Step
	for _, e := range r.work.entries[max(len(r.work.entries)-limit, 0):] {
		if e.Step != nil {
			steps = append(steps, *e.Step)
		}
	}
	feeds := state.Feeds{}
	for _, id := range sessions {
		feeds[id] = steps
	}
	return feeds, nil
}

func (r *recorder) Page(_ context.Context, _, before string, messages int) (page state.Page, err error) {
	r.work.reads = append(r.work.reads, "page "+before)
	end, err := strconv.Atoi(before)
	if err != nil {
		end = len(r.work.entries)
	}
	first := max(end-messages, 0)
	if page.Entries = r.work.entries[first:end]; first > 0 {
		page.Older = strconv.Itoa(first)
	}
	return page, r.work.err
}

func (r *recorder) ChangedFiles(context.Context, string) (files []state.FileDiff, err error) {
	r.work.reads = append(r.work.reads, "files")
	for _, f := range r.work.files {
		files = append(files, state.FileDiff{FileChange: f.FileChange})
	}
	return files, nil
}

func (r *recorder) Patch(_ context.Context, _ string, file state.FileDiff) (state.FileDiff, error) {
	r.work.reads = append(r.work.reads, "patch "+file.Path)
	return r.work.files[slices.IndexFunc(r.work.files, func(f state.FileDiff) bool { return f.Path == file.Path })], nil
}

func (w *fakeWork) add(e state.Entry) {
	e.Message = strconv.Itoa(len(w.entries))
	w.entries = append(w.entries, e)
}

func (w *fakeWork) ran(command, output string, exit int, answer *state.Answer) {
	last := output[strings.LastIndexByte(output, '\n')+1:]
	step := state.Step{Tool: "bash", Subject: command, Status: state.CallCompleted, Exit: &exit, Result: last, Answer: answer, Took: 1200 * time.Millisecond}
	w.add(state.Entry{Kind: state.EntryStep, Text: output, Step: &step})
}

func byLevel() *state.Answer {
	return &state.Answer{Decision: state.Once, Place: state.ByRule, Rule: "auto work"}
}

func someWork() (w fakeWork) {
	w.add(state.Entry{Kind: state.EntryTask, Text: "Fix the total"})
	w.add(state.Entry{Kind: state.EntryReply, Text: "I'll run **the tests** first."})
	w.ran("npm test", "first line\n"+strings.Repeat("more\n", 20)+"\x1b[31m1 failing\x1b[0m", 1, byLevel())
	w.ran("git push", "50%\r100%\ndone \x1b]0;title\a", 0, &state.Answer{Decision: state.Once, Place: state.InChat, By: "Mei"})
	w.files = []state.FileDiff{
		{FileChange: state.FileChange{Path: "src/cart.js", Added: 1, Removed: 1}, Patch: "@@ -7,2 +7,2 @@\n same\n-floor\n+round\n"},
		{FileChange: state.FileChange{Path: "logo.png"}},
	}
	return w
}

func longWork(steps int) (w fakeWork) {
	w.add(state.Entry{Kind: state.EntryTask, Text: "The very first task"})
	for i := range steps {
		w.ran(fmt.Sprintf("make step-%d.", i), strings.Repeat("a line of its output, 第二行\n", 40)+fmt.Sprintf("result-%d.", i), i%2, byLevel())
	}
	return w
}

// atWork is a status with one session, which works.
func atWork() state.Status {
	status := busy()
	status.SpentToday, status.Deliveries = 1.5, nil
	status.Sessions = []state.Session{{
		ID: "s1", Title: "Fix the checkout", Directory: "/code/shop", State: state.Working, Started: noon(), Context: state.Context{Used: 68, Window: 200},
		ToDos: &state.ToDos{{Text: "Find the bug", Status: state.ToDoCompleted}, {Text: "Mend it", Status: state.ToDoRunning}, {Text: "Test it"}},
	}}
	return status
}

// watching starts a dashboard on one session that has done some work.
func watching(t failer, width, height int, work fakeWork) *driver {
	d := start(t, width, height, atWork())
	d.bridge.work = work
	d.movesOn()
	return d
}

// movesOn tells the dashboard that the first session has done something.
func (d *driver) movesOn() {
	status := d.status
	status.Sessions = slices.Clone(status.Sessions)
	d.wait(time.Second)
	status.Sessions[0].Updated = d.time
	d.send(status)
}

// read returns the calls that have read work since it was last asked.
func (d *driver) read() string {
	reads := d.bridge.work.reads
	d.bridge.work.reads = nil
	return strings.Join(reads, ", ")
}

func (d *driver) searches(text string) {
	d.presses("/")
	d.types(text, 0)
	d.presses("enter")
}

func TestWithNothingWaitingTheScreenShowsTheWork(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		d := watching(t, width, height, someWork())
		d.sees("Fix the checkout", "1/3", "✓ Find the bug", "→ Mend it", "○ Test it", "34%", "✕ $ npm test exit 1", "✓ $ git push", "✓ Mei", "$1.50")
		if width >= 60 {
			d.sees("1 failing", "» auto work", "1.2s")
		} else {
			d.sees("» rule")
		}
		d.bridge.work.ran("make next", "", 0, nil)
		d.movesOn()
		d.sees("$ make next")
	})
}

func TestARequestTakesTheScreenAndGivesItBack(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		d, asking := watching(t, width, height, someWork()), atWork()
		asking.Pending = []state.Request{bash("r1", "rm -rf build", "high")}
		d.presses("enter", "tab")
		d.send(asking)
		d.sees("$ rm -rf build", "y run")
		d.send(atWork())
		d.sees("+ round")

		d.presses("/")
		d.send(asking)
		d.seesNo("y run")
		d.presses("esc")
		d.sees("$ rm -rf build", "y run")
		d.did()
	})
}

func TestASessionInDepth(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		d := watching(t, width, height, someWork())
		d.presses("enter")
		d.sees("34%", "→ Mend it", "1 failing", "$ git push", "exit 0 ✓ Mei", "100%", "done ⟨U+001B⟩]0;title⟨U+0007⟩", "● live")
		d.seesNo("50%")
		d.presses("g")
		d.sees("Fix the total", "I'll run the tests first.", "$ npm test exit 1 »", "… 17 lines")
		d.seesNo("first line")
		d.presses("e", "g")
		d.sees("first line")

		d.presses("tab")
		d.sees("src/cart.js +1 -1", "- floor", "+ round")
		if width >= 60 {
			d.sees("8 + round")
		}
		d.presses("]")
		d.sees("the file is binary")
		d.presses("tab")
		d.sees("✓ Find the bug", "○ Test it")
		d.presses("x", "enter", "esc")
		d.sees("enter open")
		d.did("stop s1")
	})
}

func TestATranscriptFollowsOnlyAtItsEnd(t *testing.T) {
	d := watching(t, 70, 40, longWork(100))
	d.presses("enter")
	d.bridge.work.ran("make live", "", 0, nil)
	d.movesOn()
	d.sees("make live")

	d.presses("b")
	before := d.text()
	d.read()
	for i := range 60 {
		d.bridge.work.ran(fmt.Sprint("make later-", i), "", 0, nil)
		d.movesOn()
	}
	if reads := d.read(); reads != "" || before[strings.Index(before, "Transcript"):] != d.text()[strings.Index(d.text(), "Transcript"):] {
		t.Fatalf("scrolled up, it read %q and shows:\n%s", reads, d.text())
	}
	d.presses("G")
	d.sees("make later-59", "● live")
	d.searches("step-99.")
	d.sees("make step-99.", "make live", "make later-0")
}

func TestARunningCommandsOutputGrows(t *testing.T) {
	work := someWork()
	work.add(state.Entry{Kind: state.EntryStep, Step: &state.Step{Tool: "bash", Subject: "make slow", Status: state.CallRunning}})
	d := watching(t, 70, 40, work)
	d.presses("enter")
	work.entries[len(work.entries)-1].Text = "half way"
	d.wait(time.Second)
	d.sees("half way")

	work.entries[len(work.entries)-1].Step = &state.Step{Tool: "bash", Subject: "make slow", Status: state.CallCompleted}
	d.movesOn()
	d.read()
	if d.wait(time.Minute); len(d.bridge.work.reads) > 0 {
		t.Errorf("with no command running it read %s", d.read())
	}
}

func TestTenThousandStepsAreSearchedInBoundedMemory(t *testing.T) {
	d := watching(t, 70, 24, longWork(10_000))
	d.read()
	d.presses("enter")
	if reads := d.read(); reads != "page " {
		t.Errorf("opening it read %q", reads)
	}
	d.searches("RESULT-17.")
	d.sees("make step-17.", "result-17.")
	d.presses("[")
	d.sees("No match for result-17. above")
	d.searches("step-9990.")
	d.presses("]")
	d.sees("make step-9990.")
	d.presses("esc", "g")
	d.sees("The very first task", "make step-0.")
	held := 0
	for _, b := range d.inDepth().transcript.blocks {
		if b.draw != nil {
			held++
		}
	}
	if held > 300 {
		t.Errorf("%d entries are in memory", held)
	}
	d.presses("G", "b")
	d.sees("result-9995.")
}

func TestOnlyWhatShowsIsRead(t *testing.T) {
	d := watching(t, 70, 40, someWork())
	d.read()
	for _, step := range [][2]string{{"?", ""}, {"esc", "feeds s1, feeds s1"}, {"enter", "page , page "}, {"tab", "files, patch src/cart.js"}, {"3", ""}} {
		d.presses(step[0])
		d.movesOn()
		if reads := d.read(); reads != step[1] {
			t.Errorf("after %s it read %q, want %q", step[0], reads, step[1])
		}
	}
}

func TestATranscriptThatCannotBeReadSaysWhy(t *testing.T) {
	d := watching(t, 70, 40, fakeWork{err: errors.New("no OpenCode is connected")})
	d.read()
	d.presses("enter")
	d.sees("Can't read the transcript: no OpenCode is connected", "Reply in s1")
	if d.wait(time.Minute); len(d.bridge.work.reads) != 1 {
		t.Errorf("it kept trying: %s", d.read())
	}
	d.bridge.work = someWork()
	d.movesOn()
	d.sees("git push")
	d.seesNo("Can't read")
	d.send(state.Status{})
	d.seesNo("Transcript")
}

func TestSessionsAreFilteredAndEndedOnesHidden(t *testing.T) {
	d := start(t, 70, 40, busy())
	listed := func(want ...string) {
		t.Helper()
		if !slices.Equal(d.sessions.ids, want) {
			t.Fatalf("it lists %v, want %v", d.sessions.ids, want)
		}
	}
	d.searches("文档")
	listed("s2")
	d.sees("1 of 3 /文档")
	d.presses("esc")
	d.searches("CALLERS")
	listed("s1", "s3")
	d.presses("esc", "h")
	listed("s1", "s3")
	d.presses("h")
	listed("s1", "s3", "s2")
}

func TestSessionsAtWorkKeepTheirPlaces(t *testing.T) {
	first, second := state.Session{ID: "b", State: state.Working, Started: noon()}, state.Session{ID: "a", State: state.Working, Started: noon().Add(time.Second)}
	for _, newestFirst := range [][]state.Session{{first, second}, {second, first}} {
		if d := start(t, 70, 40, state.Status{Sessions: newestFirst}); !slices.Equal(d.sessions.ids, []string{"b", "a"}) {
			t.Errorf("the order is %v", d.sessions.ids)
		}
	}
}

func TestASessionWithNoTitleShowsItsProjectAndNew(t *testing.T) {
	atEachSize(t, func(t *testing.T, width, height int) {
		status := busy()
		status.Sessions[1] = state.Session{ID: "ses_raw", Directory: "/code/blog", State: state.Working}
		d := start(t, width, height, status)
		for _, key := range []string{"G", "enter"} {
			d.presses(key)
			d.sees("blog", "new")
			d.seesNo("ses_raw")
		}
	})
}

func TestAClickOnAnotherSessionClosesTheOpenOne(t *testing.T) {
	d := start(t, 160, 50, busy())
	d.presses("enter", "4")
	row := slices.IndexFunc(strings.Split(d.text(), "\n"), func(row string) bool { return strings.Contains(row, "○ idle     文档") })
	d.send(tea.MouseClickMsg{X: 5, Y: row, Button: tea.MouseLeft})
	d.sees("Reply in s2")
	d.seesNo("Transcript")
}

func TestASessionWhoseOpenCodeExitsKeepsWhatWasRead(t *testing.T) {
	d := watching(t, 70, 40, longWork(100))
	d.presses("enter")
	d.status.Sessions[0].State = state.Gone
	d.read()
	d.movesOn()
	d.searches("step-3.")
	d.sees("Its OpenCode has exited", "make step-99.", "No match for step-3. above")
	if reads := d.read(); reads != "" {
		t.Errorf("it read %s", reads)
	}
}
