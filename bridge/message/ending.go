package message

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Ending is the lines that tell how a turn ended. It is empty for one that simply finished.
func (l Lang) Ending(turn state.Turn) string {
	var lines []string
	switch {
	case turn.Ending == state.EndedCutOff:
		lines = append(lines, l.say(words.EndedCutOff))
	case turn.Ending == state.EndedFiltered:
		lines = append(lines, l.say(words.EndedFiltered))
	case strings.TrimSpace(turn.Reply) == "":
		lines = append(lines, l.say(words.EndedSilent))
	case turn.Ending == state.EndedEmpty:
		lines = append(lines, l.say(words.EndedEmpty))
	case Asks(turn.Reply):
		lines = append(lines, l.say(words.EndedAsking))
	}
	if turn.OpenToDos > 0 {
		lines = append(lines, l.say(words.OpenToDos, turn.OpenToDos))
	}
	return strings.Join(lines, "\n")
}

// Asks reports whether a reply in Markdown ends with a question, or with one and the options for it.
func Asks(reply string) bool {
	const enough = 4096
	option := regexp.MustCompile(`^([-*+•]\s|\(?(\d{1,2}|[A-Za-z])[.)、）])`)
	question := regexp.MustCompile(`[?？][*_"'”’」)）]*(\s*[(（][^()（）]*[)）])?$`)
	for _, line := range slices.Backward(strings.Split(reply[max(0, len(reply)-enough):], "\n")) {
		line = strings.TrimRightFunc(strings.TrimSpace(line), func(r rune) bool { return unicode.In(r, unicode.So, unicode.Mn, unicode.Space) })
		if question.MatchString(line) {
			return true
		}
		if line != "" && !option.MatchString(line) {
			return false
		}
	}
	return false
}

// Interim writes a reply that the agent gave while its subagents still work.
func (l Lang) Interim(reply string, subagents int, footer Footer) []state.Message {
	const most = 8 << 10
	return Parts(paragraphs("💬 "+markup.Markdown(Clip(reply, most)), l.say(words.StillWorking, subagents), footer.html()), false)
}
