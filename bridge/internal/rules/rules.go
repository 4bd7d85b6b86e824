// Package rules answers requests for the person, under the level and the rules
// that they chose. It keeps the switches and the rules made from cards, and
// says when each request is judged. The package policy does the judging.
package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// ErrNoSuchRule is for an id that no rule of KiroHook's has.
var ErrNoSuchRule = errors.New("no rule has that id: `kirohook rules` lists them")

// InSettingsError is why a rule of the settings file was not removed. That file is the person's to edit.
type InSettingsError struct{ Line int }

func (e *InSettingsError) Error() string {
	return fmt.Sprintf("that rule is on line %d of the settings file: remove it there", e.Line)
}

// uses counts the requests that each rule has answered.
var uses = store.Note[int]{Name: "uses", Life: 365 * 24 * time.Hour}

// inForce lists the rules of the settings in their order, and then those made from cards, oldest first.
// A removed user's are left out but kept, since the removal may be a slip in the settings.
func inForce(tx *change.Tx) []state.Rule {
	made := tx.Rules.Where(func(rule state.Rule) bool { return !tx.Removed(rule.User) })
	slices.SortFunc(made, func(a, b state.Rule) int { return cmp.Or(a.Made.Compare(b.Made), cmp.Compare(a.ID, b.ID)) })
	return slices.Concat(tx.Settings.Rules, made)
}

// List lists the rules in force, with their uses.
func List(tx *change.Tx) []state.Rule {
	listed := inForce(tx)
	for i := range listed {
		listed[i].Uses, _ = uses.Get(tx.Tx, listed[i].ID)
	}
	return listed
}

// Remove takes back a rule that was made from a card.
func Remove(tx *change.Tx, id string) (state.Rule, error) {
	listed := List(tx)
	i := slices.IndexFunc(listed, func(rule state.Rule) bool { return strings.EqualFold(rule.ID, id) })
	if i < 0 {
		return state.Rule{}, ErrNoSuchRule
	} else if listed[i].Origin == state.FromSettings {
		return listed[i], &InSettingsError{listed[i].Line}
	}
	remove(tx, listed[i])
	return listed[i], nil
}

func remove(tx *change.Tx, rule state.Rule) {
	tx.Rules.Delete(rule.ID)
	uses.Delete(tx.Tx, rule.ID)
	Reconsider(tx)
}

// Prune removes the rules of sessions that are deleted or forgotten.
func Prune(tx *change.Tx) {
	for _, rule := range tx.Rules.Where(func(rule state.Rule) bool { return rule.Scope == state.ForSession }) {
		if _, known := tx.Sessions.Get(rule.Session); !known {
			remove(tx, rule)
		}
	}
}

// adopt makes the rules that a request's card offered, once its "always" has counted.
func adopt(tx *change.Tx, r store.Request) {
	root, _ := tx.Sessions.Get(r.Root)
	for _, rule := range r.Offer {
		rule.Origin, rule.Project, rule.User = state.FromCard, cmp.Or(root.Directory, r.Directory), r.Answer.User
		if rule.Scope, rule.End = state.ForProject, "never"; r.Answer.Scope == state.ForSession {
			rule.Scope, rule.End, rule.Session = state.ForSession, "session", r.Root
		}
		Add(tx, rule)
	}
	Reconsider(tx)
}

// Add gives a rule its id and puts it in force, unless the same one is already.
func Add(tx *change.Tx, rule state.Rule) state.Rule {
	same := tx.Rules.Where(func(old state.Rule) bool { old.ID, old.Made = rule.ID, time.Time{}; return old == rule })
	if len(same) > 0 {
		return same[0]
	}
	for taken := true; taken; {
		rule.ID = shortid.New()
		_, taken = tx.Rules.Get(rule.ID)
	}
	rule.Made = tx.Now
	tx.Rules.Put(rule.ID, rule)
	Reconsider(tx)
	return rule
}
