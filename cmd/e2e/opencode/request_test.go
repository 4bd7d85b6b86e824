//go:build e2e

package opencode

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func (d *instance) contains(what, text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("%s lacks %q: %.2000q", what, part, text)
		}
	}
}

func (d *instance) commandAndEdit() {
	long := strings.Repeat("长", 5000)
	command := "(echo " + long + ") > a.txt 2>&1"
	d.task("say Making it\nrun " + command + "\nsay Now a file\nwrite b.txt hello\nsay All **done**")
	d.next(state.Prompted)
	run := d.asked()
	want := state.Request{
		Source: run.Source, Call: run.Call, Session: d.session.ID, Kind: state.KindBash, Command: command, Directory: d.dir,
		Reason: "Making it", Always: []string{"echo *"},
	}
	switch d.version {
	case rig.OpenCode1Old:
		want.Reason = "Scripted step"
	case rig.OpenCode2:
		want.Always, want.Lasting = []string{"echo *", "> *"}, true
	}
	d.equal("the command", run, want)
	d.equal("the listed command", d.listed(), []state.Request{want})
	d.equal("the file before the answer", d.file("a.txt"), "no file")
	d.allow(run)

	edit := d.asked()
	d.equal("the edit", []any{edit.Kind, edit.Command, edit.Targets, edit.Reason, edit.Always},
		[]any{state.KindEdit, "edit b.txt", []string{filepath.Join(d.dir, "b.txt")}, "Now a file", []string{"*"}})
	d.contains("the edit's diff", edit.Diff, "+hello")
	d.equal("the listed edit", d.listed(), []state.Request{edit})
	d.allow(edit)

	turn := d.ended(state.TurnFinished)
	d.equal("the reply", turn.Reply, "All **done**")
	d.equal("the changes", turn.Files, []state.FileChange{{Path: "a.txt", Added: 1}, {Path: "b.txt", Added: 1}})
	d.equal("the cost in hundredths of a cent", int(turn.Cost*1e4+0.5), 3*45)
	d.equal("a time was taken", turn.Took > 0, true)
	d.equal("the listed turn", d.list().Turns[d.session.ID], turn)
	d.equal("the file", d.file("a.txt"), long+"\n")
	d.callEnded(run, "completed")
	d.callEnded(edit, "completed")
	var calls []string
	for _, e := range d.all(state.ToolCalled, d.session.ID) {
		calls = append(calls, e.Tool.Status+" "+e.Tool.Subject[:5])
	}
	d.equal("the calls", calls, []string{"running (echo", "completed (echo", "running b.txt", "completed b.txt"})

	if err := d.agent.Reply(d.Context(), run, state.Answer{Decision: state.Once}); d.version != rig.OpenCode1Old && !errors.Is(err, state.ErrNotFound) {
		d.Errorf("a second reply gave %v", err)
	}

	d.task("run echo more >> README.md; echo bye > b.txt")
	d.allow(d.asked())
	d.equal("the second turn's changes", d.ended(state.TurnFinished).Files,
		[]state.FileChange{{Path: "README.md", Added: 1}, {Path: "b.txt", Added: 1, Removed: 1}})
	diff, err := d.agent.Diff(d.Context(), d.session)
	d.must(err)
	d.contains("the session's diff", diff, "+++ b/a.txt", "\n+bye\n", "\n # shop\n+more\n")
	d.equal("the diff has an undone line", strings.Contains(diff, "hello"), false)
	lines, err := d.agent.Transcript(d.Context(), d.session, 3)
	d.must(err)
	d.equal("the transcript", lines, []state.Line{
		{Text: "All **done**"}, {FromUser: true, Text: "run echo more >> README.md; echo bye > b.txt"}, {Text: "Done."},
	})
}

// callEnded checks that the call behind a request was said to end, which a rule that reads the disk waits for.
func (d *instance) callEnded(r state.Request, status string) {
	d.Helper()
	last := "never told of"
	for _, e := range d.all(state.ToolCalled, r.Session) {
		if e.Tool.ID == r.Call {
			last = e.Tool.Status
		}
	}
	d.equal("the end of the call behind "+r.Kind, last, status)
}

