package message

import (
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Tally is what was answered for the person while a session worked.
type Tally struct {
	Allowed, Denied int
	Skipped         []state.Request
}

// listedSkips is how many skipped requests one message lists.
const listedSkips = 12

func (l Lang) tallyLine(t Tally) string {
	var counts []string
	if t.Allowed > 0 {
		counts = append(counts, l.say(words.RanByRule, t.Allowed))
	}
	if t.Denied > 0 {
		counts = append(counts, l.say(words.DeniedByRule, t.Denied))
	}
	return strings.Join(counts, " · ")
}

func (l Lang) skippedLines(skipped []state.Request) string {
	if len(skipped) == 0 {
		return ""
	}
	text := l.say(words.SkippedList)
	for _, r := range skipped[:min(len(skipped), listedSkips)] {
		text += "\n• <code>" + Line(r.Command, 100) + "</code>"
	}
	if more := len(skipped) - listedSkips; more > 0 {
		text += "\n" + l.say(words.More, more)
	}
	return text
}

// Skipped lists what was skipped in a turn that ended with no report.
func (l Lang) Skipped(skipped []state.Request, footer Footer) state.Message {
	return state.Message{HTML: paragraphs(l.skippedLines(skipped), footer.html()), Buttons: l.takeUp(skipped), Silent: true}
}

func (l Lang) takeUp(skipped []state.Request) (rows [][]state.Button) {
	for _, r := range skipped[:min(len(skipped), listedSkips)] {
		rows = append(rows, []state.Button{Press{Verb: TakeUp, ID: r.ID}.Button(Label(words.TakeUpButton.Label(string(l), r.Command)))})
	}
	return rows
}
