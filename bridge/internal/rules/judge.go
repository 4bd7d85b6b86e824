package rules

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/stake"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	// JudgeWithin is how long a request stays quiet with no verdict. A disk that
	// does not answer must not cost a card.
	JudgeWithin = 5 * time.Second
	// AutomaticWithin is how long an OpenCode that approves everything has to do so.
	AutomaticWithin = 2 * time.Second
	// WaitAtMost is how long a request stays quiet behind a running call, whose end may have been missed.
	WaitAtMost = 15 * time.Minute
	// longestOffer bounds the bytes of an offer's patterns, which a card must show whole.
	longestOffer = 900
)

// Reconsider has every open request judged again, since the level or a rule has changed.
func Reconsider(tx *change.Tx) {
	for _, r := range requests.Open(tx, nil) {
		if requests.Held(tx, r) && r.Answer.ByRule() {
			requests.TakeBack(tx, r)
		}
		if r.Kind != state.KindQuestion && r.Kind != state.KindConfirm {
			judgeAgain(tx, r)
		}
	}
	tx.Wake()
}

// Asked takes a new request. With no level, no rule and no stake to look at, it is shown in the same change.
func Asked(tx *change.Tx, r store.Request) {
	track(tx, r)
	if r.Kind == state.KindQuestion || !r.Automatic && !anyInForce(tx) && !stake.Worth(r.Request, folderOf(tx, r)) {
		showUnjudged(tx, r)
	} else {
		judgeAgain(tx, r)
	}
}

// showUnjudged shows a request with the offer that needs no look at the disk.
func showUnjudged(tx *change.Tx, r store.Request) {
	verdict := policy.Decide(r.Request, policy.Terms{Level: state.LevelOff, Risk: tx.Settings.Risk, Folder: folderOf(tx, r)})
	requests.Show(tx, r, state.Text{}, offerOf(r, verdict))
}

func offerOf(r store.Request, verdict policy.Verdict) []state.Rule {
	size := 0
	for _, rule := range verdict.Offer {
		size += len(rule.Pattern())
	}
	if size > longestOffer || r.Redacted || r.Unseen != "" {
		return nil
	}
	return verdict.Offer
}

func folderOf(tx *change.Tx, r store.Request) string {
	root, _ := tx.Sessions.Get(r.Root)
	return root.Directory
}

// Advance does all that is due, and applies a decision if one has come. It
// returns when to call it again if nothing changes, or zero for never.
func Advance(tx *change.Tx, decided *Decision) time.Time {
	var next wakeUp
	if endSwitches(tx, &next); decided != nil {
		apply(tx, *decided)
	}
	refuse(tx, &next)
	var overdue []store.Request
	for r := range requests.Quiet(tx) {
		if earliest := r.Asked.Add(AutomaticWithin); earliest.After(tx.Now) {
			next.by(earliest) // Nothing is due for so young a request, and those that follow are younger.
			break
		} else if due := quietUntil(tx, r); due.After(tx.Now) {
			next.by(due)
		} else if !due.IsZero() {
			overdue = append(overdue, r)
		}
	}
	for _, r := range overdue {
		if !quietUntil(tx, r).IsZero() { // It may now wait for the one that was just shown.
			showUnjudged(tx, r)
		}
	}
	return next.at
}

// quietUntil is when a quiet request is shown after all, or zero while it only waits for another that is open.
func quietUntil(tx *change.Tx, r store.Request) time.Time {
	s := standings.Get(tx, r.ID)
	since := slices.MaxFunc([]time.Time{r.Since, tx.Began, lastMoved.Get(tx, r.Session)}, time.Time.Compare)
	if s.stage != behind && s.stage != denied {
		return since.Add(JudgeWithin)
	}
	for other := range requests.InSession(tx, r.Session) {
		if beside(r, other) && !other.Quiet {
			return time.Time{}
		}
	}
	return since.Add(WaitAtMost)
}

// beside reports whether other is another request that OpenCode holds in the same session.
func beside(r, other store.Request) bool {
	return other.ID != r.ID && other.Agent == r.Agent && other.Session == r.Session && other.Kind != state.KindConfirm
}

// Next returns the oldest request that needs a verdict now.
func Next(tx *change.Tx) (Case, bool) {
	for s := range standings.Under(tx, &toJudge, "") {
		switch r, _ := tx.Requests.Get(s.id); {
		case !requests.Answerable(r), !agents.Ready(tx, r.Agent):
		case r.Automatic && tx.Now.Before(r.Asked.Add(AutomaticWithin)):
		case s.stage == unjudged, !diskMayChange(tx, r):
			return take(tx, r), true
		}
	}
	return Case{}, false
}

func take(tx *change.Tx, r store.Request) Case {
	track(tx, r) // It may be from before the bridge started.
	c := NewCase(tx, r, folderOf(tx, r))
	c.early, c.Paused = diskMayChange(tx, r), watchdog.Holding(tx, r.Root)
	setStanding(tx, r, standing{stage: judging})
	return c
}

func apply(tx *change.Tx, d Decision) {
	r, open := tx.Requests.Get(d.Request.ID)
	if !open || standings.Get(tx, r.ID).stage != judging {
		return // The request has settled, or the rules have changed, since the case was taken.
	}
	if judgeAgain(tx, r); !requests.Answerable(r) || !agents.Ready(tx, r.Agent) {
		return
	}
	noteChanges(tx, r, d.Changes)
	if r.Harmless = !d.Changes; r.Quiet && d.Finding != nil {
		r = requests.WithStake(tx, r, d.Finding.Stake, d.Finding.Rating)
	}
	switch {
	case d.Action == state.Ask, r.NoEffect: // An answer that had no effect would have none the next time.
		var why state.Text
		if d.Action == state.Ask && (d.Level != state.LevelOff || len(d.Rules) > 0) {
			why = d.Why
		}
		standings.Delete(tx, r.ID)
		requests.Show(tx, r, why, offerOf(r, d.Verdict))
	case d.Action == state.Deny:
		setStanding(tx, r, standing{stage: denied, denial: denial(r, d), rules: d.Rules})
	case d.ReadDisk && (d.early || diskMayChange(tx, r)):
		setStanding(tx, r, standing{stage: behind})
	default:
		r.Saved = d.Saved
		requests.AnswerByRule(tx, r, state.Answer{Decision: state.Once, Place: state.ByRule, Rule: d.name()}, d.Rules)
	}
}

// Unsaved shows a request that a rule has allowed, since the files that it would lose could not be saved.
func Unsaved(tx *change.Tx, r store.Request, why state.Text, found *stake.Finding) {
	if r = requests.TakeBack(tx, r); r.Quiet && found != nil {
		r = requests.WithStake(tx, r, found.Stake, found.Rating)
	}
	standings.Delete(tx, r.ID)
	requests.Show(tx, r, why, nil)
}

// Waits reports whether the decision will be made again before it counts.
func (d Decision) Waits() bool { return d.ReadDisk && d.early }

// name is what the history calls the rules that decided, or else the level.
func (d Decision) name() string {
	var patterns []string
	for _, rule := range d.Rules {
		patterns = append(patterns, rule.Pattern())
	}
	return cmp.Or(strings.Join(patterns, ", "), "auto "+string(d.Level))
}
