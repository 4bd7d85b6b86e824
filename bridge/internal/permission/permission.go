// Package permission evaluates an agent's permission rules as OpenCode does: they
// form one list, in which the last rule that matches decides.
package permission

import (
	"regexp"
	"slices"
	"strings"
)

// These are the actions that a rule can have.
const (
	Allow = "allow"
	Ask   = "ask"
	Deny  = "deny"
)

// A Rule gives an action to those uses of a permission, such as "bash" or "edit",
// that match a pattern.
type Rule struct {
	Permission, Pattern, Action string
}

// Rules are one agent's rules, in OpenCode's order.
type Rules []Rule

// Match reports whether a text matches one of OpenCode's wildcards. A "*" also
// matches slashes and line ends, and a final " *" may match nothing.
func Match(pattern, text string) bool {
	pattern, text = strings.ReplaceAll(pattern, `\`, "/"), strings.ReplaceAll(text, `\`, "/")
	if literal, _, _ := strings.Cut(strings.ReplaceAll(pattern, "?", "*"), "*"); !strings.HasPrefix(text, strings.TrimSuffix(literal, " ")) {
		return false // Most patterns end here, and need not be compiled.
	}
	expression := strings.ReplaceAll(strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*"), `\?`, ".")
	if head, found := strings.CutSuffix(expression, " .*"); found {
		expression = head + "( .*)?"
	}
	matches, _ := regexp.MatchString("(?s)^"+expression+"$", text) // Only a pattern that is not UTF-8 fails, and it matches nothing.
	return matches
}

// ordinaryUses have the shapes of everyday commands and paths, made of a character
// that no rule names.
func ordinaryUses() []string { return []string{"\x01", "\x01 \x01", "\x01.\x01", "\x01/\x01.\x01"} }

// CoversAll reports whether a pattern matches every use, as "*" and "**" do.
func CoversAll(pattern string) bool {
	return !slices.ContainsFunc(ordinaryUses(), func(use string) bool { return !Match(pattern, use) })
}

// deciding returns the index of the rule that decides a use, or -1.
func (rules Rules) deciding(permission, use string) int {
	for i, rule := range slices.Backward(rules) {
		if Match(rule.Permission, permission) && Match(rule.Pattern, use) {
			return i
		}
	}
	return -1
}

// Decide returns the action for one command or path. Where no rule matches,
// OpenCode asks.
func (rules Rules) Decide(permission, use string) string {
	if i := rules.deciding(permission, use); i >= 0 {
		return rules[i].Action
	}
	return Ask
}

// Allowing returns the index of a rule that allows commands or paths which it does
// not name, or -1 if there is none. A rule for "git *" is not one, and "**/*" is.
func (rules Rules) Allowing(permission string) int {
	for _, use := range ordinaryUses() {
		if i := rules.deciding(permission, use); i >= 0 && rules[i].Action == Allow {
			return i
		}
	}
	return -1
}

// NeverAsks reports whether uses that no rule names go ahead without a request.
func (rules Rules) NeverAsks(permission string) bool { return rules.Allowing(permission) >= 0 }

// Refuses reports whether all uses that no rule names are denied.
func (rules Rules) Refuses(permission string) bool {
	return !slices.ContainsFunc(ordinaryUses(), func(use string) bool { return rules.Decide(permission, use) != Deny })
}

// InForce returns the rules that can decide a use of a permission: the last one
// that covers all uses, and those after it. No pattern is listed twice.
func (rules Rules) InForce(permission string) (kept Rules) {
	for _, rule := range rules {
		if Match(rule.Permission, permission) {
			all := CoversAll(rule.Pattern)
			kept = append(slices.DeleteFunc(kept, func(old Rule) bool { return all || old.Pattern == rule.Pattern }), rule)
		}
	}
	return kept
}

// Loosened reports whether something that one list denies is no longer denied by
// another. It tries the ordinary uses, and each pattern as a use of its own.
func Loosened(before, after Rules, permission string) bool {
	before, after = before.InForce(permission), after.InForce(permission)
	uses := ordinaryUses()
	for _, rule := range slices.Concat(before, after) {
		uses = append(uses, rule.Pattern)
	}
	return slices.ContainsFunc(uses, func(use string) bool {
		return before.Decide(permission, use) == Deny && after.Decide(permission, use) != Deny
	})
}
