package opencode

import (
	"slices"
	"sync"
	"time"

	"kirohook/bridge/state"
)

const (
	// instantly is less than a person needs to see a request and answer it.
	instantly = 400 * time.Millisecond
	// leftOpen is more than OpenCode needs to approve a request by itself.
	leftOpen = 2 * time.Second
	// proof is how many instant approvals in a row cannot be a key that was pressed early.
	proof = 2
)

// hasAutoFlag reports whether OpenCode's arguments make it approve every request.
func hasAutoFlag(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.ContainsFunc(args, func(arg string) bool {
		return slices.Contains([]string{"--auto", "--auto=true", "--yolo", "--dangerously-skip-permissions"}, arg)
	})
}

// selfApproval works out in which folders OpenCode approves requests by itself.
// Its screen does that, with an ordinary reply, and no API tells of the mode. A
// flag shows how it started, and the speed of its replies shows later switches.
type selfApproval struct {
	mu      sync.Mutex
	folders map[string]evidence
	open    map[string]openRequest
}

type evidence struct {
	// instant counts the latest requests in a row that OpenCode approved instantly.
	instant int
	// flagged says that a screen of OpenCode 2 runs with --auto, which it cannot switch off.
	flagged bool
}

type openRequest struct {
	directory string
	// asked is by OpenCode's clock, since its events may be read late and in a burst.
	asked time.Time
	// ours says that the bridge has replied, so that a quick reply proves nothing.
	ours bool
}

func (s *selfApproval) change(directory string, change func(*evidence)) {
	if s.folders == nil {
		s.folders = map[string]evidence{}
	}
	e := s.folders[directory]
	if change(&e); e == (evidence{}) {
		delete(s.folders, directory)
	} else {
		remember(s.folders, directory, e)
	}
}

// assume takes a folder for one that approves, until a request is left open there.
func (s *selfApproval) assume(directory string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.change(directory, func(e *evidence) { e.instant = proof })
}

// flag takes the plugin's word on whether a screen in the folder runs with --auto.
func (s *selfApproval) flag(directory string, on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.change(directory, func(e *evidence) {
		if e.flagged != on {
			*e = evidence{flagged: on}
		}
	})
}

// observe takes in a signal as soon as it is read, with the time that OpenCode gave it.
func (s *selfApproval) observe(sig *signal, at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case sig == nil:
	case sig.Kind == state.Asked && sig.ask.Kind != state.KindQuestion && sig.ask.held == nil:
		for source, r := range s.open {
			if at.Sub(r.asked) > leftOpen {
				delete(s.open, source)
				s.change(r.directory, func(e *evidence) { e.instant = 0 })
			}
		}
		if s.open == nil {
			s.open = map[string]openRequest{}
		}
		remember(s.open, sig.ask.Source, openRequest{directory: sig.ask.Directory, asked: at})
	case sig.Kind == state.Replied:
		r, known := s.open[sig.Source]
		if !known {
			return
		}
		delete(s.open, sig.Source)
		s.change(r.directory, func(e *evidence) {
			switch took := at.Sub(r.asked); {
			case took <= instantly && !r.ours && sig.Answer.Decision == state.Once:
				e.instant = min(e.instant+1, proof)
			case took > leftOpen || e.instant < proof:
				e.instant = 0
			}
		})
	}
}

// replying notes that the bridge is about to answer a request.
func (s *selfApproval) replying(source string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r, known := s.open[source]; known {
		r.ours = true
		s.open[source] = r
	}
}

// expects reports whether OpenCode is likely to approve a request. One instant
// approval is enough here, since a wrong guess only delays a card briefly.
func (s *selfApproval) expects(a ask) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return a.Kind != state.KindQuestion && a.held == nil && s.folders[a.Directory] != evidence{}
}

// approving lists the folders in which OpenCode is known to approve everything.
func (s *selfApproval) approving() (directories []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for directory, e := range s.folders {
		if e.flagged || e.instant == proof {
			directories = append(directories, directory)
		}
	}
	slices.Sort(directories)
	return directories
}
