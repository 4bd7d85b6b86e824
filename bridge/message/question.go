package message

import (
	"fmt"
	"slices"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// mostOptions keeps a card within Telegram's 100 buttons. Further options are
// listed, and chosen by replying with their label.
const mostOptions = 90

func (l Lang) question(c Card) []state.Message {
	q := c.Questions[c.Step]
	heading := "❓ "
	if len(c.Questions) > 1 {
		heading += fmt.Sprintf("(%d/%d) ", c.Step+1, len(c.Questions))
	}
	if q.Header != "" {
		heading += "<b>" + Line(q.Header, 100) + "</b>\n"
	}
	var options string
	for i, option := range q.Options {
		if i > 0 {
			options += "\n"
		}
		options += "• <b>" + markup.Text(option.Label) + "</b>"
		if option.Description != "" {
			options += " — " + markup.Text(option.Description)
		}
	}
	body, footer := paragraphs(heading+markup.Text(q.Text), options), footerOf(c.Request).html()
	var parts []state.Message
	if markup.Len(body) > state.MaxText-600 {
		var fits bool
		if parts, fits = inParts(body, true); !fits {
			parts = []state.Message{attach(c.ID+".txt", l.inFull(c.ID), markup.Plain(body))}
		}
		body = heading + Line(q.Text, 300) + "\n" + l.say(words.QuestionAbove)
	}
	how := l.howToAnswer(q)
	if c.Unseen != "" {
		how = l.say(words.CardUnseen, words.Recognise(c.Unseen))
	}
	return append(parts, state.Message{
		HTML:    paragraphs(body, how, footer),
		OneWay:  paragraphs(body, l.atKeyboard(), footer),
		Buttons: l.optionButtons(c, q),
	})
}

func (l Lang) howToAnswer(q state.Question) string {
	var how string
	switch {
	case len(q.Options) == 0:
		return l.say(words.QuestionReply)
	case q.Several:
		how = l.say(words.QuestionSeveral)
	default:
		how = l.say(words.QuestionOne)
	}
	if q.Custom {
		how += l.say(words.QuestionCustom)
	}
	return how
}

func (l Lang) optionButtons(c Card, q state.Question) [][]state.Button {
	var rows [][]state.Button
	for i, option := range q.Options[:min(len(q.Options), mostOptions)] {
		label := Label(option.Label)
		if q.Several && c.Step < len(c.Draft) && slices.Contains(c.Draft[c.Step], option.Label) {
			label = "✓ " + label
		}
		rows = append(rows, []state.Button{Press{Choose, c.ID, c.Step, i}.Button(label)})
	}
	last := []state.Button{Press{Verb: Reject, ID: c.ID}.Button(l.say(words.DismissButton))}
	if q.Several {
		last = slices.Insert(last, 0, Press{Verb: Done, ID: c.ID, Step: c.Step}.Button(l.say(words.DoneButton)))
	}
	return append(rows, last)
}
