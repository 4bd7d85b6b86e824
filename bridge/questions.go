package bridge

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

func (c change) optionPressed(in state.Inbound, press message.Press, r store.Request) words.Phrase {
	if r.Kind != state.KindQuestion {
		return words.OldButton
	}
	q, chosen := r.Questions[r.Step], draft(r)[r.Step]
	switch {
	case press.Step != r.Step:
		c.redrawCard(r, posted(in), false, false)
		return words.NextQuestion
	case press.Verb == message.Done && len(chosen) == 0:
		c.say(posted(in), words.ChooseFirst)
		return words.ChooseFirst
	case press.Verb == message.Done:
		return c.stepAnswered(in, r, chosen)
	case press.Option >= len(q.Options):
		return words.OldButton
	case !q.Several:
		return c.stepAnswered(in, r, []string{q.Options[press.Option].Label})
	}
	label := q.Options[press.Option].Label
	if i := slices.Index(chosen, label); i >= 0 {
		chosen = slices.Delete(slices.Clone(chosen), i, i+1)
	} else {
		chosen = append(slices.Clip(chosen), label)
	}
	r.Draft = draft(r)
	r.Draft[r.Step] = chosen
	c.Requests.Put(r.ID, r)
	c.redrawCard(r, posted(in), false, false)
	return words.Taken
}

// typedChoice takes a reply to an open question as its answer, and reports whether it was one.
func (c change) typedChoice(in state.Inbound, on subject) bool {
	r, known := c.FindRequest(on.Request)
	// A reply typed before the question settled was meant as an answer, and is no task.
	if !known || r.Kind != state.KindQuestion || r.Outcome != "" && r.Settled.Before(in.Sent.Add(-bareCalm)) {
		return false
	}
	if r.Outcome != "" || r.Answer != nil {
		c.tooLate(in, r)
		return true
	}
	q, text := r.Questions[r.Step], strings.TrimSpace(in.Text)
	if i := slices.IndexFunc(q.Options, func(o state.Option) bool { return strings.EqualFold(o.Label, text) }); i >= 0 {
		text = q.Options[i].Label
	}
	chosen := []string{text}
	if ticked := draft(r)[r.Step]; q.Several {
		chosen = append(slices.DeleteFunc(slices.Clone(ticked), func(label string) bool { return label == text }), text)
	}
	if fitsQuestion(q, chosen) != nil {
		c.say(posted(in), words.OptionsOnly)
	} else {
		c.stepAnswered(in, r, chosen)
	}
	return true
}

// stepAnswered moves a card to its next question, or after the last one answers the request.
func (c change) stepAnswered(in state.Inbound, r store.Request, chosen []string) words.Phrase {
	r.Draft = draft(r)
	r.Draft[r.Step] = chosen
	if r.Step == len(r.Questions)-1 {
		return c.chatAnswer(in, r, state.Answer{Decision: state.Once, Choices: r.Draft})
	}
	r.Step++
	c.Requests.Put(r.ID, r)
	for i, card := range r.Cards {
		c.redrawCard(r, card, false, i == len(r.Cards)-1)
	}
	return words.Taken
}

// draft is a copy of the choices so far, with a place for each question.
func draft(r store.Request) [][]string {
	choices := make([][]string, len(r.Questions))
	copy(choices, r.Draft)
	return choices
}
