package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/state"
)

// scope is where a key works. Its value is its heading in the help.
type scope string

const (
	inConfirm    scope = "Confirming"
	inLevel      scope = "Level"
	inRules      scope = "Rules"
	inQuestion   scope = "Question"
	inWaiting    scope = "Waiting"
	inSessions   scope = "Sessions"
	inDeliveries scope = "Deliveries"
	inHistory    scope = "History"
	everywhere   scope = "Everywhere"
)

type action func(m *model, pressed string) tea.Cmd

type binding struct {
	key.Binding
	scope scope
	care  care
	// hint is its word in the footer, if it has one.
	hint string
	// scrolls says that it reads on, and so leaves a confirm standing.
	scrolls bool
	do      action
}

// keyMap is the one list of keys: it feeds dispatch, the footer and the help.
func keyMap() []binding {
	bind := func(in scope, c care, keys, label, hint, help string, do action) binding {
		return binding{key.NewBinding(key.WithKeys(strings.Fields(keys)...), key.WithHelp(label, help)), in, c, hint, false, do}
	}
	scroll := func(keys, label, help string, do action) binding {
		b := bind(everywhere, deliberate, keys, label, "", help, do)
		b.scrolls = true
		return b
	}
	return []binding{
		bind(inWaiting, alone, "y", "y", "run", "Run the request, or answer its question", (*model).approve),
		bind(inWaiting, alone, "n", "n", "reject", "Reject it, or dismiss its question", (*model).reject),
		bind(inWaiting, alone, "a", "a", "always", "Make a rule, after seeing what it covers", (*model).allowAlways),
		bind(inWaiting, alone, "m", "m", "message", "Reject with a message to the agent", (*model).rejectWithMessage),

		bind(inConfirm, alone, "enter", "enter", "confirm", "Confirm", (*model).confirmed),
		bind(inConfirm, alone, "s", "s", "this session", "Keep the rule for this session, as Enter does", keepRuleFor(state.ForSession)),
		bind(inConfirm, alone, "p", "p", "this project", "Keep the rule for this project", keepRuleFor(state.ForProject)),
		bind(inConfirm, free, "esc", "esc", "cancel", "Cancel", (*model).back),

		bind(inQuestion, deliberate, "1 2 3 4 5 6 7 8 9", "1-9", "pick", "Pick an option", (*model).pickByNumber),
		bind(inQuestion, deliberate, "space", "space", "", "Pick the option under the cursor", (*model).pickUnderCursor),
		bind(inQuestion, deliberate, "t", "t", "type", "Type an answer of your own", (*model).typeAnswer),
		bind(inQuestion, alone, "enter", "enter", "answer", "Give the answer", (*model).giveAnswer),

		bind(inSessions, deliberate, "t", "t", "task", "Send the session a task", (*model).sendTask),
		bind(inSessions, deliberate, "x", "x", "stop", "Stop its turn and its subagents", (*model).stopTurn),
		bind(inSessions, deliberate, "o", "o", "pane", "Go to its tmux pane", (*model).jump),

		bind(inDeliveries, deliberate, "r", "r", "retry", "Try the delivery again now", (*model).retry),
		bind(inDeliveries, deliberate, "d", "d", "drop", "Drop it", (*model).drop),

		bind(inHistory, deliberate, "/", "/", "filter", "Filter the history", (*model).filter),

		bind(inRules, deliberate, "d", "d", "remove", "Remove the rule", (*model).removeRule),

		bind(inLevel, alone, "enter", "enter", "switch", "Switch to what is chosen", (*model).switchLevel),
		bind(inLevel, free, "up down", "↑ ↓", "level", "Choose the level", (*model).chooseLevel),
		bind(inLevel, free, "left right", "← →", "time", "Choose how long it lasts", (*model).chooseSpan),
		bind(inLevel, free, "tab", "tab", "project", "Choose all projects, or one", (*model).chooseProject),
		bind(inLevel, free, "esc", "esc", "cancel", "Leave the level as it is", (*model).back),

		scroll("up k", "↑ k", "Move up", moveBy(-1)),
		scroll("down j", "↓ j", "Move down", moveBy(1)),
		scroll("home g", "home g", "Go to the first", moveBy(-all)),
		scroll("end G", "end G", "Go to the last", moveBy(all)),
		scroll("pgdown space", "pgdown space", "Scroll the detail down", pageBy(1)),
		scroll("pgup b", "pgup b", "Scroll the detail up", pageBy(-1)),
		bind(everywhere, deliberate, "enter", "enter", "open", "Show the detail in the whole pane", (*model).toggleZoom),
		bind(everywhere, deliberate, "tab right", "tab →", "", "Next tab", tabBy(1)),
		bind(everywhere, deliberate, "shift+tab left", "shift+tab ←", "", "Previous tab", tabBy(-1)),
		bind(everywhere, deliberate, "1 2 3 4", "1-4", "", "Go to a tab", (*model).tabByNumber),
		bind(everywhere, alone, "A", "A", "auto", "Switch the level", (*model).openLevels),
		bind(everywhere, deliberate, "R", "R", "rules", "List the rules", (*model).showRules),
		bind(everywhere, deliberate, "u", "u", "", "Undo the last turn, after seeing its files", listUndo(false)),
		bind(everywhere, deliberate, "U", "U", "", "Put back what was undone", listUndo(true)),
		bind(everywhere, alone, "c", "c", "", "End a pause, and let the work go on", (*model).goOn),
		bind(everywhere, deliberate, "l", "l", "", "Show each link's health", showSheet(linksSheet)),
		bind(everywhere, free, "esc", "esc", "back", "Back out", (*model).back),
		bind(everywhere, deliberate, "?", "?", "keys", "List the keys", showSheet(helpSheet)),
		bind(everywhere, final, "q", "q", "quit", "Quit", func(*model, string) tea.Cmd { return tea.Quit }),
	}
}

// keyName reads the full-width letters and marks of a Chinese input method as
// the keys that made them.
func keyName(msg tea.KeyPressMsg) string {
	return strings.Map(func(r rune) rune {
		if '！' <= r && r <= '～' {
			return r - '！' + '!'
		}
		return r
	}, msg.String())
}
