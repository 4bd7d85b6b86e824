// Package risk rates what an agent asks to do: a shell command, an edit, or
// another kind of access. A rating only informs a person and never approves.
// Nothing here runs a command or reads the disk or the environment.
package risk

// Level says how much harm a request can do.
type Level string

// The levels, from the least harm to the most.
const (
	Low    Level = "low"
	Medium Level = "medium"
	High   Level = "high"
)

func (l Level) rank() int {
	switch l {
	case Low:
		return 1
	case Medium:
		return 2
	case High:
		return 3
	}
	return 0
}

// Higher returns the higher of two levels. An unknown level counts for
// nothing, so two unknown ones give the empty level.
func Higher(a, b Level) Level {
	switch {
	case b.rank() > a.rank():
		return b
	case a.rank() > 0:
		return a
	}
	return ""
}

// Rating is a level with its reason.
type Rating struct {
	Level Level
	// Marks are the dangerous parts of a command rated high, as sorted,
	// disjoint [start, end) byte ranges.
	Marks [][2]int

	reason  reason
	tampers bool
}

// Tampers reports whether any part of the request touches KiroHook or the
// settings that make the agent ask, whichever reason the rating gives. It is
// also true of a request that could not be checked to its end.
func (r Rating) Tampers() bool { return r.tampers }

// Why gives the reason as one short line, in Chinese for "zh" and otherwise in
// English. It never quotes the command, so it holds no text of the agent's.
func (r Rating) Why(lang string) string {
	if r.reason == nil {
		return ""
	}
	return r.reason.In(lang)
}

// raise keeps the first reason of the highest level, except that a reason
// which says something wins over one which does not.
func (r *Rating) raise(level Level, why reason) {
	if why == tampers || why == ownFiles || why == tooLarge || why == unchecked {
		r.tampers = true
	}
	if level.rank() > r.Level.rank() || level == r.Level && weight(why) > weight(r.reason) {
		r.Level, r.reason = level, why
	}
}
