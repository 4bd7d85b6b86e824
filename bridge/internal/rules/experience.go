package rules

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/clip"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// recentApprovals is how far back presses are counted. Rejections and high risks count for as long as they are kept.
const recentApprovals = 1000

// ErrNotSuggested is for a suggestion that a later answer or rule has overtaken.
var ErrNotSuggested = errors.New("that rule is no longer suggested: look at the list again")

// Experience is what the person has answered. Like a Case, it is taken within a change and judged outside it.
type Experience struct {
	auto    state.Auto
	terms   policy.Terms
	answers []store.Request
	// folders are those of the root sessions that are still known.
	folders map[string]string
}

// Recall reads the person's answers from the history.
func Recall(tx *change.Tx) Experience {
	e := Experience{auto: Auto(tx), terms: policy.Terms{Risk: tx.Settings.Risk, Rules: inForce(tx)}, folders: map[string]string{}}
	if tx.Unconfigured {
		return e // The settings that could not be read may hold a deny.
	}
	e.answers = slices.DeleteFunc(tx.Precedents(recentApprovals), func(r store.Request) bool {
		return r.Answer == nil || r.Answer.ByRule() || r.Kind == state.KindQuestion || r.Kind == state.KindConfirm
	})
	for _, r := range e.answers {
		root, _ := tx.Sessions.Get(r.Root)
		e.folders[r.Root] = root.Directory
	}
	return e
}

// Suggest lists the rules that would have saved the most presses. It reads the disk.
func (e Experience) Suggest() []state.Suggestion {
	var history []policy.Answered
	places, projects := map[string]int{}, map[string]string{}
	for _, r := range e.answers {
		a := policy.Answered{Request: r.Request, Terms: e.terms, Rejected: r.Answer.Decision == state.Reject, High: r.Risk == "high"}
		folder := cmp.Or(e.folders[r.Root], r.Directory)
		if _, known := projects[folder]; !known {
			projects[folder] = policy.Project(folder)
		}
		// A command may have run outside its project, so a forgotten session's folder is trusted only if its name fits.
		sure := projects[folder] != "" && (state.Project(folder) == r.Project || state.Project(projects[folder]) == r.Project)
		if !a.Rejected && !a.High && (!sure || r.Automatic || r.Redacted || r.Outcome != state.Approved) {
			continue
		}
		a.Terms.Folder = cmp.Or(projects[folder], folder)
		a.Terms.Level = levelIn(e.auto, a.Terms.Folder)
		// It is judged as a new request of a new session would be.
		a.Request.Root, a.Request.Risk = "", cmp.Or(r.OwnRisk, r.Risk)
		key := fmt.Sprintf("%t %t %q %q %q %q %q %q", a.Rejected, a.High, a.Terms.Folder, r.Directory, r.Kind, r.Command, r.Targets, r.Always)
		if _, known := places[key]; !known {
			places[key], history = len(history), append(history, a)
		}
		history[places[key]].Times++
	}
	suggestions := append([]state.Suggestion{}, policy.Suggest(history)...)
	for i := range suggestions {
		s := &suggestions[i]
		s.Rule.ID = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", s.Rule)))
		for j := range s.Commands {
			s.Commands[j].Command = clip.Text(s.Commands[j].Command, 500)
		}
	}
	return suggestions
}
