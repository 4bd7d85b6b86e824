package stake

import (
	"slices"

	"kirohook/bridge/state"
)

// Grown reports whether more is at stake now than a person was shown. With again, they have been asked
// twice, and ignored files no longer count: a build that keeps writing would otherwise never let an answer through.
func Grown(shown, now state.Stake, again bool) bool {
	if shown.Cut {
		return false // "At least" has promised no bound.
	}
	for _, pair := range [][2]state.Files{{shown.Removes, now.Removes}, {shown.Overwrites, now.Overwrites}, {shown.Discards, now.Discards}} {
		was, is := pair[0], pair[1]
		if is.Repositories > was.Repositories || is.Changed+is.Untracked+is.Outside > was.Count-was.Committed-was.Ignored {
			return true
		}
		// A log that is being written grows a little all the time.
		if !again && (is.Count > was.Count || is.Bytes > 2*was.Bytes) {
			return true
		}
	}
	for _, is := range now.Commits {
		if is.Count > 0 && !slices.ContainsFunc(shown.Commits, func(was state.Commits) bool {
			return was.Fate == is.Fate && was.Ref == is.Ref && (was.Count > is.Count || was.Count == is.Count && slices.Equal(was.Subjects, is.Subjects))
		}) {
			return true
		}
	}
	return slices.ContainsFunc(now.Scripts, func(is state.Script) bool { return !slices.Contains(shown.Scripts, is) })
}
