package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/internal/policy/internal/match"
	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/policy/internal/shell"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// A subject is a request taken apart, ready for the level and the rules.
type subject struct {
	shell.Report
	// request is the call behind a KindOutside request, where that is known.
	request state.Request
	terms   Terms
	places  *places.Map
	rating  risk.Rating
	// risk is the higher of the rating and the request's own.
	risk risk.Level
	// calls are all the commands that may run, for deny and ask rules.
	calls [][]string
	// targets says what each part of a request of another kind names.
	targets map[*shell.Part]string
	// levels has the risk of each command that has been rated, since an offer asks for the same one several times.
	levels map[string]risk.Level
}

func examine(r state.Request, terms Terms) *subject {
	s := &subject{request: r, terms: terms, places: places.New(terms.Folder, terms.idle()), levels: map[string]risk.Level{}}
	var outside risk.Rating
	if r.Kind == state.KindOutside && r.Behind != nil && r.Behind.Kind != state.KindOutside {
		outside = risk.Access(r.Kind, r.Targets, s.places.Project, terms.Risk)
		s.request.Kind, s.request.Command, s.request.Targets = r.Behind.Kind, r.Behind.Command, r.Behind.Targets
		s.takeApart(true)
	} else {
		s.takeApart(false)
	}
	if r.Gated != "" && r.Behind != nil {
		s.lookInside(*r.Behind)
	}
	if outside.Level == risk.High && s.rating.Level != risk.High {
		s.rating = outside
	}
	s.risk = risk.Higher(s.rating.Level, risk.Level(r.Risk))
	for _, call := range s.Calls {
		s.calls = append(s.calls, match.Calls(call.Words, call.Input, call.Understood)...)
	}
	for _, text := range s.Unread {
		s.calls = append(s.calls, match.Salvage(text)...)
	}
	if slices.ContainsFunc(s.calls, match.Types) {
		s.refuse(words.PolicyTypes.Text())
	}
	if r.Unseen != "" {
		s.refuse(words.PolicyUnseen.Text())
	}
	if r.Uncertain {
		s.refuse(words.PolicyUncertain.Text())
	}
	if s.rating.Tampers() || outside.Tampers() {
		s.refuse(words.PolicyHigh.Text(shell.Reason(s.rating)))
	}
	if len(s.Parts) == 0 {
		s.refuse(words.PolicyUnresolved.Text())
	}
	return s
}

// refuse adds a part that no level and no rule covers.
func (s *subject) refuse(why state.Text) {
	s.Parts = slices.Insert(s.Parts, 0, &shell.Part{Obstacle: shell.Final, Why: why})
}

// takeApart finds the request's parts and rates it. Only behind a request for
// a folder are the targets of a search its paths. Otherwise they are its patterns.
func (s *subject) takeApart(behind bool) {
	r := s.request
	switch r.Kind {
	case state.KindBash:
		s.Report = shell.Walk(s.places, s.terms.Risk, r.Directory, r.Command)
		s.rating = risk.Command(r.Command, s.terms.Risk)
		s.levels[r.Command] = s.rating.Level
		return
	case state.KindEdit:
		s.files(tools.Shell.Write)
		return
	case state.KindQuestion, state.KindConfirm, "doom_loop":
		s.refuse(words.PolicyPersonOnly.Text())
		return
	case state.KindOutside:
		s.refuse(words.PolicyUnknownFolder.Text())
	case "read", "lsp":
		s.files(tools.Shell.Read)
	case "list":
		s.files(tools.Shell.List)
	default:
		if behind && r.Kind == "grep" {
			s.files(tools.Shell.Search)
		} else if behind && r.Kind == "glob" {
			s.files(tools.Shell.List)
		} else {
			s.others()
		}
	}
	s.rating = risk.Access(r.Kind, r.Targets, s.places.Project, s.terms.Risk)
}

func (s *subject) files(access shell.Access) {
	r := s.request
	s.Report = shell.Files(s.places, s.terms.Risk, r.Directory, r.Targets, access)
	s.targets = map[*shell.Part]string{}
	paths := make([]string, len(r.Targets))
	for i, target := range r.Targets {
		if paths[i] = target; !filepath.IsAbs(target) {
			paths[i] = filepath.Join(r.Directory, target)
		}
		// A tool may or may not take ~ for the home folder.
		if target == "" || strings.HasPrefix(target, "~") {
			s.refuse(words.PolicyUnresolved.Text())
			return
		}
		if r.Kind != state.KindEdit && len(s.Parts) == len(paths) {
			s.targets[s.Parts[i]] = s.places.Resolve(places.Folder{Path: r.Directory}, target).Real
		}
	}
	if r.Kind == state.KindEdit {
		s.rating = risk.Edit(paths, s.places.Project, s.terms.Risk)
	}
}

// others makes a part of each target of a permission that is about neither a command nor a file.
func (s *subject) others() {
	r := s.request
	targets := r.Targets
	if len(targets) == 0 {
		// The call's input is then all that tells one use of the tool from another.
		targets = []string{strings.TrimSpace(strings.TrimPrefix(r.Command, r.Kind))}
	}
	s.targets = map[*shell.Part]string{}
	for _, target := range targets {
		p := &shell.Part{Need: state.LevelRead, Folder: s.places.Real(r.Directory)}
		switch {
		case r.Kind == "glob" || r.Kind == "grep" || r.Kind == "todoread" || r.Kind == "todowrite":
		case r.Kind == "webfetch" && tools.Loopback(target):
			p.Need = state.LevelWork
			s.Effects = []state.Text{words.EffectFetches.Text()}
		case r.Kind == "webfetch" || r.Kind == "websearch" || r.Kind == "codesearch":
			p.Block(shell.Unusual, words.PolicyNetwork.Text())
		default:
			p.Block(shell.Unusual, words.PolicyUnknown.Text(shell.Shorten(r.Kind)))
			// Another plugin's tool may take a command for tmux.
			if text := r.Command + " " + target; strings.Contains(text, "send-keys") || strings.Contains(text, "paste-buffer") {
				p.Block(shell.Final, words.PolicyTypes.Text())
			}
		}
		s.Parts, s.targets[p] = append(s.Parts, p), target
	}
}

func (s *subject) needsWork() bool {
	return slices.ContainsFunc(s.Parts, func(p *shell.Part) bool { return p.Need == state.LevelWork })
}

func (s *subject) changes() bool {
	if kind := s.request.Kind; kind == state.KindQuestion || kind == "webfetch" || kind == "websearch" || kind == "read" {
		return false
	}
	return s.needsWork() || slices.ContainsFunc(s.Parts, func(p *shell.Part) bool { return p.Obstacle != shell.None })
}
