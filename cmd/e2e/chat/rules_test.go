//go:build e2e

package chat

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

const (
	settingsFile = ".config/kirohook/config.toml"
	workButNoNpm = `
auto = "work"

[[rule]]
action = "deny"
command = "npm install *"
message = "Use pnpm."
`
)

// The stories of one version share its OpenCode, which is slow to start, and each builds on the files of the last.
func TestStandingRules(t *testing.T) {
	t.Parallel()
	for _, version := range []string{rig.OpenCode1, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			s := story{Desk: rig.NewDesk(t), t: t}
			s.UseBot(faketelegram.Owner)
			s.Write(settingsFile, workButNoNpm)
			s.prepareShop()
			bridge, opencode := s.Serve(), s.OpenCode(version, "shop")
			s.Connected(1)

			routineWorkNeedsOnePress(s.afterwards())
			aDenyLetsTheTurnGoOn(s.afterwards())
			alwaysCoversNoHigherRisk(s.afterwards())
			anUnansweredRequestIsSkipped(s.afterwards())
			if version == rig.OpenCode2 {
				aSavedGrantIsTakenBack(s.afterwards(), opencode)
			}

			s.stopOpenCode(opencode)
			bridge.Kill()
			s.Serve()
			opencode = s.Tmux.StartOpenCode(version, s.Project("shop"))
			s.Connected(1)
			aRuleOutlivesRestarts(s.inNewSession())

			s.stopOpenCode(opencode)
			s.Tmux.StartOpenCode(version, s.Project("shop"), "--auto")
			s.Connected(1)
			anOpenCodeThatApprovesEverythingSendsNoCard(s.afterwards())
		})
	}
}

