package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// shownToDos is how many to-dos a message lists.
const shownToDos = 8

// lines joins those that are not empty.
func lines(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(line string) bool { return line == "" }), "\n")
}

// runningStep says, as plain text, what a working session is doing.
func runningStep(tx *change.Tx, s store.Session) string {
	lang, subagents := tx.Settings.Lang, sessions.Subagents(tx, s.ID)
	step := cmp.Or(s.Tool, words.Thinking.Label(lang))
	switch {
	case tx.Requests.Any(func(r store.Request) bool { return r.Root == s.ID && !r.Quiet }):
		return words.AwaitsAnswer.Label(lang)
	case s.State == state.Retrying:
		return words.Retrying.Label(lang) + " · " + s.Problem
	case s.Paused && len(subagents) > 0:
		step = words.AwaitsSubagents.Label(lang, len(subagents))
	}
	if i := slices.IndexFunc(subagents, func(sub store.Session) bool { return sub.Tool != "" }); i >= 0 {
		step += " › " + subagents[i].Tool
	}
	return step
}

// workLines shows a session's to-dos and how full its context is.
func workLines(tx *change.Tx, s store.Session) string {
	return lines(toDoLines(tx, s.ToDos), contextLine(tx, s.Context))
}

// toDoLines lists the to-dos. Of a long list it shows the part that begins just before the first open one.
func toDoLines(tx *change.Tx, list *state.ToDos) string {
	done, total := list.Count()
	if total == 0 {
		return ""
	}
	all := slices.DeleteFunc(slices.Clone(list.List()), func(t state.ToDo) bool { return t.Status == state.ToDoCancelled })
	first := max(0, min(slices.IndexFunc(all, state.ToDo.Open)-1, len(all)-shownToDos))
	marks := map[state.ToDoStatus]string{state.ToDoCompleted: "✓", state.ToDoRunning: "●"}
	return HTML(tx, words.ToDoCount, done, total) + "\n" + firstLines(tx, all[first:], shownToDos, func(t state.ToDo) string {
		return cmp.Or(marks[t.Status], "○") + " " + message.Line(t.Text, 80)
	})
}

func contextLine(tx *change.Tx, c state.Context) string {
	switch percent, known := c.Percent(); {
	case c.Compacted:
		return HTML(tx, words.ContextCompacted)
	case known:
		return HTML(tx, words.ContextShare, percent, tokens(c.Used), tokens(c.Window))
	case c.Used > 0:
		return HTML(tx, words.ContextTokens, tokens(c.Used))
	}
	return ""
}

// tokens is a count such as "850", "1.1k", "200k" or "1M".
func tokens(n int64) string {
	switch {
	case n < 1000:
		return fmt.Sprint(n)
	case n < 999_500:
		return fmt.Sprintf("%.3gk", float64(n)/1e3)
	}
	return fmt.Sprintf("%.3gM", float64(n)/1e6)
}

// age says, as plain text, how long ago something was.
func age(tx *change.Tx, at time.Time) string {
	switch passed, lang := tx.Now.Sub(at), tx.Settings.Lang; {
	case passed < time.Minute:
		return words.AgeNow.Label(lang)
	case passed < time.Hour:
		return words.AgeMinutes.Label(lang, int(passed/time.Minute))
	case passed < 24*time.Hour:
		return words.AgeHours.Label(lang, int(passed/time.Hour))
	default:
		return words.AgeDays.Label(lang, int(passed/(24*time.Hour)))
	}
}

// sessionsInView lists sessions for the overview, the first few with their work.
func sessionsInView(tx *change.Tx, listed []store.Session) string {
	const inDepth = 3
	var blocks []string
	for _, s := range listed[:min(len(listed), inDepth)] {
		var step string
		if s.Busy() {
			step = "⏱ " + message.Duration(tx.Now.Sub(s.Started)) + " · " + message.Line(runningStep(tx, s), 200)
		}
		blocks = append(blocks, lines(sessionLines(tx, []store.Session{s}), step, workLines(tx, s)))
	}
	if len(listed) > inDepth {
		blocks = append(blocks, sessionLines(tx, listed[inDepth:]))
	}
	return strings.Join(blocks, "\n\n")
}

// withPlan gives the report of a plan the button that carries it out, above any others.
func withPlan(tx *change.Tx, s store.Session, turn state.Turn, parts []state.Message) []state.Message {
	if turn.Plan == (state.Plan{}) {
		return parts
	}
	press := message.Press{Verb: message.RunPlan, ID: footer(s).ID, Step: sessions.OfferPlan(tx, s.ID, turn)}
	for i := range slices.Backward(parts) {
		if parts[i].File == nil {
			parts[i].Buttons = slices.Insert(parts[i].Buttons, 0, []state.Button{button(tx, press, words.PlanButton)})
			break
		}
	}
	return parts
}

// ShowLastReply sends a session's last reply again.
func ShowLastReply(tx *change.Tx, from store.Posted, s store.Session, reply string) {
	if tx.Redact(&reply); reply == "" {
		Reply(tx, from, s.ID, HTML(tx, words.NoReplyYet, Name(s)))
		return
	}
	var note string
	if s.Busy() {
		note = HTML(tx, words.ReplyIsOlder)
	}
	parts := offerFiles(tx, s, reply, Lang(tx).LastReply(reply, note, footer(s)))
	parts[0].ReplyTo = from.Message
	post(tx, about(s, kindReply, state.ClassOutcome, from), parts...)
}
