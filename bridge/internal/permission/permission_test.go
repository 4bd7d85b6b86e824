package permission

import (
	"slices"
	"strings"
	"testing"
)

// parse reads rules written as "permission:pattern=action", with semicolons between them.
func parse(text string) (rules Rules) {
	for rule := range strings.SplitSeq(text, "; ") {
		permission, rest, _ := strings.Cut(rule, ":")
		pattern, action, _ := strings.Cut(rest, "=")
		rules = append(rules, Rule{permission, pattern, action})
	}
	return rules
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          bool
	}{
		{"*", "a/b\nc", true}, {"git *", "git", true}, {"git *", "git log", true}, {"git *", "gitk", false},
		{"*.env", "a/.env", true}, {"*.env", "aenv", false}, {"?.md", "中.md", true}, {"?.md", ".md", false},
		{"[ab]", "a", false}, {"[ab]", "[ab]", true}, {`src\*`, "src/a", true}, {"ls", "ls -l", false}, {"\xff*", "\xff", false},
	} {
		if got := Match(c.pattern, c.text); got != c.want {
			t.Errorf("%q against %q gave %v", c.pattern, c.text, got)
		}
	}
}

func TestNeverAsks(t *testing.T) {
	for rules, want := range map[string]bool{
		"read:*=ask": true, "edit:*=ask": false, "edit:**=ask": false, "e*:*=deny": false, "edit:*.env=ask": true,
		"edit:*=ask; edit:**=allow": true, "edit:*=ask; edit:?*=allow": true, "edit:*=ask; edit:* *=allow": true,
		"edit:*=ask; edit:**/*=allow": true, "edit:*=ask; edit:*.*=allow": true, "edit:*=ask; **:*=allow": true,
		"edit:*=ask; edit:docs/*=allow": false, "edit:*=ask; write:*=allow": false,
	} {
		if got := parse("*:*=allow; " + rules).NeverAsks("edit"); got != want {
			t.Errorf("%s gave %v", rules, got)
		}
	}
}

func TestInForceDropsWhatCanNeverDecide(t *testing.T) {
	got := parse("edit:a=allow; *:**=deny; edit:b=allow; bash:*=ask; edit:c=ask; e*:b=deny").InForce("edit")
	if want := parse("*:**=deny; edit:c=ask; e*:b=deny"); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestLoosened(t *testing.T) {
	for _, c := range []struct {
		before, added string
		want          bool
	}{
		{"edit:*=deny", "edit:*=ask", true},
		{"*:*=deny", "edit:docs/*=ask", true},
		{"*:*=allow; *:*.env=deny", "edit:*=ask", true},
		{"*:*=allow; *:*.env=deny", "edit:*=ask; edit:*.env=deny", false},
		{"edit:*=deny; edit:plans/*=allow", "edit:*=ask; edit:*=deny; edit:plans/*=ask", false},
		{"*:*=allow; bash:*=deny", "edit:*=ask", false},
	} {
		if got := Loosened(parse(c.before), parse(c.before+"; "+c.added), "edit"); got != c.want {
			t.Errorf("%s, and then %s, gave %v", c.before, c.added, got)
		}
	}
}
