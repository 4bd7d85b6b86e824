package inbox

import (
	"cmp"
	"slices"
	"strings"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

func (in incoming) optionPressed(press message.Press, r store.Request) words.Phrase {
	q, choices := r.Questions[r.Step], draft(r)
	switch {
	case press.Step != r.Step:
		chat.RedrawCard(in.tx, r, in.here, false, false)
		return words.NextQuestion
	case press.Verb == message.Done && len(choices[r.Step]) == 0:
		return in.say(words.ChooseFirst)
	case press.Verb == message.Done:
		return in.stepAnswered(r, choices[r.Step])
	case press.Option >= len(q.Options):
		return words.OldButton
	case !q.Several:
		return in.stepAnswered(r, []string{q.Options[press.Option].Label})
	}
	label, ticked := q.Options[press.Option].Label, choices[r.Step]
	if choices[r.Step] = without(ticked, label); !slices.Contains(ticked, label) {
		choices[r.Step] = append(choices[r.Step], label)
	}
	chat.RedrawCard(in.tx, requests.SaveDraft(in.tx, r, choices, r.Step), in.here, false, false)
	return words.Taken
}

// typedChoice takes a reply to an open question as its answer, and reports whether it was one.
func (in incoming) typedChoice() bool {
	r, _ := in.tx.FindRequest(in.subject.Request)
	// A reply that was typed just as the question settled was meant as an answer, and is no task.
	if r.Kind != state.KindQuestion || r.Outcome != "" && r.Settled.Before(in.Sent.Add(-bareCalm)) {
		return false
	}
	in.choose(r)
	return true
}

// option is the label of the option that the message spells out, in the question that a request's card shows.
func (in incoming) option(r store.Request) (label string, found bool) {
	if r.Kind != state.KindQuestion || r.Step >= len(r.Questions) {
		return "", false
	}
	for _, o := range r.Questions[r.Step].Options {
		if strings.EqualFold(strings.TrimSpace(o.Label), strings.TrimSpace(in.Text)) {
			return o.Label, true
		}
	}
	return "", false
}

// typedOption takes the text of an open question's option as its answer, and reports whether it was one.
func (in incoming) typedOption() bool {
	offers := func(r store.Request) bool {
		_, found := in.option(r)
		return found && !r.Quiet && (closedAt(r).IsZero() || !in.answeredBySender(r) && closedAt(r).After(in.Sent))
	}
	if in.Forwarded || len(in.Files) > 0 {
		return false
	}
	if in.ReplyTo != 0 {
		r, _ := in.tx.FindRequest(in.subject.Request)
		return offers(r) && in.typedChoice()
	}
	if !slices.ContainsFunc(in.around(), offers) {
		return false
	}
	if r, only := in.bareRequest(); only && offers(r) {
		in.choose(r)
	} else {
		in.bringCardsBack()
	}
	return true
}

// choose answers the question that a request's card shows with the message's text.
func (in incoming) choose(r store.Request) {
	if r.Outcome != "" || r.Answer != nil {
		in.tooLate(r)
		return
	}
	q := r.Questions[r.Step]
	text, isOption := in.option(r)
	if !isOption {
		text = strings.TrimSpace(cmp.Or(in.Markdown, in.Text))
	}
	chosen := []string{text}
	if q.Several {
		chosen = append(without(draft(r)[r.Step], text), text)
	}
	if requests.FitsQuestion(q, chosen) != nil {
		in.say(words.OptionsOnly)
	} else {
		in.stepAnswered(r, chosen)
	}
}

// stepAnswered moves a card to its next question, or after the last one answers the request.
func (in incoming) stepAnswered(r store.Request, chosen []string) words.Phrase {
	r.Draft = draft(r)
	if r.Draft[r.Step] = chosen; r.Step == len(r.Questions)-1 {
		return in.answer(r, state.Answer{Decision: state.Once, Choices: r.Draft})
	}
	r = requests.SaveDraft(in.tx, r, r.Draft, r.Step+1)
	for i, card := range r.Cards {
		chat.RedrawCard(in.tx, r, card, false, i == len(r.Cards)-1)
	}
	return words.Taken
}

// draft is a copy of the choices so far, with a place for each question.
func draft(r store.Request) [][]string {
	choices := make([][]string, len(r.Questions))
	copy(choices, r.Draft)
	return choices
}

func without(labels []string, label string) []string {
	return slices.DeleteFunc(slices.Clone(labels), func(other string) bool { return other == label })
}
