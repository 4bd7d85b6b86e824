package stake

import (
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/internal/clip"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

const (
	// mostItems is how many files or commits a line names, and mostScriptLines how much of a script it shows.
	mostItems       = 5
	mostScriptLines = 8
	// mostLists is how many branches, and how many scripts, get a line.
	mostLists = 4
	longItem  = 400
)

// lines says a stake in sentences.
func (f *findings) lines(stake state.Stake) (lines []state.StakeLine) {
	for how, verb := range []words.Phrase{Removed: words.StakeRemoves, Overwritten: words.StakeOverwrites} {
		if files := f.counted[how]; files.Count+files.Repositories > 0 {
			lines = append(lines, f.filesLine(verb, files, stake.AtLeast))
		}
	}
	if files := f.counted[Discarded]; files.Count > 0 {
		lines = append(lines, listed(words.StakeDiscards.Text(amount(words.StakeFiles, files.Count, stake.AtLeast)), below(files.unsaved, f.base), files.Count, true))
	}
	switch {
	case len(lines) > 0, stake.AtLeast:
	case f.triedDiscarding:
		lines = append(lines, state.StakeLine{Text: words.StakeNoChanges.Text()})
	case f.triedRemoving:
		lines = append(lines, state.StakeLine{Text: words.StakeNoFiles.Text()})
	}
	for _, list := range f.history[:min(len(f.history), mostLists)] {
		lines = append(lines, list.line())
	}
	if more := len(f.history) - mostLists; more > 0 {
		lines = append(lines, state.StakeLine{Text: words.StakeMoreBranches.Text(more), Grave: slices.ContainsFunc(f.history[mostLists:], commits.loses)})
	}
	// The riskiest scripts come first, so that they are never the ones left out.
	scripts := slices.Clone(f.scripts)
	slices.SortStableFunc(scripts, func(a, b policy.Script) int { return order(a) - order(b) })
	for _, script := range scripts[:min(len(scripts), mostLists)] {
		lines = append(lines, scriptLine(script))
	}
	switch {
	case stake.Cut && len(lines) == 0:
		lines = append(lines, state.StakeLine{Text: words.StakeNoTime.Text()})
	case (f.unresolved || f.unanswered) && !stake.Cut && (len(f.scripts) == 0 || f.triedRemoving):
		lines = append(lines, state.StakeLine{Text: words.StakeUnresolved.Text()})
	}
	return lines
}

func order(script policy.Script) int {
	if script.Rating.Level == risk.High {
		return 0
	}
	return 1
}

func amount(unit words.Phrase, count int, atLeast bool) state.Text {
	if atLeast {
		return words.StakeAtLeast.Text(unit.Text(count))
	}
	return unit.Text(count)
}

func listed(text state.Text, items []string, count int, grave bool) state.StakeLine {
	line := state.StakeLine{Text: text, Grave: grave}
	for _, item := range items[:min(len(items), mostScriptLines)] {
		line.Items = append(line.Items, clip.Text(item, longItem))
	}
	if len(line.Items) > 0 {
		line.More = count - len(line.Items)
	}
	return line
}

func below(paths []string, base string) (names []string) {
	for _, path := range paths {
		names = append(names, strings.TrimPrefix(path, base+"/"))
	}
	return names
}

func (f *findings) filesLine(verb words.Phrase, files counted, atLeast bool) state.StakeLine {
	var clauses []state.Text
	untold := files.Count - files.Changed - files.Untracked - files.Outside - files.Ignored - files.Committed
	for _, kind := range []struct {
		count int
		how   words.Phrase
	}{
		{files.Untracked, words.StakeUntracked}, {files.Changed, words.StakeChanged}, {files.Outside, words.StakeOutside},
		{untold, words.StakeUntold}, {files.Ignored, words.StakeIgnored}, {files.Committed, words.StakeCommitted},
	} {
		switch {
		case kind.count == 0:
		case kind.count < files.Count:
			clauses = append(clauses, words.StakeSome.Text(kind.count, kind.how.Text()))
		case kind.count == 1:
			clauses = append(clauses, kind.how.Text())
		default:
			clauses = append(clauses, words.StakeAll.Text(kind.how.Text()))
		}
	}
	if files.Repositories > 0 {
		clauses = append(clauses, words.StakeRepositories.Text(files.Repositories))
	}
	count := amount(words.StakeFiles, files.Count, atLeast)
	if f.generous && !atLeast {
		count = words.StakeUpTo.Text(count)
	}
	text := verb.Text(count, size(files.Bytes), words.Join(clauses))
	return listed(text, below(files.unsaved, f.base), files.Changed+files.Untracked, files.Count > files.Ignored+files.Committed || files.Repositories > 0)
}

// size counts in thousands, as a Mac's Finder does.
func size(bytes int64) string {
	if bytes < 1000 {
		return fmt.Sprint(bytes, " B")
	}
	value, units := float64(bytes)/1000, []string{"kB", "MB", "GB", "TB"}
	for ; value >= 999.95 && len(units) > 1; units = units[1:] {
		value /= 1000
	}
	return fmt.Sprintf("%.1f %s", value, units[0])
}

func (c commits) loses() bool { return c.fate != state.Pushed && len(c.ids) > 0 }

func (c commits) line() state.StakeLine {
	count := amount(words.StakeCommits, len(c.ids), c.atLeast)
	var text state.Text
	switch {
	case c.kind == stashRef:
		text = words.StakeDropsStash.Text(c.ref, clip.Text(c.subjects[0], 100), amount(words.StakeFiles, len(c.files), c.atLeast))
		return listed(text, c.files[:min(len(c.files), mostItems)], len(c.files), true)
	case c.fate == state.Pushed:
		text = map[refKind]words.Phrase{oldBranch: words.StakePushes, newBranch: words.StakePushesNew, tagRef: words.StakePushesTag}[c.kind].Text(c.from, c.ref, count)
		if c.more {
			text = words.StakePushesMore.Text(text)
		}
	case len(c.ids) == 0 && !c.atLeast:
		text = words.StakeKeepsCommits.Text(c.ref)
		if c.fate == state.Dropped {
			text = words.StakeDropsNone.Text(c.ref)
		}
	case c.fate == state.Dropped:
		text = words.StakeDrops.Text(count, c.ref)
	default:
		text = words.StakeLosesCommits.Text(count, c.ref)
	}
	return listed(text, c.subjects[:min(len(c.subjects), mostItems)], len(c.ids), c.loses())
}

// scriptLine shows the start of a script, or else the lines that make it a high risk.
func scriptLine(script policy.Script) state.StakeLine {
	var all, marked []string
	at := 0
	for line := range strings.Lines(script.Text) {
		from := at
		at += len(line)
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if all = append(all, line); slices.ContainsFunc(script.Rating.Marks, func(mark [2]int) bool { return mark[0] < at && from < mark[1] }) {
			marked = append(marked, line)
		}
	}
	high, shown := script.Rating.Level == risk.High, all
	if high && len(all) > mostScriptLines && len(marked) > 0 {
		shown = marked
	}
	return listed(words.StakeScript.Text(clip.Text(script.Name, 100), string(script.Rating.Level)), shown, len(all), high)
}
