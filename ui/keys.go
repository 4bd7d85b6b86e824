package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
)

// scope is where a key works. Its value is its heading in English.
type scope string

func (s scope) title() string { return locale.Say(string(s)) }

const (
	inConfirm     scope = "Confirming"
	inLevel       scope = "Level"
	inRules       scope = "Rules"
	inQuestion    scope = "Question"
	inWaiting     scope = "Waiting"
	inSessions    scope = "Sessions"
	inDepth       scope = "Open session"
	inMenu        scope = "Choosing"
	inQueue       scope = "Queue"
	inSuggestions scope = "Suggested rules"
	inDeliveries  scope = "Deliveries"
	inHistory     scope = "History"
	everywhere    scope = "Everywhere"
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
		bind(inWaiting, alone, "y", "y", tr("run"), tr("Run the request, or answer its question"), (*model).approve),
		bind(inWaiting, alone, "n", "n", tr("reject"), tr("Reject it, or dismiss its question"), (*model).reject),
		bind(inWaiting, alone, "a", "a", tr("always"), tr("Make a rule, after seeing what it covers"), (*model).allowAlways),
		bind(inWaiting, alone, "m", "m", tr("message"), tr("Reject with a message to the agent"), (*model).rejectWithMessage),

		bind(inConfirm, alone, "enter", "enter", tr("confirm"), tr("Confirm"), (*model).confirmed),
		bind(inConfirm, alone, "s", "s", tr("this session"), tr("Keep the rule for this session, as Enter does"), keepRuleFor(state.ForSession)),
		bind(inConfirm, alone, "p", "p", tr("this project"), tr("Keep the rule for this project"), keepRuleFor(state.ForProject)),
		bind(inConfirm, free, "esc", "esc", tr("cancel"), tr("Cancel"), (*model).back),

		bind(inQuestion, deliberate, "1 2 3 4 5 6 7 8 9", "1-9", tr("pick"), tr("Pick an option"), (*model).pickByNumber),
		bind(inQuestion, deliberate, "space", "space", "", tr("Pick the option under the cursor"), (*model).pickUnderCursor),
		bind(inQuestion, deliberate, "t", "t", tr("type"), tr("Type an answer of your own"), (*model).typeAnswer),
		bind(inQuestion, alone, "enter", "enter", tr("answer"), tr("Give the answer"), (*model).giveAnswer),

		bind(inSessions, deliberate, "enter", "enter", tr("open"), tr("Open its transcript, its diff and its to-dos"), (*model).openSession),
		bind(inSessions, final, "t", "t", tr("task"), tr("Send the session a task"), (*model).sendTask),
		bind(inSessions, final, "s", "s", tr("steer"), tr("Steer its running turn with a message"), (*model).steerTurn),
		bind(inSessions, deliberate, "x", "x", tr("stop"), tr("Stop its turn and its subagents"), (*model).stopTurn),
		bind(inSessions, final, "N", "N", "", tr("Start a new session in its project"), (*model).newSession),
		bind(inSessions, final, "M", "M", "", tr("Choose its model"), listChoices(false)),
		bind(inSessions, final, "@", "@", "", tr("Choose its agent"), listChoices(true)),
		bind(inSessions, final, "C", "C", "", tr("Compact its context"), (*model).compact),
		bind(inSessions, final, "o", "o", tr("pane"), tr("Go to its tmux pane"), (*model).jump),
		bind(inSessions, deliberate, "/", "/", tr("filter"), tr("Filter the sessions"), (*model).filterSessions),
		bind(inSessions, final, "h", "h", "", tr("Hide those whose work has ended, or show them again"), (*model).hideEnded),

		bind(inDepth, free, "esc", "esc", tr("back"), tr("End the search, or close the session"), (*model).back),
		bind(inDepth, deliberate, "tab right", "tab", "", tr("Next of transcript, diff and to-dos"), partBy(1)),
		bind(inDepth, deliberate, "shift+tab left", "shift+tab", "", tr("Previous of them"), partBy(-1)),
		bind(inDepth, deliberate, "/", "/", tr("search"), tr("Search"), whenOpen(searchPart)),
		bind(inDepth, deliberate, "[", "[", tr("previous"), tr("Previous match; with no search, previous task or file"), jumpBy(-1)),
		bind(inDepth, deliberate, "]", "]", tr("next"), tr("Next match, task or file"), jumpBy(1)),
		bind(inDepth, deliberate, "e", "e", tr("output"), tr("Show all of each step's output, or only its end"), whenOpen(unfold)),

		bind(inDeliveries, final, "r", "r", tr("retry"), tr("Try the delivery again now"), (*model).retry),
		bind(inDeliveries, deliberate, "d", "d", tr("drop"), tr("Drop it"), (*model).drop),

		bind(inHistory, deliberate, "/", "/", tr("filter"), tr("Filter the history"), (*model).filter),

		bind(inRules, deliberate, "d", "d", tr("remove"), tr("Remove the rule"), (*model).removeRule),

		bind(inSuggestions, alone, "a", "a", tr("add"), tr("Add the rule"), (*model).chooseItem),

		bind(inQueue, alone, "c", "c", tr("go on"), tr("Let its session's paused tasks go on"), withTask(resumeQueue)),
		bind(inQueue, alone, "f", "f", tr("first"), tr("Move the task to the front"), withTask(frontTask)),
		bind(inQueue, deliberate, "d", "d", tr("cancel"), tr("Cancel the task"), withTask(cancelTask)),

		bind(inMenu, alone, "enter", "enter", tr("pick"), tr("Take the project, the model or the agent"), (*model).chooseItem),
		bind(inMenu, deliberate, "/", "/", tr("filter"), tr("Filter the list"), (*model).filterMenu),

		bind(inLevel, alone, "enter", "enter", tr("switch"), tr("Switch to what is chosen"), (*model).switchLevel),
		bind(inLevel, free, "up down", "↑ ↓", tr("level"), tr("Choose the level"), (*model).chooseLevel),
		bind(inLevel, free, "left right", "← →", tr("time"), tr("Choose how long it lasts"), (*model).chooseSpan),
		bind(inLevel, free, "tab", "tab", tr("project"), tr("Choose all projects, or one"), (*model).chooseProject),
		bind(inLevel, free, "esc", "esc", tr("cancel"), tr("Leave the level as it is"), (*model).back),

		scroll("up k", "↑ k", tr("Move up"), moveBy(-1)),
		scroll("down j", "↓ j", tr("Move down"), moveBy(1)),
		scroll("home g", "home g", tr("Go to the first"), moveBy(-all)),
		scroll("end G", "end G", tr("Go to the last"), moveBy(all)),
		scroll("pgdown space", "pgdown space", tr("Scroll the detail down"), pageBy(1)),
		scroll("pgup b", "pgup b", tr("Scroll the detail up"), pageBy(-1)),
		bind(everywhere, deliberate, "enter", "enter", tr("open"), tr("Show the detail in the whole pane"), (*model).toggleZoom),
		bind(everywhere, deliberate, "tab right", "tab →", "", tr("Next tab"), tabBy(1)),
		bind(everywhere, deliberate, "shift+tab left", "shift+tab ←", "", tr("Previous tab"), tabBy(-1)),
		bind(everywhere, deliberate, "1 2 3 4", "1-4", "", tr("Go to a tab"), (*model).tabByNumber),
		bind(everywhere, alone, "A", "A", tr("auto"), tr("Switch the level"), (*model).openLevels),
		bind(everywhere, deliberate, "R", "R", tr("rules"), tr("List the rules"), (*model).showRules),
		bind(everywhere, final, "S", "S", tr("suggested"), tr("Suggest rules from what you have approved"), (*model).listSuggestions),
		bind(everywhere, final, "Q", "Q", tr("queue"), tr("List the tasks that wait"), (*model).listQueue),
		bind(everywhere, final, "P", "P", "", tr("Work in another project"), (*model).listProjects),
		bind(everywhere, deliberate, "u", "u", "", tr("Undo the last turn, after seeing its files"), listUndo(false)),
		bind(everywhere, deliberate, "U", "U", "", tr("Put back what was undone"), listUndo(true)),
		bind(everywhere, alone, "c", "c", "", tr("End a pause, and let the work go on"), (*model).goOn),
		bind(everywhere, deliberate, "l", "l", "", tr("Show each link's health"), showSheet(linksSheet)),
		bind(everywhere, free, "esc", "esc", tr("back"), tr("Back out"), (*model).back),
		bind(everywhere, deliberate, "?", "?", tr("keys"), tr("List the keys"), showSheet(helpSheet)),
		bind(everywhere, final, "q", "q", tr("quit"), tr("Quit"), func(*model, string) tea.Cmd { return tea.Quit }),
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
