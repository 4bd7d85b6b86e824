package message

import (
	"fmt"
	"slices"

	"kirohook/bridge/internal/markup"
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
		body = heading + Line(q.Text, 300) + "\n" + l.pick("（完整问题见上方）", "(The whole question is above.)")
	}
	return append(parts, state.Message{
		HTML:    paragraphs(body, l.howToAnswer(q), footer),
		OneWay:  paragraphs(body, l.atKeyboard(), footer),
		Buttons: l.optionButtons(c, q),
	})
}

func (l Lang) howToAnswer(q state.Question) string {
	var how string
	switch {
	case len(q.Options) == 0:
		return l.pick("请回复此消息作答。", "Reply to this message with your answer.")
	case q.Several:
		how = l.pick("可多选，选好后按「完成」。", "Choose any, then press Done.")
	default:
		how = l.pick("请选择一项。", "Choose one.")
	}
	if q.Custom {
		how += l.pick("也可以回复此消息，自行作答。", " Or reply to this message in your own words.")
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
	last := []state.Button{Press{Verb: Reject, ID: c.ID}.Button(l.pick("忽略", "Dismiss"))}
	if q.Several {
		last = slices.Insert(last, 0, Press{Verb: Done, ID: c.ID, Step: c.Step}.Button(l.pick("完成", "Done")))
	}
	return append(rows, last)
}
