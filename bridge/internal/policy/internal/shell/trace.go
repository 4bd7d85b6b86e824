package shell

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/risk"
)

// maxTraced is the most names that a glob is followed to in a trace.
const maxTraced = 5000

// A Trace is what a command may do, in order, with every branch taken. Its
// globs are expanded against the disk as it is now.
type Trace struct {
	Steps   []Step
	Scripts []Script
	// SeeksScript says that the command may run a script, whether or not that was found.
	SeeksScript bool
	// Partial says that some of the command could not be followed.
	Partial bool

	// finished is the script that was read last, and finishedBy the call that runs it.
	finished   string
	finishedBy *call
}

// A Step is a call, or the replacing of a file by a redirection or by a program such as tee.
type Step struct {
	Words  []tools.Word
	Writes *tools.Word
	// Folder is the working folder with its symlinks followed, or empty if it is not known.
	Folder string
	// OtherRepository says that a variable points git away from the folder's own repository.
	OtherRepository bool
}

// A Script is shell text that a command runs by a name.
type Script struct {
	Name, Text string
	Rating     risk.Rating
}

// Follow traces a command that starts in a folder.
func Follow(m *places.Map, rules []risk.Rule, folder, command string) Trace {
	w := &walker{places: m, rules: rules, ratings: map[string]risk.Rating{}, trace: &Trace{}}
	w.input = anything
	w.text(command, scope{folders: []places.Folder{{Path: folder}}})
	if len(w.Unread) > 0 {
		w.trace.missed()
	}
	return *w.trace
}

func (c *call) record(step Step) {
	if c.w.trace == nil {
		return
	}
	step.Folder = c.Dir()
	if step.Words = slices.Clone(step.Words); step.Writes != nil {
		step.Writes = new(asTemporary(*step.Writes))
	}
	for i, word := range step.Words {
		step.Words[i] = asTemporary(word)
	}
	step.OtherRepository = slices.ContainsFunc([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}, func(name string) bool {
		return c.scope.variables[name] != nil
	})
	c.w.trace.Steps = append(c.w.trace.Steps, step)
}

// asTemporary spells a name that mktemp is yet to make as one that does not exist, since nothing there can be lost.
func asTemporary(word tools.Word) tools.Word {
	if madeUp(word) && strings.HasPrefix(word.Text, "/tmp/tmp.") {
		return literal(word.Text + standIn)
	}
	if before, _, found := strings.Cut(word.Text, standIn); found && !strings.HasPrefix(before, "/tmp/") {
		return tools.Word{Text: before, Certainty: tools.Quoted}
	}
	return word
}

// recordScript notes a script, and returns what to call once it has been read.
func (c *call) recordScript(name, text string) (done func()) {
	t := c.w.trace
	if t == nil {
		return func() {}
	}
	known := slices.ContainsFunc(t.Scripts, func(s Script) bool { return s.Name == name && s.Text == text })
	// Every Python environment has the same activate, which tells a person nothing.
	if rating := c.w.rate(text); !known && (rating.Level == risk.High || !strings.HasSuffix(name, "/bin/activate")) {
		t.Scripts = append(t.Scripts, Script{name, text, rating})
	}
	return func() { t.finished, t.finishedBy = text, c }
}

// repeats reports whether inline text is the script that the call has just run.
// A runner's script may be judged in both ways, but it runs once.
func (t *Trace) repeats(c *call, text string) bool {
	return t != nil && t.finishedBy == c && slices.Equal(strings.Fields(t.finished), strings.Fields(text))
}

func (t *Trace) missed() {
	if t != nil {
		t.Partial = true
	}
}

func (t *Trace) limit(matches []string) []string {
	if len(matches) > maxTraced {
		t.missed()
		return matches[:maxTraced]
	}
	return matches
}
