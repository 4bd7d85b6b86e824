package policy

import (
	"kirohook/bridge/internal/policy/internal/shell"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// lookInside adds the command or the file in the input of a gated tool that is not known. Deny and ask
// rules then match it, and it can raise the rating. It adds no part, so nothing is allowed because of it.
func (s *subject) lookInside(inside state.Behind) {
	var rating risk.Rating
	if inside.Kind == state.KindBash {
		report := shell.Walk(s.places, s.terms.Risk, s.request.Directory, inside.Command)
		s.Calls, s.Unread, s.Changed, s.Named = report.Calls, report.Unread, report.Changed, report.Named
		rating = risk.Command(inside.Command, s.terms.Risk)
	} else {
		s.Named = shell.Files(s.places, s.terms.Risk, s.request.Directory, inside.Targets, tools.Shell.Write).Changed
		rating = risk.Edit(inside.Targets, s.places.Project, s.terms.Risk)
	}
	if rating.Level == risk.High {
		// The marks are places in the command, and not in the request's text.
		s.rating, s.rating.Marks = rating, nil
	}
}