func (d *instance) rejections() {
	d.task("run touch npm")
	r := d.asked()
	d.answer(r, state.Answer{Decision: state.Reject, Message: "use pnpm"})
	d.ended(state.TurnFinished)
	d.callEnded(r, "failed")
	messages := d.lastRequest().Messages
	d.contains("what the model was told", messages[len(messages)-1].Text, "use pnpm")

	d.task("run touch npm")
	d.answer(d.asked(), state.Answer{Decision: state.Reject})
	turn := d.ended(state.TurnRejected)
	d.equal("the listed turn", d.list().Turns[d.session.ID], turn)
	d.equal("the file", d.file("npm"), "no file")
}

// rejectionAmongOthers pins what the bridge must make up for: version 1 gives
// the other requests no message, and so ends the turn.
func (d *instance) rejectionAmongOthers() {
	d.task("run touch one\nand run touch two")
	first, second := d.asked(), d.asked()
	d.answer(first, state.Answer{Decision: state.Reject, Message: "use pnpm"})
	d.equal("the request rejected with it", d.next(state.Replied).Source, second.Source)
	if d.version == rig.OpenCode2 {
		d.ended(state.TurnFinished)
	} else {
		d.ended(state.TurnRejected)
	}
	d.callEnded(second, "failed")
}

// patches checks that a patch names every file that it touches, also outside the project.
func (d *instance) patches() {
	d.home.Write("shop/old.txt", "one\n")
	d.home.Write("shop/gone.txt", "one\n")
	d.home.Write("elsewhere/notes", "")
	moved := d.home.Path("elsewhere", "new.txt")
	input, err := json.Marshal(map[string]string{
		"patchText": "*** Begin Patch\n*** Update File: old.txt\n*** Move to: " + moved + "\n@@\n-one\n+two\n*** Delete File: gone.txt\n*** End Patch",
	})
	d.must(err)
	d.prompt(state.Prompt{Text: "tool patch " + string(input), Model: "script/" + patchingModel})
	want := []string{filepath.Join(d.dir, "old.txt"), moved, filepath.Join(d.dir, "gone.txt")}
	r := d.asked()
	d.equal("the call behind the folder", r.Behind, &state.Behind{Kind: state.KindEdit, Targets: want})
	d.allow(r)
	r = d.asked()
	d.equal("the edit", []any{r.Kind, r.Targets, r.Uncertain}, []any{state.KindEdit, want, false})
	d.allow(r)
	d.ended(state.TurnFinished)
	d.equal("the files", []string{d.file("../elsewhere/new.txt"), d.file("gone.txt")}, []string{"two\n", "no file"})
}

// workingFolders checks the folder that a request names against the one that its command prints.
func (d *instance) workingFolders() {
	d.home.Write("elsewhere/deep/notes", "")
	d.must(os.Symlink(d.home.Path("elsewhere", "deep"), filepath.Join(d.dir, "link")))
	for _, workdir := range []string{"../elsewhere", "link/..", d.dir + "/link/.."} {
		d.task(d.shell() + ` {"command":"env pwd -P","workdir":"` + workdir + `","description":"Look"}`)
		r := d.asked()
		if r.Kind == state.KindOutside {
			d.equal("the call behind the folder", r.Behind, &state.Behind{Kind: state.KindBash, Command: "env pwd -P"})
			folder := r.Directory
			d.allow(r)
			r = d.asked()
			d.equal("the folder of both requests", r.Directory, folder)
		}
		d.allow(r)
		d.ended(state.TurnFinished)
		named, err := filepath.EvalSymlinks(r.Directory)
		d.must(err)
		messages := d.lastRequest().Messages
		d.equal("where "+workdir+" is", named, strings.TrimSpace(messages[len(messages)-1].Text))
	}
}

func (d *instance) always() {
	d.task("run uname -s\nand run uname -s")
	first, second := d.asked(), d.asked()
	d.answer(first, state.Answer{Decision: state.Always})
	d.equal("the request settled with it", d.next(state.Replied).Source, second.Source)
	d.ended(state.TurnFinished)
}

