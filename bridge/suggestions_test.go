package bridge_test

import (
	"fmt"
	"strings"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// approves has the person approve each command at the keyboard.
func (s *session) approves(commands ...string) {
	s.w.t.Helper()
	for _, command := range commands {
		r := s.ask(command)
		s.w.eventually("a card for "+command, func() bool { return len(s.w.status().Pending) == 1 })
		s.w.keyboard(r, state.Once)
		r.ends(state.Once)
	}
}

func (s *session) rejects(command string) {
	s.w.t.Helper()
	r := s.ask(command)
	s.w.eventually("a card for "+command, func() bool { return len(s.w.status().Pending) == 1 })
	s.w.keyboard(r, state.Reject)
	s.prompt()
}

// suggests checks the suggestions, each written as "pattern presses".
func (w *world) suggests(want ...string) []state.Suggestion {
	w.t.Helper()
	suggestions, err := w.Suggestions()
	must(w.t, err)
	var got []string
	for _, s := range suggestions {
		got = append(got, fmt.Sprint(s.Rule.Pattern(), " ", s.Presses))
	}
	w.equal("the suggestions", strings.Join(got, "; "), strings.Join(want, "; "))
	return suggestions
}

func TestRulesFromExperience(t *testing.T) {
	thrice := func(command string) []string { return []string{command, command, command} }
	scenario(t, "the rules that save the most come first, and one call adds one", func(w *world) {
		s := w.working()
		s.approves(thrice("bd list")...)
		s.approves("bd show 1", "bd show 2", "git status && bd show 2", "bd show 2", "bd close 1", "bd close 2")
		s.runs("ls")
		best := w.suggests("bd show * 4", "bd list * 3")[0]
		w.equal("what it covers", fmt.Sprint(best.Commands), "[{bd show 2 2} {bd show 1 1} {git status && bd show 2 1}]")
		w.equal("the count of rules", len(w.rules()), 0)

		rule, err := w.Adopt(best.Rule.ID)
		must(w.t, err)
		w.suggests("bd list * 3")
		s.runs("bd show 9")
		w.sessionIn(w.folder("bank")).rejects("bd show 9")
		_, err = w.RemoveRule(w.ctx, rule.ID)
		must(w.t, err)
	})
	scenario(t, "it is the rule that Always makes", func(w *world) {
		s := w.working()
		s.approves(thrice("curl -s https://example.com/a")...)
		suggested := w.suggests("curl -s https://example.com/a 3")[0].Rule
		r := s.ask("curl -s https://example.com/a")
		w.eventually("a card", func() bool { return len(w.status().Pending) == 1 })
		w.keyboard(r, state.Always)
		made := w.rules()[0]
		made.ID, made.Made, made.Uses = suggested.ID, suggested.Made, 0
		w.equal("the rule", made, suggested)
	})
	scenario(t, "a rejection of any part, in any project, rules it out", func(w *world) {
		s := w.working()
		s.approves(thrice("bd show 1")...)
		id := w.suggests("bd show * 3")[0].Rule.ID
		w.sessionIn(w.folder("bank")).rejects("bd show 7 && rm -rf /srv")
		w.suggests()
		_, err := w.Adopt(id)
		w.refused(err, "no longer suggested")
		w.equal("the count of rules", len(w.rules()), 0)
	})
	scenario(t, "a high risk is never suggested, and stays uncovered", func(w *world) {
		s := w.working()
		s.approves(thrice("git push --force")...)
		w.suggests()
		s.approves(thrice("git push origin main")...)
		_, err := w.Adopt(w.suggests("git push * 3")[0].Rule.ID)
		must(w.t, err)
		s.rejects("git push --force")
	})
	scenario(t, "what the level or a rule now answers needs none", func(w *world) {
		s := w.sessionIn(w.folder("shop"))
		s.approves(append(thrice("git status"), thrice("bd list")...)...)
		w.suggests("bd list * 3", "git status * 3")
		w.set(func(s *config.Settings) { s.Auto = state.LevelRead })
		w.rule(state.Ask, "bd *", "")
		w.suggests()
	})
}
