package stake

import (
	"cmp"
	"context"
	"hash/crc32"
	"slices"
	"sync"
	"time"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// Limit is how long a look takes at most. It leaves some of the promised 200 ms for writing the lines.
const Limit = 180 * time.Millisecond

// Terms are what a command is looked at under.
type Terms struct {
	// Folder is the root session's, and Risk has the person's own ratings.
	Folder string
	Risk   []risk.Rule
	Within time.Duration
	// Keeps says why undo could not bring some paths back, or nil if it could. With none, undo is not spoken of.
	Keeps func(ctx context.Context, paths []string) error
	// Unkept is a reason that is known already, and takes the place of Keeps's.
	Unkept error
}

// A Finding is a stake, with the rating of the riskiest script behind the command.
type Finding struct {
	state.Stake
	Rating risk.Rating
}

// Look finds what a request's command puts at stake. When its time is up it returns what it has, even if the disk hangs.
func Look(ctx context.Context, r state.Request, terms Terms) Finding {
	ctx, cancel := context.WithTimeout(ctx, terms.Within)
	defer cancel()
	s, done := newSurvey(ctx), make(chan struct{})
	kept := verdict{terms.Unkept != nil, terms.Unkept}
	go func() {
		defer close(done)
		base := followed(cmp.Or(r.Directory, terms.Folder))
		s.note(func(f *findings) { f.base = base })
		if terms.Keeps != nil {
			s.project = topOf(followed(cmp.Or(terms.Folder, base)))
		}
		s.follow(policy.Follow(r, terms.Folder, terms.Risk, false))
		losses := distinct(s.losses)
		var asking sync.WaitGroup
		if terms.Keeps != nil && terms.Unkept == nil {
			asking.Go(func() {
				if err := terms.Keeps(ctx, pathsOf(losses)); ctx.Err() == nil {
					s.note(func(*findings) { kept = verdict{true, err} })
				}
			})
		}
		s.count(losses)
		asking.Wait()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	f := s.summary(ctx.Err() != nil)
	f.Lines = s.lines(f.Stake)
	if terms.Keeps != nil {
		s.tellUndo(&f.Stake, kept)
	}
	return f
}

func (f *findings) summary(cut bool) (found Finding) {
	found.Removes, found.Overwrites, found.Discards = f.counted[Removed].Files, f.counted[Overwritten].Files, f.counted[Discarded].Files
	found.Cut = cut
	found.AtLeast = cut || f.unanswered || f.unresolved
	for _, list := range f.history {
		found.Commits = append(found.Commits, state.Commits{
			Fate: list.fate, Ref: list.ref, Count: len(list.ids), Subjects: slices.Clone(list.subjects[:min(len(list.subjects), mostItems)]),
		})
	}
	found.Rating.Level = risk.Low
	for _, script := range f.scripts {
		found.Scripts = append(found.Scripts, state.Script{Name: script.Name, Risk: string(script.Rating.Level), Sum: crc32.ChecksumIEEE([]byte(script.Text))})
		if risk.Higher(found.Rating.Level, script.Rating.Level) != found.Rating.Level {
			found.Rating = script.Rating
		}
	}
	return found
}