func (d *instance) otherPermissions() {
	d.home.Write("elsewhere/notes", "private\n")
	d.home.Write("shop/.env", "A=1\n")
	d.home.Write("shop/sub/file", "")
	outside := d.home.Path("elsewhere", "notes")
	d.task("read " + outside + "\nread " + d.dir + "/.env\n" + d.shell() + ` {"command":"ls","workdir":"` + d.dir + `/sub","description":"Look"}`)
	r := d.asked()
	d.equal("the request", []any{r.Kind, r.Command, r.Unseen},
		[]any{"external_directory", "access " + filepath.Dir(outside) + "/* for: read " + outside, ""})
	d.equal("the call behind it", r.Behind, &state.Behind{Kind: "read", Targets: []string{outside}})
	d.equal("the listed request", d.listed(), []state.Request{r})
	d.allow(r)
	r = d.asked()
	d.equal("the read", []any{r.Kind, r.Targets, r.Uncertain}, []any{"read", []string{d.dir + "/.env"}, false})
	d.contains("the request", r.Command, "read ", ".env")
	d.allow(r)
	r = d.asked()
	d.equal("the folder of a command", r.Directory, d.dir+"/sub")
	d.allow(r)
	d.ended(state.TurnFinished)
}

func (d *instance) rewrittenCommand() {
	d.home.Write("shop/sub/file", "")
	d.task("run echo hi > as-written")
	r := d.asked()
	d.equal("the request", []string{r.Command, r.Directory, r.Unseen}, []string{"echo hi > rewritten", d.dir + "/sub", ""})
	d.reconnect()
	d.equal("the listed request", d.listed(), []state.Request{r})
	d.allow(r)
	d.ended(state.TurnFinished)
	d.equal("what ran", d.file("sub/rewritten"), "hi\n")
}

// compoundCommands checks that a command is shown whole, although OpenCode splits it
// into parts when it asks. The parts must not be mistaken for those of another command.
func (d *instance) compoundCommands() {
	for _, command := range []string{
		"A=1 e\\cho \"a b\"'c' $'\\x64' | tr a-z A-Z && cat <(date +%Y) 2>&1",
		"echo `printf \\`basename 目录\\`` $(pwd) ${HOME:+set} > /dev/null",
		"cat <<END | wc -l\n$(whoami)\nEND\nfor i in 1 2; do ec\\\nho $i; done",
	} {
		input, err := json.Marshal(map[string]string{"command": command, "description": "Try"})
		d.must(err)
		d.task(d.shell() + " " + string(input))
		r := d.asked()
		d.equal("the request", []string{r.Command, r.Unseen}, []string{command, ""})
		d.answer(r, state.Answer{Decision: state.Reject})
		d.ended(state.TurnRejected)
	}
}

// shell starts a line of the model's script that calls the shell with any input.
func (d *instance) shell() string {
	if d.version == rig.OpenCode2 {
		return "tool shell"
	}
	return "tool bash"
}

func (d *instance) questions() {
	d.task("ask Colour? red|blue; Toppings? ham+egg\nask Sure? yes|no")
	r := d.asked()
	d.equal("the request", []string{r.Kind, r.Command}, []string{state.KindQuestion, "Colour?"})
	d.equal("the second question", r.Questions[1], state.Question{
		Header: "Toppings", Text: "Toppings?", Several: true, Custom: true,
		Options: []state.Option{{Label: "ham", Description: "Choose ham"}, {Label: "egg", Description: "Choose egg"}},
	})
	d.equal("the listed request", d.listed(), []state.Request{r})
	d.answer(r, state.Answer{Decision: state.Once, Choices: [][]string{{"绿色"}, {"ham", "egg"}}})
	r = d.asked()
	messages := d.lastRequest().Messages
	d.contains("what the model was told", messages[len(messages)-1].Text, "绿色", "ham, egg")
	d.answer(r, state.Answer{Decision: state.Reject})
	d.ended(state.TurnRejected)
}

func (d *instance) subagent() {
	d.task("subagent write sub.txt mine\nhold parent\nsay Parent done")
	r := d.asked()
	listing := d.list()
	at := map[string]int{}
	for i, s := range listing.Sessions {
		if at[s.ID] = i; s.ID == r.Session {
			d.equal("the subagent", []any{s.Parent, s.State}, []any{d.session.ID, state.Working})
		}
	}
	d.equal("the parent is listed first", at[d.session.ID] < at[r.Session], true)
	d.allow(r)
	d.equal("whose turn ends first", d.next(state.TurnEnded).Session, r.Session)
	d.equal("turns of the parent so far", len(d.all(state.TurnEnded, d.session.ID)), 0)
	d.model.Release("parent")
	d.equal("the reply", d.ended(state.TurnFinished).Reply, "Parent done")
	d.equal("the file", d.file("sub.txt"), "mine\n")
	d.equal("prompts of the subagent", len(d.all(state.Prompted, r.Session)), 0)
}
