package inbox

import (
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// auto runs "/kiro auto [LEVEL] [TIME]".
func (in incoming) auto(args string) {
	fields := strings.Fields(strings.ToLower(width.Fold.String(args)))
	if len(fields) == 0 {
		chat.ShowLevel(in.tx, in.here)
		return
	}
	var length time.Duration
	if len(fields) > 1 {
		var err error
		if length, err = config.ParseDuration(strings.TrimPrefix(strings.TrimLeft(strings.Join(fields[1:], ""), "-—"), "for")); err != nil || length == 0 {
			in.say(words.LevelUsage)
			return
		}
	}
	in.setLevel(state.Level(fields[0]), length)
}

// setLevel switches the level for all projects. Its time runs from when the person asked.
func (in incoming) setLevel(level state.Level, length time.Duration) {
	to := state.Switch{Level: level}
	if length > 0 {
		to.Until = slices.MinFunc([]time.Time{in.Sent, in.tx.Now}, time.Time.Compare).Add(length)
	}
	switch {
	case !level.Known():
		in.say(words.LevelUsage)
	case in.tx.Unconfigured:
		in.say(words.LevelNoSettings)
	// After an outage, the person may since have lowered the level at the keyboard.
	case level != state.LevelOff && tasks.Stale(in.tx, in.Sent), length > 0 && !to.Until.After(in.tx.Now):
		in.say(words.TooOld, "/kiro auto "+string(level))
	default:
		rules.Switch(in.tx, to, in.User)
		chat.ShowLevel(in.tx, in.here)
	}
}

// rules runs "/kiro rules" and "/kiro rules remove ID".
func (in incoming) rules(args string) {
	if fields := strings.Fields(args); len(fields) == 2 && strings.EqualFold(fields[0], "remove") {
		in.removeRule(fields[1])
	} else if !in.askGrantKeeper("") {
		chat.ListRules(in.tx, in.here, nil, nil)
	}
}

func (in incoming) removeRule(id string) {
	if rule, err := rules.Remove(in.tx, id); !errors.Is(err, rules.ErrNoSuchRule) || !in.askGrantKeeper(id) {
		chat.ShowRemoval(in.tx, in.here, rule, err)
	}
}

// askGrantKeeper leaves the listing, or the removal of a grant, to an OpenCode that saves grants, if one is connected.
func (in incoming) askGrantKeeper(remove string) bool {
	agent, found := agents.GrantKeeper(in.tx)
	if found {
		controls.Add(in.tx, store.Control{Kind: controls.Rules, Text: remove, Agent: agent, From: in.here})
	}
	return found
}

// takeUp handles the button of a skipped request, and reports whether there is one.
func (in incoming) takeUp(id string) bool {
	r, known := in.tx.FindRequest(id)
	if !known || r.Outcome != state.Rejected || r.Answer.Place != state.BySkip {
		return false
	}
	if !rules.TakeUp(in.tx, r, in.here, in.User) {
		in.say(words.TakenUpBefore)
	}
	return true
}
