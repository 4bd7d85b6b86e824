package message

import (
	"strings"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// longestStake bounds the items on a card, which must stay one message. The sentences are never left out.
const longestStake = 1000

// stake says what a request would do, with a mark on what cannot be had back.
func (l Lang) stake(stake *state.Stake) string {
	if stake == nil {
		return ""
	}
	var lines []string
	room := longestStake
	for _, line := range stake.Lines {
		mark, more := "▫️ ", line.More
		if line.Grave {
			mark = "⚠️ "
		}
		lines = append(lines, mark+Line(line.Text.In(string(l)), 160))
		for _, item := range line.Items {
			item = "    <code>" + Line(item, 120) + "</code>"
			if room -= markup.Len(item); room < 0 {
				more++
			} else {
				lines = append(lines, item)
			}
		}
		if more > 0 {
			lines = append(lines, "    "+l.say(words.StakeMoreRows, more))
		}
	}
	return strings.Join(lines, "\n")
}

// Stake gives each of a stake's sentences a line, with its items below it.
func (t Terminal) Stake(stake *state.Stake, indent string) (text string) {
	if stake == nil {
		return ""
	}
	for _, line := range stake.Lines {
		text += indent + terminalLines(line.Text.In(string(t)))
		for _, item := range line.Items {
			text += indent + "    " + terminalLines(item)
		}
		if line.More > 0 {
			text += indent + "    " + terminalLines(t.say(words.StakeMoreRows, line.More))
		}
	}
	return text
}

// Superseded is what a card becomes when its request is asked again.
func (l Lang) Superseded(r state.Request) string {
	return paragraphs(l.say(words.AgainOldCard, r.Again, words.Safe(brief(r))), footerOf(r).html())
}
