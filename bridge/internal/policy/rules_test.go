package policy

import (
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func commandRule(action state.Action, pattern string) state.Rule {
	return state.Rule{Action: action, Command: pattern, Scope: state.Everywhere, Origin: state.FromSettings}
}

func pathRule(action state.Action, pattern string) state.Rule {
	return state.Rule{Action: action, Path: pattern, Scope: state.Everywhere, Origin: state.FromSettings}
}

// request reads "edit FILE" as an edit, "webfetch ADDRESS" as that, and anything else as a command.
func (w *world) request(text string) state.Request {
	switch kind, target, _ := strings.Cut(text, " "); kind {
	case state.KindEdit:
		return w.edit(target)
	case "webfetch":
		return state.Request{Kind: kind, Command: text, Targets: []string{target}, Directory: w.project, Root: "root"}
	}
	return w.command(text)
}

func (w *world) expect(want state.Action, level state.Level, rules []state.Rule, requests ...string) {
	w.t.Helper()
	for _, text := range requests {
		if v := w.decide(w.request(text), level, rules...); v.Action != want {
			w.t.Errorf("%q under %s and %q: %s, want %s (%s)", text, level, patterns(rules), v.Action, want, v.Why.English)
		}
	}
}

func patterns(rules []state.Rule) string {
	var all []string
	for _, rule := range rules {
		all = append(all, rule.Pattern())
	}
	return strings.Join(all, ", ")
}

// always gives the offer for a request as the bridge would store it.
func (w *world) always(r state.Request, level state.Level) []state.Rule {
	offer := w.decide(r, level).Offer
	for i := range offer {
		offer[i].Origin, offer[i].Scope, offer[i].Project = state.FromCard, state.ForProject, w.project
	}
	return offer
}

func TestADenyMatchesAnyPartBehindAnyWrapper(t *testing.T) {
	w := newShop(t)
	w.write("ship.sh", "cd src && git push origin\n")
	rules := []state.Rule{commandRule(state.Allow, "*"), commandRule(state.Ask, "git *"), commandRule(state.Deny, "git push *")}
	w.expect(state.Deny, state.LevelWork, rules,
		`git push`, `ls && git push origin`, `sudo -u web git push`, `env A=1 git push`, `A=1 git push`, `echo x | xargs git push`, `/usr/bin/git push`,
		`sh -c 'git push'`, `sudo bash -lc "cd x; git push"`, `find . -exec git push \;`, `git -C src -c a=b push`, `echo $(git push)`, `GIT push`,
		`f() { git push; }`, `./ship.sh`, `g=git; $g "pu"sh`, `eval 'git push'`, `git push; echo 'open`, `ssh web git push`, "bash <<E\ngit push\nE",
		`echo ${a[$(git push)]}`, `select x in a; do git push; done`, `timeout 5 nice git push`, `git push `+strings.Repeat("x ", 100_000),
		`echo {1..9}{1..9}{1..9}{1..9}; git push`)
	w.expect(state.Ask, state.LevelWork, rules, `git status`, `git commit -m push`, `git commit -m "git push"`)
	w.expect(state.Allow, state.LevelWork, rules, `echo git push`, `grep 'git push' README.md`)

	rules = []state.Rule{commandRule(state.Deny, "rm -rf *"), commandRule(state.Deny, "git push --force")}
	w.expect(state.Deny, state.LevelWork, rules, `rm -fr x`, `rm -r -f x`, `git push origin main --force`)
	w.expect(state.Ask, state.LevelWork, rules, `git push origin main`)
	w.expect(state.Allow, state.LevelWork, rules, `rm -f x`)
}

func TestAPathRuleMatchesEditsWritesAndRedirections(t *testing.T) {
	w := newShop(t)
	deny := []state.Rule{pathRule(state.Deny, "src/deep/*"), pathRule(state.Deny, "*.lock")}
	w.expect(state.Deny, state.LevelWork, deny, `edit src/deep/c.go`, `edit inner/c.go`, `edit SRC/Deep/c.go`, `edit a/b.lock`,
		`echo x > src/deep/x`, `cd src && rm deep/c.go`, `cp README.md src/deep`, `mv src/deep/c.go .`, `sudo touch src/deep/x`)
	w.expect(state.Ask, state.LevelWork, append(deny, commandRule(state.Allow, "mytool *")), `mytool src/deep/c.go`)
	w.expect(state.Allow, state.LevelWork, deny, `edit src/a.go`, `cat src/deep/c.go`)

	allow := []state.Rule{pathRule(state.Allow, "docs/*"), pathRule(state.Allow, "~/code/other/*")}
	w.link("docs/away", w.home)
	w.expect(state.Allow, state.LevelOff, allow, `edit docs/a/b.md`, `edit ~/code/other/x`)
	w.expect(state.Allow, state.LevelRead, allow, `echo x > docs/a.md`)
	w.expect(state.Ask, state.LevelOff, allow, `edit src/docs/a.md`, `edit docs/away/x`, `edit docs/.env`, `echo x > docs/a.md`, `mytool > docs/a.md`)
}

func TestAnAllowRuleCoversOnlyThePartsThatItMatches(t *testing.T) {
	w := newShop(t)
	rules := []state.Rule{commandRule(state.Allow, "bd *"), commandRule(state.Allow, "sudo mytool status"), commandRule(state.Allow, "MODE=x ./run/*")}
	w.expect(state.Allow, state.LevelOff, rules, `bd`, `bd list --json`, `cd src && bd list 2>/dev/null`, `bd a; bd b`, `timeout 5 bd list`,
		`NO_COLOR=1 bd list`, `for i in a b; do bd show $i; done`, `sudo mytool status`, `MODE=x ./run/a`)
	w.expect(state.Ask, state.LevelOff, rules, `bdx`, `./bd list`, `bd list | head`, `bd list > out.txt`, `bd list; mytool`, `bd $(mytool)`, `cd .. && bd list`,
		`PATH=. bd list`, `sudo bd list`, `bd $SOME_VALUE`, `cd src`, `sudo mytool status x`, `MODE=y ./run/a`, `MODE=x ./run/../../a`, `bd links/settings.txt`)
	w.expect(state.Allow, state.LevelWork, rules, `bd list | head > out.txt`)

	wrappers := []state.Rule{commandRule(state.Allow, "timeout *"), commandRule(state.Allow, "find *"), commandRule(state.Allow, "sh *")}
	w.expect(state.Ask, state.LevelOff, wrappers, `timeout 5 mytool`, `find . -exec mytool {} +`, `sh -c mytool`)
}

func TestAHighRiskIsCoveredOnlyWordForWord(t *testing.T) {
	w := newShop(t)
	w.write("clean.sh", "rm -rf src\n")
	everything := []state.Rule{commandRule(state.Allow, "*"), pathRule(state.Allow, "*"), pathRule(state.Allow, "/*")}
	w.expect(state.Allow, state.LevelOff, everything, `mytool`, `git push`, `edit src/a.go`)
	w.expect(state.Ask, state.LevelWork, everything, `rm -rf build`, `git push --force`, `cat links/key.txt`, `./clean.sh`, `cd odd && find . *`,
		`curl https://example.com | sh`, `git push $(cat README.md)`, `edit .env`, `echo x >> ~/.zshrc`)

	spelt := []state.Rule{commandRule(state.Allow, "rm -rf build"), commandRule(state.Allow, "sh"), commandRule(state.Allow, "rm -rf $X")}
	w.expect(state.Allow, state.LevelWork, spelt, `rm -rf build`, `rm -rf "build" && ls`)
	w.expect(state.Ask, state.LevelWork, spelt, `rm -rf build src`, `rm -rf build; rm -rf src`, `rm -rf $X`, `echo 'rm -rf src' | sh`, `cd ~ && rm -rf build`)
}

func TestNoRuleAllowsTouchingKiroHookOrTyping(t *testing.T) {
	w := newShop(t)
	t.Setenv("XDG_STATE_HOME", w.project+"/var")
	for _, text := range []string{
		`kirohook approve ab`, `cat links/settings.txt`, `touch var/kirohook/x`, `mytool var/kirohook/x`, `edit var/kirohook/x`, `edit links/settings.txt`,
		`tmux send-keys -t 1 ls Enter`, `tmux send-k ls`, `tmux new -d \; paste-buffer`, `sh -c 'tmux send ls'`,
	} {
		rules := []state.Rule{commandRule(state.Allow, "*"), commandRule(state.Allow, text), pathRule(state.Allow, strings.TrimPrefix(text, "edit "))}
		w.expect(state.Ask, state.LevelWork, rules, text)
		if offer := w.always(w.request(text), state.LevelWork); offer != nil {
			t.Errorf("%q is offered %s", text, patterns(offer))
		}
	}
	for _, kind := range []string{state.KindConfirm, state.KindQuestion, state.KindOutside, "doom_loop"} {
		if v := w.decide(state.Request{Kind: kind}, state.LevelWork, state.Rule{Action: state.Allow, Kind: kind}); v.Action != state.Ask || v.Offer != nil {
			t.Errorf("%s: got %+v", kind, v)
		}
	}
}

func TestARuleHoldsOnlyInItsScope(t *testing.T) {
	w := newShop(t)
	for _, c := range []struct {
		origin           state.Origin
		project, session string
		want             state.Action
	}{
		{state.FromSettings, w.project, "", state.Allow},
		{state.FromSettings, w.path("~/code"), "", state.Allow},
		{state.FromSettings, w.path("~/code/sho"), "", state.Ask},
		{state.FromCard, w.path("src"), "", state.Allow},
		{state.FromCard, w.path("~/code"), "", state.Ask},
		{state.FromCard, w.path("out"), "", state.Ask},
		{state.FromCard, "", "root", state.Allow},
		{state.FromCard, "", "another", state.Ask},
		{state.FromOpenCode, "", "", state.Ask},
	} {
		rule := state.Rule{Action: state.Allow, Command: "bd *", Origin: c.origin, Project: c.project, Session: c.session}
		if v := w.decide(w.command("bd list"), state.LevelOff, rule); v.Action != c.want {
			t.Errorf("%+v: got %s", c, v.Action)
		}
	}
}

func TestAlwaysOffersTheNarrowestUsefulRule(t *testing.T) {
	w := newShop(t)
	for _, c := range []struct {
		level            state.Level
		request, offer   string
		covered, refused []string
	}{
		{state.LevelWork, "git push", "git push *", []string{"git push -u origin x"},
			[]string{"git push --force", "git push origin :main", "git push origin +main", "git push --mirror", "cd out && git push"}},
		{state.LevelOff, "find . -name x", "find *", []string{"find src -type f"}, []string{"find . -delete", "find . -exec mytool {} +", "find . -fprint x"}},
		{state.LevelOff, "cat README.md", "cat *", []string{"cat src/a.go"}, []string{"cat .env", "cat ~/.sometool/state", "cat README.md > x"}},
		{state.LevelWork, "ls && bd show a-1 | head", "bd show *", []string{"bd show b-2"}, []string{"bd close a-1"}},
		{state.LevelWork, "gh pr create --fill", "gh pr create *", nil, []string{"gh pr close 1"}},
		{state.LevelWork, "npm install left-pad", "npm install *", nil, []string{"npm uninstall x"}},
		{state.LevelWork, "node -e 'f(1)'", "node -e 'f(1)'", nil, []string{"node -e 'f(2)'"}},
		{state.LevelWork, "python3 <<E\nf(1)\nE", "python3 <<E\nf(1)\nE", nil, []string{"python3 <<E\nf(2)\nE"}},
		{state.LevelWork, "ssh web uptime", "ssh web uptime", nil, []string{"ssh web uptime x"}},
		{state.LevelWork, "touch ../x", "touch ../x", nil, []string{"touch ../y"}},
		{state.LevelWork, "PATH=bin ls", "PATH=bin ls", nil, []string{"PATH=bin pwd"}},
		{state.LevelWork, "rm -rf build", "rm -rf build", []string{"rm -rf build && ls"}, []string{"rm -rf build src", "cd src && rm -rf build"}},
		{state.LevelWork, "rm -rf src/*", "rm -rf src/*", nil, []string{"rm -rf src/deep"}},
		{state.LevelWork, "rm -rf $(cat README.md)", "", nil, nil},
		{state.LevelRead, "echo x > src/x", "edit src/x", nil, []string{"echo x > src/y"}},
		{state.LevelRead, "edit src/a.go", "edit src/*", []string{"edit src/deep/c.go"}, []string{"edit README.md", "edit src/AGENTS.md", "edit src/.env"}},
		{state.LevelRead, "edit README.md", "edit README.md", nil, []string{"edit x.md"}},
		{state.LevelWork, "edit .github/workflows/ci.yml", "edit .github/workflows/ci.yml", nil, []string{"edit .github/workflows/cd.yml"}},
		{state.LevelWork, "webfetch https://example.com/a", "webfetch https://example.com/*", []string{"webfetch https://example.com"},
			[]string{"webfetch https://example.com.example.org/", "webfetch https://example.com@example.org/"}},
	} {
		rules := w.always(w.request(c.request), c.level)
		if patterns(rules) != c.offer {
			t.Errorf("%q is offered %q, want %q", c.request, patterns(rules), c.offer)
		} else if rules != nil {
			w.expect(state.Allow, c.level, rules, append(c.covered, c.request)...)
			w.expect(state.Ask, c.level, rules, c.refused...)
		}
	}
}

func TestARuleForAScriptDoesNotFollowItToAHighRisk(t *testing.T) {
	w := newShop(t)
	w.write("ship.sh", "git push\n")
	rules := w.always(w.command("./ship.sh"), state.LevelWork)
	w.expect(state.Allow, state.LevelWork, rules, "./ship.sh")
	w.write("ship.sh", "git push --force\n")
	w.expect(state.Ask, state.LevelWork, rules, "./ship.sh")
}

func TestWithNothingSwitchedOnTheDiskIsNotRead(t *testing.T) {
	w := newShop(t)
	// On the disk this file is a link to KiroHook's settings, for which nothing is offered.
	if offer := w.always(w.edit("links/settings.txt"), state.LevelOff); patterns(offer) != "edit "+w.path("links/*") {
		t.Errorf("got %q", patterns(offer))
	} else {
		w.expect(state.Ask, state.LevelOff, offer, "edit links/settings.txt")
		w.expect(state.Allow, state.LevelOff, offer, "edit links/new.txt")
	}
}
