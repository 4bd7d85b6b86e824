// Package commands is the one table of the chat's commands. It feeds the help,
// Telegram's command menu, the forms that work with one tap, and the hint for
// a mistyped name. The handlers are in the inbox.
package commands

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/spelling"
	"kirohook/bridge/internal/words"
)

// tapPrefix joins a name to "/kiro", because a tap on a command sends it only up to the first space.
const tapPrefix = "kiro_"

// Command is one thing that may follow "/kiro".
type Command struct {
	// Name is empty for "/kiro" alone.
	Name string
	Does words.Phrase
	// Takes shows what may follow the name, if anything.
	Takes words.Phrase
	// Example is set for a command that can do nothing without arguments.
	Example words.Phrase
}

// Groups has every command, in the paragraphs of the help.
func Groups() [][]Command {
	return [][]Command{{
		{Does: words.DoesStatus},
		{Name: "pending", Does: words.DoesPending},
		{Name: "last", Does: words.DoesLast},
		{Name: "diff", Does: words.DoesDiff},
		{Name: "get", Does: words.DoesGet, Takes: words.TakesPath, Example: words.ExampleGet},
		{Name: "cost", Does: words.DoesCost},
	}, {
		{Name: "stop", Does: words.DoesStop},
		{Name: "steer", Does: words.DoesSteer, Takes: words.TakesText, Example: words.ExampleSteer},
		{Name: "queue", Does: words.DoesQueue},
		{Name: "at", Does: words.DoesAt, Takes: words.TakesTime, Example: words.ExampleAt},
		{Name: "undo", Does: words.DoesUndo},
		{Name: "redo", Does: words.DoesRedo},
	}, {
		{Name: "open", Does: words.DoesOpen, Takes: words.TakesProject},
		{Name: "sessions", Does: words.DoesSessions},
		{Name: "use", Does: words.DoesUse, Takes: words.TakesSession},
		{Name: "new", Does: words.DoesNew, Takes: words.TakesTask},
		{Name: "compact", Does: words.DoesCompact},
		{Name: "model", Does: words.DoesModel},
		{Name: "agent", Does: words.DoesAgent},
		{Name: "commands", Does: words.DoesCommands},
		{Name: "run", Does: words.DoesRun, Takes: words.TakesCommand},
	}, {
		{Name: "auto", Does: words.DoesAuto, Takes: words.TakesLevel},
		{Name: "rules", Does: words.DoesRules},
		{Name: "mute", Does: words.DoesMute},
		{Name: "unmute", Does: words.DoesUnmute},
		{Name: "help", Does: words.DoesHelp},
	}}
}

// All lists the commands in the order of the help.
func All() []Command { return slices.Concat(Groups()...) }

// Find returns the command of a name, which may be in its form for one tap, less the slash.
func Find(name string) (Command, bool) {
	for _, c := range All() {
		if c.Name == name || c.Tap() == "/"+name {
			return c, true
		}
	}
	return Command{}, false
}

// Tap is the command as one word, such as "/kiro_sessions".
func (c Command) Tap() string { return "/" + strings.TrimSuffix(tapPrefix+c.Name, "_") }

// Nearest returns the command that a mistyped or shortened name most likely means, or else the help.
func Nearest(name string) Command {
	name = strings.TrimLeft(strings.TrimPrefix(name, "kiro"), "_-")
	best, _ := Find("help")
	// A name that is further off than this is no slip of the finger.
	fewest := min(len(name)/2, 2) + 1
	for _, c := range All() {
		whole := strings.TrimPrefix(c.Tap(), "/"+tapPrefix)
		edits := spelling.Distance(name, strings.TrimPrefix(whole, "/"))
		if len(name) >= 3 && strings.HasPrefix(whole, name) {
			edits = min(edits, 1)
		}
		if edits < fewest {
			best, fewest = c, edits
		}
	}
	return best
}
