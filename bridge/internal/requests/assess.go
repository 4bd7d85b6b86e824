package requests

import (
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Imagine is a request as it would stand if it were asked in a project. Nothing is stored.
func Imagine(tx *change.Tx, r state.Request, project string) store.Request {
	return assess(tx, store.Request{Request: r}, project)
}

// assess redacts and rates a request. A risk that it comes with can only raise ours.
func assess(tx *change.Tx, r store.Request, project string) store.Request {
	r.Redacted = redact(tx, &r.Request)
	rating := rate(r.Request, project, tx.Settings.Risk)
	r.Risk = string(risk.Higher(rating.Level, risk.Level(r.Risk)))
	if r.Kind != state.KindQuestion && r.Risk == string(rating.Level) {
		r.Why, r.WhyChinese, r.Marks = rating.Why("en"), rating.Why("zh"), rating.Marks
	}
	return r
}

func rate(r state.Request, project string, rules []risk.Rule) risk.Rating {
	switch r.Kind {
	case state.KindQuestion:
		return risk.Rating{Level: risk.Low}
	case state.KindBash, state.KindConfirm:
		return risk.Command(r.Command, rules)
	case state.KindEdit:
		return risk.Edit(r.Targets, project, rules)
	}
	rating := risk.Access(r.Kind, r.Targets, project, rules)
	if r.Gated != "" && r.Behind != nil {
		// A tool that is not known may do more than its command says, so that can only raise the rating.
		if inside := rate(state.Request{Kind: r.Behind.Kind, Command: r.Behind.Command, Targets: r.Behind.Targets}, project, rules); inside.Level == risk.High {
			rating, rating.Marks = inside, nil
		}
	}
	return rating
}

// redact takes tokens out of a request, and reports whether one stood in what it
// would do. It copies the slices, which the adapter may still hold.
func redact(tx *change.Tx, r *state.Request) (found bool) {
	tx.Redact(&r.Reason)
	r.Targets, r.Questions = slices.Clone(r.Targets), slices.Clone(r.Questions)
	texts, lists := []*string{&r.Command, &r.Diff}, [][]string{r.Targets}
	if r.Behind != nil {
		r.Behind = &state.Behind{Kind: r.Behind.Kind, Command: r.Behind.Command, Targets: slices.Clone(r.Behind.Targets)}
		texts, lists = append(texts, &r.Behind.Command), append(lists, r.Behind.Targets)
	}
	for _, list := range lists {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	for _, text := range texts {
		before := *text
		tx.Redact(text)
		found = found || *text != before
	}
	for i := range r.Questions {
		q := &r.Questions[i]
		tx.Redact(&q.Header, &q.Text)
		q.Options = slices.Clone(q.Options)
		for j := range q.Options {
			tx.Redact(&q.Options[j].Label, &q.Options[j].Description)
		}
	}
	return found
}
