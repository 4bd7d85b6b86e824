package chat

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// listedRules is how many rules one message lists.
const listedRules = 20

var (
	levelWords  = map[state.Level]words.Phrase{state.LevelOff: words.LevelOff, state.LevelRead: words.LevelRead, state.LevelWork: words.LevelWork}
	actionWords = map[state.Action]words.Phrase{state.Allow: words.RuleAllows, state.Ask: words.RuleAsks, state.Deny: words.RuleDenies}
)

// levelLines names the level, and each project that has its own.
func levelLines(tx *change.Tx) string {
	left := func(until time.Time) words.Safe {
		if until.IsZero() {
			return ""
		}
		return words.Safe(HTML(tx, words.LevelLeft, strings.TrimSuffix(message.Duration(max(until.Sub(tx.Now).Round(time.Minute), time.Minute)), " 0m")))
	}
	auto := rules.Auto(tx)
	return strings.TrimSpace(HTML(tx, words.LevelLine, string(auto.Level), left(auto.Until)) + "\n" +
		firstLines(tx, auto.Projects, listedSessions, func(s state.Switch) string {
			return HTML(tx, words.LevelProject, state.Project(s.Project), string(s.Level), left(s.Until))
		}))
}

// ShowLevel says which level is in force, with buttons for the others.
func ShowLevel(tx *change.Tx, from store.Posted) {
	const hours = 2
	level := rules.Auto(tx).Level
	offer := func(level state.Level) state.Button {
		return message.Press{Verb: message.SetLevel, ID: string(level)}.Button(string(level))
	}
	Reply(tx, from, "", levelLines(tx)+"\n\n"+HTML(tx, words.LevelMeans, string(level), levelWords[level].Text()),
		[]state.Button{offer(state.LevelOff), offer(state.LevelRead), offer(state.LevelWork)},
		[]state.Button{
			button(tx, message.Press{Verb: message.SetLevel, ID: string(state.LevelWork), Step: hours}, words.LevelHours, string(state.LevelWork), hours),
			button(tx, message.Press{Verb: message.Command, ID: controls.Rules}, words.RulesButton),
		})
}

// ListRules lists the rules in force, the newest from cards first, with a button for each that can be taken back.
// grants are OpenCode's, or else failure says why they are not known.
func ListRules(tx *change.Tx, from store.Posted, grants []state.Rule, failure error) {
	listed := append(rules.List(tx), grants...)
	sortRules(listed)
	var rows [][]state.Button
	text := HTML(tx, words.RulesHeading) + "\n\n" + firstLines(tx, listed, listedRules, func(rule state.Rule) string {
		pattern := rule.Pattern()
		if tx.Redact(&pattern); rule.Origin != state.FromSettings {
			rows = append(rows, []state.Button{button(tx, message.Press{Verb: message.RemoveRule, ID: rule.ID}, words.RuleRemove, pattern)})
		}
		return HTML(tx, words.RuleLine, actionWords[rule.Action].Text(), pattern, ruleFacts(tx, rule), rule.ID)
	})
	if len(listed) == 0 {
		text = HTML(tx, words.NoRules)
	}
	if failure != nil {
		text += "\n\n" + HTML(tx, words.GrantsUnknown, explain(tx, failure))
	}
	Reply(tx, from, "", text, rows...)
}

// sortRules puts the rules that can be taken back here before those of the settings.
func sortRules(listed []state.Rule) {
	slices.SortStableFunc(listed, func(a, b state.Rule) int { return cmp.Or(cmp.Compare(a.Line, b.Line), b.Made.Compare(a.Made)) })
}

func ruleFacts(tx *change.Tx, rule state.Rule) words.Safe {
	facts := []string{HTML(tx, words.RuleEverywhere)}
	if s, known := tx.Sessions.Get(rule.Session); known {
		facts[0] = HTML(tx, words.RuleInSession, Name(s))
	} else if rule.Project != "" {
		facts[0] = markup.Line(state.Project(rule.Project), 60)
	}
	switch rule.Origin {
	case state.FromOpenCode:
		facts = append(facts, HTML(tx, words.RuleOfOpenCode))
	case state.FromSettings:
		facts = append(facts, HTML(tx, words.RuleOfSettings, rule.Line), HTML(tx, words.RuleUses, rule.Uses))
	default:
		facts = append(facts, HTML(tx, words.RuleUses, rule.Uses))
	}
	return words.Safe(strings.Join(facts, " · "))
}

// ShowRemoval says what came of taking a rule back.
func ShowRemoval(tx *change.Tx, from store.Posted, rule state.Rule, err error) {
	pattern := rule.Pattern()
	tx.Redact(&pattern)
	switch inSettings, stays := errors.AsType[*rules.InSettingsError](err); {
	case stays:
		Say(tx, from, words.RuleStays, inSettings.Line)
	case errors.Is(err, rules.ErrNoSuchRule):
		Say(tx, from, words.RuleIsGone)
	case err != nil:
		Say(tx, from, words.TaskFailed, explain(tx, err))
	default:
		Say(tx, from, words.RuleRemoved, pattern)
	}
}
