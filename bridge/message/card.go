package message

import (
	"cmp"
	"slices"
	"strings"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Card is what a card shows.
type Card struct {
	state.Request
	// Elsewhere says that it would run outside its session's folder.
	Elsewhere bool
	// Unheard says that nobody waits for the answer.
	Unheard bool
	// AskAlways shows the rules of the Offer, and the buttons that make them.
	AskAlways bool
	Offer     []state.Rule
	// Step and Draft are the question to show and the choices so far.
	Step  int
	Draft [][]string
}

// Card writes a card. The last message holds the buttons; any before it hold
// what was too long for it.
func (l Lang) Card(c Card) []state.Message {
	if c.Kind == state.KindQuestion {
		return l.question(c)
	} else if c.Test {
		return l.testCard(c)
	}
	subject := "<code>" + markup.Code(c.Command) + "</code>"
	if c.Diff != "" {
		subject += "\n" + diffBlock(c.Hunks())
	}
	prompt, atKeyboard := l.say(words.CardPrompt), l.atKeyboard()
	if c.Gated != "" {
		atKeyboard = l.say(words.GateAtKeyboard)
	}
	var parts []state.Message
	var above string
	// It must fit in its longest form, since a card is edited in place.
	longest := c
	longest.AskAlways = CanAlways(c.Request)
	if markup.Len(l.cardText(longest, subject, atKeyboard, "")) > state.MaxText {
		parts = l.whole(c)
		subject = brief(c.Request)
		above = l.say(words.CardTooLong)
	}
	if c.Stake != nil && markup.Len(l.cardText(longest, subject, atKeyboard, above)) > state.MaxText {
		// The stake goes above too, and the card keeps only whether it can be undone.
		parts = append(parts, Parts(l.stake(c.Stake), true)...)
		if lines := c.Stake.Lines; c.Stake.Undo == "" {
			c.Stake = nil
		} else {
			c.Stake = &state.Stake{Lines: lines[len(lines)-1:]}
		}
	}
	parts = append(parts, state.Message{
		HTML:    l.cardText(c, subject, prompt, above),
		OneWay:  l.cardText(c, subject, atKeyboard, above),
		Buttons: l.cardButtons(c),
	})
	return parts
}

func (l Lang) atKeyboard() string {
	return l.say(words.CardAtKeyboard)
}

func (l Lang) cardText(c Card, subject, prompt, above string) string {
	reason, level := Line(c.Reason, 400), c.Risk
	if c.Why != "" && reason != "" {
		level += " (" + Line(c.Why, 200) + ")"
	}
	facts := l.say(words.CardFacts, words.Safe(cmp.Or(reason, Line(c.Why, 400))), words.Safe(level))
	return paragraphs("🔴 RUN: "+subject, facts, prompt, above, l.stake(c.Stake), l.cardNotes(c), footerOf(c.Request).html())
}

func (l Lang) cardNotes(c Card) string {
	var notes []string
	if c.Round > 0 {
		notes = append(notes, l.say(words.AgainCard, c.Again))
	}
	if c.Elsewhere {
		notes = append(notes, l.say(words.CardFolder, words.Safe(Line(c.Directory, 400))))
	}
	if c.Unseen != "" && c.Gated != "" {
		notes = append(notes, l.say(words.GateUnseen))
	} else if c.Unseen != "" {
		notes = append(notes, l.say(words.CardUnseen, words.Recognise(c.Unseen)))
	}
	if c.Rewritten {
		notes = append(notes, l.say(words.GateRewritten))
	}
	if why := c.Uncovered.In(string(l)); why != "" {
		notes = append(notes, l.say(words.CardUncovered, words.WithoutReason(why, c.Why)))
	}
	if c.Kind == state.KindConfirm {
		notes = append(notes, l.say(words.CardFromAgent))
	}
	if c.Unheard {
		notes = append(notes, l.say(words.CardUnheard))
	}
	if c.AskAlways {
		notes = append(notes, l.covers(c))
	}
	return strings.Join(notes, "\n")
}

// CanAlways reports whether "always" may be offered: only if all that it covers can be shown.
func CanAlways(r state.Request) bool {
	return len(r.Always) > 0 && r.Unseen == "" && markup.Len(markup.Code(strings.Join(r.Always, "\n• "))) <= 1000
}

func (l Lang) covers(c Card) string {
	text := l.say(words.AlwaysCovers) + patterns(c.Always) + "\n"
	if slices.ContainsFunc(c.Offer, func(rule state.Rule) bool { return rule.Directory != "" }) {
		return text + l.say(words.AlwaysExact)
	}
	return text + l.say(words.AlwaysCapped, c.Risk)
}

func patterns(listed []string) (lines string) {
	for _, pattern := range listed {
		lines += "\n• <code>" + markup.Code(pattern) + "</code>"
	}
	return lines
}

func (l Lang) cardButtons(c Card) [][]state.Button {
	reject := Press{Verb: Reject, ID: c.ID}.Button("🚫 REJECT")
	if c.Unseen != "" {
		return [][]state.Button{{reject}}
	}
	rows := [][]state.Button{{Press{Verb: Run, ID: c.ID, Step: c.Round}.Button("✅ RUN"), reject}}
	switch {
	case c.AskAlways:
		// Back takes the place of the button just pressed, so that a double tap confirms nothing.
		rows = append(rows,
			[]state.Button{Press{Verb: Back, ID: c.ID, Step: c.Round}.Button(l.say(words.BackButton))},
			[]state.Button{
				Press{Verb: ForSession, ID: c.ID, Step: c.Round}.Button(l.say(words.ForSessionButton)),
				Press{Verb: ForProject, ID: c.ID, Step: c.Round}.Button(l.say(words.ForProjectButton)),
			})
	case CanAlways(c.Request):
		rows = append(rows, []state.Button{Press{Verb: AskAlways, ID: c.ID, Step: c.Round}.Button(l.say(words.AlwaysButton))})
	}
	return rows
}

// whole is all of a command and its diff, as messages or as a file.
func (l Lang) whole(c Card) []state.Message {
	heading := l.inFull(c.ID)
	html := heading + "\n<pre>" + markup.Code(c.Command) + "</pre>"
	if c.Diff != "" {
		html += "\n" + diffBlock(c.Hunks())
	}
	if parts, fits := inParts(html, true); fits {
		return parts
	}
	return []state.Message{attach(c.ID+".txt", heading, visible.Text(paragraphs(markup.Mask(c.Command), markup.MaskWidely(c.Diff))))}
}

func (l Lang) inFull(id string) string {
	return l.say(words.CardInFull, id)
}

// brief is the start of a request's command, for where it is named but not approved.
func brief(r state.Request) string {
	return "<code>" + markup.Code(Clip(visible.Text(markup.Mask(r.Command)), 600)) + "</code>"
}

func footerOf(r state.Request) Footer { return Footer{r.Project, r.Title, r.ID} }
