package message

import (
	"fmt"
	"math"
	"strings"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Dollars is an amount in cents, or finer where it is under ten of them.
func Dollars(amount float64) string {
	if amount >= 0.1 || math.Abs(amount*100-math.Round(amount*100)) < 0.005 {
		return fmt.Sprintf("$%.2f", amount)
	}
	return strings.TrimSuffix(fmt.Sprintf("$%.4f", amount), "0")
}

// PauseWhy says the cause of a pause in a sentence.
func PauseWhy(p state.Pause) state.Text {
	switch p.Cause {
	case state.OverTurnBudget:
		return words.PauseTurnBudget.Text(Dollars(p.Spent), Dollars(p.Budget))
	case state.OverDayBudget:
		return words.PauseDayBudget.Text(Dollars(p.Spent), Dollars(p.Budget))
	default:
		return words.PauseLoop.Text(p.Count)
	}
}

// Pause writes the message that rings for a pause, and what it says once the pause is over.
func (l Lang) Pause(p state.Pause, footer Footer) (now, past string) {
	heading, effect := words.PauseHeading, words.PauseHolds
	if p.Unheld {
		heading, effect = words.UnheldHeading, words.PauseHoldsNothing
	} else if p.Session == "" {
		effect = words.PauseHoldsAll
	}
	why, calls := PauseWhy(p), l.callLines(p.Calls)
	return paragraphs(l.say(heading, why)+calls, l.say(effect), footer.html()), paragraphs(Line(why.In(string(l)), 200)+calls, footer.html())
}

// Stall mentions a silent turn, with the calls that it is running.
func (l Lang) Stall(length time.Duration, running []string, footer Footer) string {
	if len(running) == 0 {
		return paragraphs(l.say(words.StallIdle, Duration(length)), footer.html())
	}
	return paragraphs(l.say(words.StallRunning, Duration(length))+l.callLines(running), footer.html())
}

func (l Lang) callLines(calls []string) (lines string) {
	const most = 8
	for _, call := range calls[:min(len(calls), most)] {
		lines += "\n" + l.say(words.PauseCall, call)
	}
	if len(calls) > most {
		lines += "\n" + l.say(words.More, len(calls)-most)
	}
	return lines
}

// Resumed says that a pause was ended from the command line.
func (t Terminal) Resumed(p state.Pause) string {
	return terminalLines(t.say(words.TerminalResumed, p.ID, p.Why))
}

// NoPause says that there is no pause to end.
func (t Terminal) NoPause() string { return terminalLines(t.say(words.TerminalNoPause)) }
