package message

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// Terminal words levels, rules and verdicts for the command line, in the language
// that it names. What it returns is plain text that a terminal will not obey.
type Terminal string

func (t Terminal) say(p words.Phrase, args ...any) string { return p.In(string(t), args...) }

func terminalLines(lines ...string) string {
	for i := range lines {
		lines[i] = visible.Line(lines[i]) + "\n"
	}
	return strings.Join(lines, "")
}

// Ruling is the verdict alone on a line, then why, the risk, and what it would do.
func (t Terminal) Ruling(r state.Ruling) string {
	risk := t.say(words.TerminalRisk, r.Risk)
	if r.RiskWhy.English != "" {
		risk = t.say(words.TerminalRiskIs, r.Risk, r.RiskWhy)
	}
	text := terminalLines(string(r.Action), r.Why.In(string(t)), risk)
	stake := t.Stake(r.Stake, "  ")
	if len(r.Effects) > 0 || stake != "" {
		text += terminalLines(t.say(words.TerminalWould))
	}
	for _, effect := range r.Effects {
		text += "  " + terminalLines(effect.In(string(t)))
	}
	return text + stake
}

// RulingUnread is Ruling for a decision that was made without the person's
// settings. It allows nothing, since a rule there might ask or deny.
func (t Terminal) RulingUnread(r state.Ruling) string {
	if r.Action != state.Deny {
		r.Action, r.Why = state.Ask, words.TerminalUnread.Text()
	}
	return t.Ruling(r)
}

// Levels has a line for each project with a level of its own, and one for the rest.
func (t Terminal) Levels(auto state.Auto, now time.Time) string {
	var lines []string
	add := func(level state.Level, where string, until time.Time) {
		parts := []string{where}
		if !until.IsZero() {
			left, layout := until.Sub(now), "15:04"
			if left >= 12*time.Hour {
				layout = "01-02 15:04"
			}
			if left >= time.Minute {
				left = left.Round(time.Minute)
			}
			parts = append(parts, t.say(words.TerminalUntil, until.In(now.Location()).Format(layout), Duration(max(left, 0))))
		}
		means := map[state.Level]words.Phrase{state.LevelOff: words.TerminalOff, state.LevelRead: words.TerminalRead, state.LevelWork: words.TerminalWork}
		lines = append(lines, fmt.Sprintf("%-4s  %s", level, strings.Join(append(parts, t.say(means[level])), " · ")))
	}
	rest := words.TerminalEverywhere
	for _, own := range auto.Projects {
		add(own.Level, t.say(words.TerminalInProject, own.Project), own.Until)
		rest = words.TerminalElsewhere
	}
	add(cmp.Or(auto.Level, state.LevelOff), t.say(rest), auto.Until)
	return terminalLines(lines...)
}

// Rules gives each rule a line with its id and pattern, and one with its scope, end, origin and uses.
func (t Terminal) Rules(rules []state.Rule, settingsFile string) (text string) {
	if len(rules) == 0 {
		return terminalLines(t.say(words.TerminalNoRules, settingsFile))
	}
	for _, r := range rules {
		text += terminalLines(fmt.Sprintf("%s  %-5s  %s", r.ID, r.Action, r.Pattern())) + "        " + terminalLines(t.ruleFacts(r))
	}
	return text
}

func (t Terminal) ruleFacts(r state.Rule) string {
	var facts []string
	add := func(p words.Phrase, args ...any) { facts = append(facts, t.say(p, args...)) }
	if r.Project != "" {
		add(words.TerminalInProject, r.Project)
	} else if r.Scope == state.Everywhere {
		add(words.TerminalEverywhere)
	}
	if r.Directory != "" {
		add(words.TerminalOnlyIn, r.Directory)
	}
	if r.Scope == state.ForSession {
		add(words.TerminalInSession)
	} else {
		add(words.TerminalNoEnd)
	}
	switch r.Origin {
	case state.FromSettings:
		add(words.TerminalFromSettings, r.Line)
	case state.FromCard:
		add(words.TerminalFromCard)
	case state.FromOpenCode:
		add(words.TerminalFromOpenCode)
	}
	if r.Origin != state.FromOpenCode { // OpenCode applies its grants without telling anyone.
		add(words.TerminalUses, r.Uses)
	}
	if r.Action == state.Deny && r.Message != "" {
		add(words.TerminalTells, r.Message)
	}
	return strings.Join(facts, " · ")
}

// RuleRemoved says that a rule was taken back.
func (t Terminal) RuleRemoved(r state.Rule) string {
	return terminalLines(t.say(words.TerminalRemoved, r.Action, r.Pattern()))
}

// RuleMade follows an Always from the command line.
func (t Terminal) RuleMade() string { return terminalLines(t.say(words.TerminalRuleMade)) }
