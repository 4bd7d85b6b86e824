package inbox

import (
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
	if r.Outcome != "" || r.Answer != nil {
		in.tooLate(r)
		return true
	}
	q, text := r.Questions[r.Step], strings.TrimSpace(in.Text)
	if i := slices.IndexFunc(q.Options, func(o state.Option) bool { return strings.EqualFold(o.Label, text) }); i >= 0 {
		text = q.Options[i].Label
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
	return true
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
