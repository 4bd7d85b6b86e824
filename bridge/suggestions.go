package bridge

import (
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/state"
)

// Suggestions lists the few rules that would have saved the most presses.
func (b *Bridge) Suggestions() ([]state.Suggestion, error) {
	experience, err := update(b, func(tx *change.Tx) (rules.Experience, error) { return rules.Recall(tx), nil })
	if err != nil {
		return nil, err
	}
	return experience.Suggest(), nil
}

// Adopt makes a rule of a suggestion, if the history still speaks for it.
func (b *Bridge) Adopt(id string) (state.Rule, error) {
	suggestions, err := b.Suggestions()
	if err != nil {
		return state.Rule{}, err
	}
	i := slices.IndexFunc(suggestions, func(s state.Suggestion) bool { return s.Rule.ID == id })
	if i < 0 {
		return state.Rule{}, rules.ErrNotSuggested
	}
	return update(b, func(tx *change.Tx) (state.Rule, error) { return rules.Add(tx, suggestions[i].Rule), nil })
}
