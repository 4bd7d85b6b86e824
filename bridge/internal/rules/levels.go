package rules

import (
	"cmp"
	"slices"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

func rank(level state.Level) int {
	return slices.Index([]state.Level{state.LevelRead, state.LevelWork}, level)
}

// switchID gives each project two switches. One with an end lies over one
// without, so that its end brings back what the person had before.
func switchID(s state.Switch) string {
	if s.Until.IsZero() {
		return "lasting:" + s.Project
	}
	return "timed:" + s.Project
}

// ended reports whether a switch's time is over, or the settings have named another level since.
func ended(tx *change.Tx, s store.Switch) bool {
	return !s.Until.IsZero() && !s.Until.After(tx.Now) || s.Over != tx.Settings.Auto
}

// Auto returns the levels that are in force.
func Auto(tx *change.Tx) state.Auto {
	if tx.Unconfigured {
		return state.Auto{Level: state.LevelOff}
	}
	auto := state.Auto{Level: cmp.Or(tx.Settings.Auto, state.LevelOff)}
	switches := tx.Switches.Where(func(s store.Switch) bool { return !ended(tx, s) })
	slices.SortFunc(switches, func(a, b store.Switch) int {
		return cmp.Or(cmp.Compare(a.Project, b.Project), b.Until.Compare(a.Until))
	})
	for _, s := range slices.CompactFunc(switches, func(a, b store.Switch) bool { return a.Project == b.Project }) {
		if tx.Removed(s.User) {
			s.Level = state.LevelOff // What it replaced is not known, and may have been lower than the settings' level.
		}
		if s.Project == "" {
			auto.Level, auto.Until = s.Level, s.Until
		} else {
			auto.Projects = append(auto.Projects, s.Switch)
		}
	}
	return auto
}

// Highest is the highest level of any project.
func Highest(auto state.Auto) state.Level {
	highest := auto.Level
	for _, s := range auto.Projects {
		if rank(s.Level) > rank(highest) {
			highest = s.Level
		}
	}
	return highest
}

// levelIn is the level for work in a folder. It reads the disk if any project has a level of its own.
func levelIn(auto state.Auto, folder string) state.Level {
	if len(auto.Projects) == 0 {
		return auto.Level
	}
	project := policy.Project(folder)
	if i := slices.IndexFunc(auto.Projects, func(s state.Switch) bool { return s.Project == project }); i >= 0 {
		return auto.Projects[i].Level
	}
	return auto.Level
}

// Switch puts a level in force. One for all projects also ends each project's
// own higher level, so that "off" stops everything. A lower one stays.
// user is who asked for it in the chat, or 0.
func Switch(tx *change.Tx, to state.Switch, user int64) {
	// With no monotonic reading, the time that a machine sleeps counts too.
	to.Until = to.Until.Round(0)
	for _, old := range tx.Switches.Where(nil) {
		if ended(tx, old) || old.Project == to.Project && to.Until.IsZero() || to.Project == "" && old.Project != "" && rank(old.Level) > rank(to.Level) {
			tx.Switches.Delete(switchID(old.Switch))
		}
	}
	// Whoever turns the level off and on again has not said anew that it may do without a checkpoint.
	for _, gap := range tx.Gaps.Where(func(gap state.Gap) bool { return gap.Waived && to.Level == state.LevelOff }) {
		if gap.Waived = false; to.Project == "" || to.Project == gap.Project {
			tx.Gaps.Put(gap.Project, gap)
		}
	}
	tx.Switches.Put(switchID(to), store.Switch{Switch: to, Over: tx.Settings.Auto, User: user})
	Reconsider(tx)
}

// endSwitches removes the switches that have ended, and notes when the next one ends.
func endSwitches(tx *change.Tx, next *wakeUp) {
	if tx.Unconfigured {
		return // It is not known what the settings say.
	}
	for _, s := range tx.Switches.Where(nil) {
		if ended(tx, s) {
			tx.Switches.Delete(switchID(s.Switch))
			Reconsider(tx)
		} else {
			next.by(s.Until)
		}
	}
}

// wakeUp is the earliest time at which something is due, or zero.
type wakeUp struct{ at time.Time }

func (w *wakeUp) by(at time.Time) {
	if !at.IsZero() && (w.at.IsZero() || at.Before(w.at)) {
		w.at = at
	}
}
