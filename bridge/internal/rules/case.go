package rules

import (
	"cmp"
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/stake"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A Case is a request with all that it is judged under. It is taken within a
// change and decided outside it, because deciding reads the disk.
type Case struct {
	Request store.Request
	// Level replaces the one that is in force, unless it is empty.
	Level state.Level
	// Paused is the cause of a pause that holds its session, in which nothing may be allowed.
	Paused state.PauseCause

	auto  state.Auto
	terms policy.Terms
	// early says that a call which may change the disk had yet to end.
	early bool
	// gaps are the projects in which the level work allows no changes, for want of a checkpoint.
	gaps []state.Gap
}

// A Decision is what came of a case.
type Decision struct {
	Case
	policy.Verdict
	// Saved is the folder with copies of the files that the request would lose.
	Saved string
	// Gap says why its project has no checkpoint, if that alone makes it ask.
	Gap state.Text
	// Finding is what a request that asks puts at stake, if there was anything to look at.
	Finding *stake.Finding
}

// NewCase puts a request under the present level and rules. folder is its root session's.
func NewCase(tx *change.Tx, r store.Request, folder string) Case {
	c := Case{Request: r, auto: Auto(tx), terms: policy.Terms{Risk: tx.Settings.Risk, Folder: folder}}
	// The rules judge a script by themselves, and a request that has been shown must fare like a new one.
	c.Request.Risk = cmp.Or(r.OwnRisk, r.Risk)
	c.gaps = tx.Gaps.Where(func(gap state.Gap) bool { return !gap.Waived && !gap.Home })
	// Settings that could not be read may hold a deny that beats a stored rule.
	if !tx.Unconfigured {
		c.terms.Rules = inForce(tx)
	}
	return c
}

// Decide judges the case.
func (c Case) Decide() Decision {
	c.Level = cmp.Or(c.Level, levelIn(c.auto, c.terms.Folder))
	c.terms.Level = c.Level
	d := Decision{Case: c, Verdict: policy.Decide(c.Request.Request, c.terms)}
	if len(c.gaps) == 0 || c.Level != state.LevelWork || d.Action != state.Allow || !d.Changes {
		return d
	}
	project := c.Project()
	if i := slices.IndexFunc(c.gaps, func(gap state.Gap) bool { return gap.Project == project }); i >= 0 {
		// The person's own rules still hold.
		c.terms.Level = state.LevelRead
		if d.Verdict = policy.Decide(c.Request.Request, c.terms); d.Action == state.Ask {
			d.Gap = c.gaps[i].Why
		}
	}
	return d
}

// Looking is what the case's stake is looked at under.
func (c Case) Looking() stake.Terms {
	return stake.Terms{Folder: c.terms.Folder, Risk: c.terms.Risk, Within: stake.Limit}
}

// Project is the project that the case belongs to, or empty if it has none. It reads the disk.
func (c Case) Project() string { return policy.Project(c.terms.Folder) }

// anyInForce reports whether a level or a rule could answer a request.
func anyInForce(tx *change.Tx) bool {
	return !tx.Unconfigured && (len(tx.Settings.Rules) > 0 || tx.Rules.Len() > 0 || Highest(Auto(tx)) != state.LevelOff)
}