// changeSettings puts a line before the usual settings, and has the bridge read them.
func (s story) changeSettings(line string) {
	s.t.Helper()
	s.Write(settingsFile, line+workButNoNpm)
	if err := s.Bridge.Reload(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
}

// prepareShop gives the project scripts, and a remote that is a folder beside it.
func (s story) prepareShop() {
	s.Write(".gitconfig", "[user]\nname = test\nemail = test@example.com\n[push]\nautoSetupRemote = true\n")
	s.Write("shop/package.json", `{"scripts": {"test": "node --test"}}`)
	s.Write("shop/Makefile", "check:\n\tnode --check src/price.js\n")
	s.Project("shop")
	s.git("init", "--bare", s.Path("remote.git"))
	s.git("remote", "add", "origin", s.Path("remote.git"))
}

func (s story) git(args ...string) string {
	s.t.Helper()
	out, err := s.Command("git", append([]string{"-C", s.Path("shop")}, args...)...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("git %s: %v\n%s", args[0], err, out)
	}
	return strings.TrimSpace(string(out))
}

func (s story) wantPushed() {
	s.t.Helper()
	if head := s.git("rev-parse", "HEAD"); !strings.Contains(s.git("ls-remote", "origin"), head) {
		s.t.Errorf("%s was not pushed", head)
	}
}

func (s story) stopOpenCode(opencode *rig.Pane) {
	s.t.Helper()
	s.AtRest()
	opencode.Kill()
	s.KillDaemon()
	s.Connected(0)
}

// wantRings checks, once all is at rest, which of this story's messages made the phone ring.
func (s story) wantRings(beginnings ...string) {
	s.t.Helper()
	s.AtRest()
	rang := slices.DeleteFunc(s.sent(), func(m faketelegram.Message) bool { return m.Silent })
	if !slices.EqualFunc(rang, beginnings, func(m faketelegram.Message, beginning string) bool {
		return strings.HasPrefix(append(slices.Clone(m.Before), m.Text)[0], beginning)
	}) {
		s.t.Errorf("the phone rang for %v, want %q", rang, beginnings)
	}
}

func (s story) rules() (rules []state.Rule) {
	s.t.Helper()
	if out := s.Run("rules", "--json"); json.Unmarshal([]byte(out), &rules) != nil {
		s.t.Fatalf("the rules are listed as %s", out)
	}
	return rules
}

func routineWorkNeedsOnePress(s story) {
	s.Model.Script("Add the price",
		"run git status", "run ls -la", "run cat package.json", "run git log --oneline | head -5", "run mkdir -p src test",
		"write src/price.js exports.price = 3",
		`write test/price.test.js require("node:assert").equal(require("../src/price.js").price, 4)`,
		"run grep -rn price src", "and run wc -l src/price.js", "and run find . -name '*.js' -not -path './.git/*'",
		"run sed -i.bak 's/3/4/' src/price.js", "run rm src/price.js.bak", "run make check", "run npm test 2>&1 | tail -20",
		"run cp README.md NOTES.md", "run echo Prices >> NOTES.md", "run mv NOTES.md CHANGES.md", "run cd src && ls",
		"run git diff --stat", "run git checkout -b price", "run git add -A", `run git commit -m "Add the price"`, "run git show --stat HEAD",
		"run git push", "say The price is in.")
	s.Owner.Says("Add the price")
	if card := s.Telegram.Next("🔴"); card.Has("🔴 RUN: git push") {
		s.Owner.Presses(card, "RUN")
	} else {
		s.t.Fatalf("a routine call asks: %v", card)
	}
	s.Telegram.Next("📋", "The price is in.", "23 steps ran by rule")
	s.wantRings("🔴 RUN: git push", "📋")
	s.wantPushed()
	s.Holds("shop/CHANGES.md", "# shop\nPrices\n")
	s.ModelHears("tool", "pass 1")
	if history := s.Run("history"); !strings.Contains(history, "auto work") {
		s.t.Errorf("the history names no rule:\n%s", history)
	}
}

func aDenyLetsTheTurnGoOn(s story) {
	// With --dry-run and --offline these would do nothing even if they ran.
	const install = "run npm install --dry-run --offline ./"
	s.Owner.Says(install + "one\nsay Alone, it went on.")
	s.Telegram.Next("📋", "Alone, it went on.", "1 denied by rule")
	s.ModelHears("tool", "Use pnpm.")

	s.Owner.Says(install + "two\nand run touch beside.txt\nsay Beside another, it went on.")
	s.Telegram.Next("📋", "Beside another, it went on.")
	s.Holds("shop/beside.txt", "")

	// OpenCode 1 ends a turn in which it rejects two calls, and the bridge then prompts it to go on.
	s.Model.Script("Go on with the task", "say After two, it went on.")
	s.Owner.Says(install + "three\nand " + install + "four\nsay After two, it went on.")
	s.Telegram.Next("📋", "After two, it went on.", "2 denied by rule")
	s.ModelHears("tool", "./three")
	s.ModelHears("tool", "./four")
	s.wantRings("📋", "📋", "📋")
}

// answerAlways makes a rule from the next card.
func (s story) answerAlways(command, scope string) {
	s.t.Helper()
	card := s.Telegram.Next("🔴 RUN: " + command)
	s.Owner.Presses(card, "Always")
	asking := s.Telegram.WaitEdit(card, "stops asking for")
	s.Owner.Presses(asking, scope)
	s.waitSettled(asking, "✅", "Allowed from now on")
}

func alwaysCoversNoHigherRisk(s story) {
	s.Owner.Says("run git push\nrun git commit --allow-empty -m More\nrun git push\nrun git push --force\nsay Pushed.")
	s.answerAlways("git push", "This project")
	s.answerNextCard("git push --force", "REJECT", "🚫")
	s.wantRings("🔴 RUN: git push\n", "🔴 RUN: git push --force")
	s.wantPushed()

	s = s.afterwards()
	s.Run("auto", "off")
	s.Owner.Says("run find . -name x\nrun find . -name y\nrun find . -name beside.txt -delete")
	s.answerAlways("find . -name x", "This session")
	s.answerNextCard("-delete", "REJECT", "🚫")
	s.wantRings("🔴 RUN: find . -name x", "🔴 RUN: find . -name beside.txt -delete")
	s.Holds("shop/beside.txt", "")
	s.Run("auto", "work")
}

func anUnansweredRequestIsSkipped(s story) {
	s.changeSettings(`skip_after = "2s"`)
	s.Owner.Says("run node -e 1 && touch skipped.txt\nrun touch instead.txt\nsay Did the rest.")
	s.waitSettled(s.Telegram.Next("🔴", "skipped.txt"), "⏭ Skipped")
	report := s.Telegram.Next("📋", "Did the rest.", "Skipped", "skipped.txt")
	s.ModelHears("tool", "Do whatever else you can")
	if s.Holds("shop/instead.txt", ""); s.Made("shop/skipped.txt") {
		s.t.Error("a skipped command ran")
	}

	s.changeSettings("")
	s.Model.Script("Take up the step", "run node -e 1 && touch skipped.txt")
	s.Owner.Presses(report, "Take up")
	s.answerNextCard("skipped.txt", "RUN", "✅")
	s.Holds("shop/skipped.txt", "")
}

func aSavedGrantIsTakenBack(s story, opencode *rig.Pane) {
	isGrant := func(r state.Rule) bool { return r.Origin == state.FromOpenCode }
	s.Owner.Says("run node -e 2")
	card := s.Telegram.Next("🔴 RUN: node -e 2")
	if slices.ContainsFunc(s.rules(), isGrant) {
		s.t.Fatalf("an Always from the chat was handed to OpenCode: %+v", s.rules())
	}
	opencode.AllowAlways()
	s.waitSettled(card, "✅", "OpenCode")
	s.AtRest()

	grants := slices.DeleteFunc(s.rules(), func(r state.Rule) bool { return !isGrant(r) })
	if len(grants) != 1 || !strings.HasPrefix(grants[0].Command, "node ") || grants[0].Project != s.Path("shop") {
		s.t.Fatalf("OpenCode's grants are %+v", grants)
	}
	s.Run("rules", "remove", grants[0].ID)
	s.Owner.Says("run node -e 2")
	// The turn must finish, or OpenCode 2 takes it up again when its daemon restarts.
	s.answerNextCard("node -e 2", "RUN", "✅")
}

func aRuleOutlivesRestarts(s story) {
	s.Owner.Says("run git commit --allow-empty -m Again\nrun git push\nsay Pushed again.")
	s.Telegram.Next("📋", "Pushed again.")
	s.wantRings("📋")
	s.wantPushed()
}

func anOpenCodeThatApprovesEverythingSendsNoCard(s story) {
	s.Run("auto", "off")
	var task strings.Builder
	for i := range 6 {
		fmt.Fprintf(&task, "run echo %d >> auto.txt\n", i)
	}
	s.Owner.Says(task.String() + "say All by itself.")
	s.Telegram.Next("📋", "All by itself.")
	s.wantRings("📋")
	s.Holds("shop/auto.txt", "0\n1\n2\n3\n4\n5\n")
	s.Tmux.Start(s.Dir, 160, 50, s.Binary).WaitFor("approves everything")
}
