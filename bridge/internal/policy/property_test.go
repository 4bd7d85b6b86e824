package policy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kirohook/bridge/state"
)

var (
	levels = rapid.SampledFrom([]state.Level{state.LevelOff, state.LevelRead, state.LevelWork})
	// anyCommand leaves out the commands that a later part would mend: the empty ones, and those that do not parse or end in a comment.
	anyCommand = rapid.SampledFrom(slices.DeleteFunc(
		slices.Concat(reading, working, lookingRoutine, []string{"bd list", "git push", "git push --force", "npm install x", "rm -rf build"}),
		func(command string) bool {
			return command == "" || strings.Contains(command, "#") || command == `echo 'open`
		}))
	someRules = rapid.SliceOfN(rapid.SampledFrom([]state.Rule{
		commandRule(state.Allow, "bd *"), commandRule(state.Allow, "git *"), commandRule(state.Allow, "rm -rf build"), pathRule(state.Allow, "src/*"),
		commandRule(state.Ask, "cat *"), commandRule(state.Deny, "npm install *"), pathRule(state.Deny, "docs/*"),
	}), 0, 4)
)

func TestAddingAPartNeverAllows(t *testing.T) {
	w := newShop(t)
	rapid.Check(t, func(t *rapid.T) {
		level, rules := levels.Draw(t, "level"), someRules.Draw(t, "rules")
		first, second := anyCommand.Draw(t, "first"), anyCommand.Draw(t, "second")
		before := w.decide(w.command(first), level, rules...).Action
		for _, shape := range []string{"%s\n%s", "{ %s\n} && { %s\n}", "{ %s\n} || { %s\n}", "{ %s\n} | { %s\n}", "( %[2]s\n); %[1]s", "if %s\nthen %s\nfi"} {
			longer := fmt.Sprintf(shape, first, second)
			after := w.decide(w.command(longer), level, rules...).Action
			if before != state.Allow && after == state.Allow {
				t.Fatalf("%q is %s, but %q is allowed", first, before, longer)
			}
		}
	})
}

func TestOffWithNoAllowRuleAllowsNothing(t *testing.T) {
	w := newShop(t)
	rapid.Check(t, func(t *rapid.T) {
		rules := slices.DeleteFunc(someRules.Draw(t, "rules"), func(rule state.Rule) bool { return rule.Action == state.Allow })
		text := rapid.OneOf(anyCommand, rapid.SampledFrom([]string{"cd src", "x=1", "edit src/a.go", "> /dev/null"}), rapid.String()).Draw(t, "request")
		if v := w.decide(w.request(text), state.LevelOff, rules...); v.Action == state.Allow {
			t.Fatalf("%q is allowed: %s", text, v.Why.English)
		}
	})
}

func TestAnOfferAllowsItsRequest(t *testing.T) {
	w := newShop(t)
	rapid.Check(t, func(t *rapid.T) {
		// With LevelOff a rule is in force, since an offer that is made without the disk cannot know of links.
		terms := append(someRules.Draw(t, "rules"), commandRule(state.Allow, "unused"))
		level, r := levels.Draw(t, "level"), w.command(strings.Join(rapid.SliceOfN(anyCommand, 1, 3).Draw(t, "parts"), "\n"))
		offer := w.decide(r, level, terms...).Offer
		for _, rule := range offer {
			rule.Origin, rule.Project = state.FromCard, w.project
			terms = append(terms, rule)
		}
		if v := w.decide(r, level, terms...); offer != nil && v.Action != state.Allow {
			t.Fatalf("%q with %q is %s: %s", r.Command, patterns(offer), v.Action, v.Why.English)
		}
	})
}

func TestHugeCommandsAskAndAreOfferedNothing(t *testing.T) {
	w := newShop(t)
	for name, command := range hugeCommands() {
		if v := w.decide(w.command(command), state.LevelWork, commandRule(state.Allow, "*")); v.Action != state.Ask || v.Offer != nil {
			t.Errorf("%s: %s (%s)", name, v.Action, v.Why.English)
		}
	}
}

func hugeCommands() map[string]string {
	return map[string]string{
		"long":     "echo " + strings.Repeat("x", 200_000),
		"nested":   strings.Repeat("( ", 30_000) + "ls" + strings.Repeat(" )", 30_000),
		"braces":   "echo " + strings.Repeat("{a,b}", 30),
		"loops":    strings.Repeat("for i in 1 2 3 4; do ", 20) + "ls" + strings.Repeat("; done", 20),
		"doubling": "x=ab" + strings.Repeat("; x=$x$x", 60),
		"wrappers": strings.Repeat("nice ", 20_000) + "ls",
		"files":    strings.Repeat("touch src/{1..900}; ", 100),
		"branches": strings.Repeat("true && x=$x/a; ", 5000) + "touch $x$x$x",
	}
}

func FuzzDecide(f *testing.F) {
	for _, command := range slices.Concat(reading, working, lookingRoutine) {
		f.Add(command)
	}
	w := newShop(f)
	f.Fuzz(func(t *testing.T, command string) {
		r := w.command(command)
		read, work := w.decide(r, state.LevelRead), w.decide(r, state.LevelWork)
		if read.Action == state.Allow && (read.Changes || work.Action != state.Allow) {
			t.Errorf("read allows %q, which changes files or which work does not allow", command)
		}
		if work.Why.English == "" || strings.ContainsAny(work.Why.English, "\n\x1b") || len([]rune(work.Why.English)) > 200 {
			t.Errorf("%q has the reason %q", command, work.Why.English)
		}
		// The text may have left a here-document open, which takes in all that follows.
		if longer := command + "\n\nmytool"; !strings.Contains(command, "<<") && w.decide(w.command(longer), state.LevelWork).Action == state.Allow {
			t.Errorf("%q is allowed", longer)
		}
	})
}

func BenchmarkDecide(b *testing.B) {
	w := newShop(b)
	requests := map[string]state.Request{
		"status": w.command("git status --short"),
		"read":   w.command("cd src && cat a.go 2>&1 | head -20"),
		"commit": w.command(working[4]),
		"script": w.command("./check.sh"),
		"edit":   w.edit("src/a.go"),
		"push":   w.command("git push"),
	}
	for name, command := range hugeCommands() {
		requests["huge/"+name] = w.command(command)
	}
	for name, r := range requests {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Decide(r, Terms{Level: state.LevelWork, Folder: w.project})
			}
		})
	}
}
