package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"kirohook/bridge/acp"
	"kirohook/bridge/config"
	"kirohook/bridge/mcp"
	"kirohook/bridge/state"
)

const ownRules = `
[[rule]]
action = "allow"
command = "bd *"

[[rule]]
action = "deny"
command = "npm install *"
message = "Use pnpm."
`

// inProject makes a project in the home folder, and works there.
func inProject(t *testing.T, name string) string {
	dir := filepath.Join(os.Getenv("HOME"), name)
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	return dir
}

// verdict checks the first line that check prints, and returns all of it.
func verdict(t *testing.T, want state.Action, args ...string) string {
	t.Helper()
	var out, warnings strings.Builder
	root := rootCommand()
	root.SetArgs(append([]string{"check"}, args...))
	root.SetOut(&out)
	root.SetErr(&warnings)
	if err := root.ExecuteContext(t.Context()); err != nil || !strings.HasPrefix(out.String(), string(want)+"\n") {
		t.Errorf("check %q: %v, want %s in:\n%s%s", args, err, want, &out, &warnings)
	}
	return out.String() + warnings.String()
}

// eitherWay runs a test with no bridge and with one.
func eitherWay(t *testing.T, settings string, test func(t *testing.T, paths config.Paths)) {
	for name, running := range map[string]bool{"no bridge": false, "a bridge": true} {
		t.Run(name, func(t *testing.T) {
			paths := emptyHome(t)
			save(t, paths, settings)
			if inProject(t, "shop"); running {
				hosted(t, paths)
			}
			test(t, paths)
		})
	}
}

func TestCheckGivesEachVerdict(t *testing.T) {
	eitherWay(t, ownRules, func(t *testing.T, _ config.Paths) {
		verdict(t, state.Allow, "--", "bd list")
		verdict(t, state.Deny, "npm", "install", "-D", "left-pad")
		verdict(t, state.Ask, "--", "ls")
		verdict(t, state.Allow, "--auto", "read", "--", "ls")
		verdict(t, state.Ask, "--auto", "read", "--edit", "--", "main.go")
		verdict(t, state.Allow, "--auto", "work", "--edit", "--", "main.go")
		verdict(t, state.Ask, "--auto", "work", "--edit", "--", "../.zshrc")
		if out := verdict(t, state.Ask, "--auto", "work", "--", "git push --force \x1b[2J"); !strings.Contains(out, "Risk: high") || strings.Contains(out, "\x1b") {
			t.Errorf("got %q", out)
		}
		t.Setenv("KIRO_LANG", "zh")
		if out := verdict(t, state.Ask, "--", "git push --force"); !strings.Contains(out, "风险：high") {
			t.Errorf("got %q", out)
		}
	})
}

func TestBadArgumentsAreRefused(t *testing.T) {
	paths := emptyHome(t)
	inProject(t, "shop")
	says(t, true, "takes a command", "check", "--", " ")
	says(t, true, `--auto must be "off", "read" or "work"`, "check", "--auto", "all", "--", "ls")
	says(t, true, "is not a folder", "check", "--dir", "missing", "--", "ls")
	says(t, true, "own flags first", "check", "ls", "--auto=work")
	says(t, true, "one path", "check", "--edit", "--", "a", "b")
	says(t, true, `must be "off", "read" or "work"`, "auto", "on")
	says(t, true, "goes with a level", "auto", "--for", "2h")
	for _, span := range []string{"", "0", "2", "-1h", "never"} {
		says(t, true, "a time above 0", "auto", "work", "--for="+span)
	}
	says(t, true, "is not a folder", "auto", "work", "--dir=")
	says(t, true, "the rule's id", "rules", "remove")
	says(t, true, "not a rule's id", "rules", "remove", "..")

	says(t, false, "off   in all projects", "auto")
	says(t, false, "There are no rules", "rules")
	verdict(t, state.Ask, "--", "ls")
	if out := says(t, false, "", "rules", "--json"); out != "[]\n" {
		t.Errorf("got %q", out)
	}
	if _, err := os.Stat(paths.State); err == nil {
		t.Error("a command that only reads made the state folder")
	}
}

func TestASwitchBeatsTheSettings(t *testing.T) {
	eitherWay(t, `auto = "read"`, func(t *testing.T, _ config.Paths) {
		says(t, false, "read  in all projects", "auto")
		says(t, false, "(2h 0m left)", "auto", "WORK", "--for", "2h")
		verdict(t, state.Allow, "--", "mkdir docs")
		bank := inProject(t, "bank")
		says(t, false, "work  in all other projects", "auto", "off", "--dir", ".")
		verdict(t, state.Ask, "--", "ls")
		verdict(t, state.Allow, "--dir", "../shop", "--", "ls")
		says(t, false, filepath.Base(bank)+" · only what your own rules allow", "auto")
		says(t, true, "is not a project", "auto", "work", "--dir", "..")
		says(t, false, "work\t", "__complete", "auto", "")
	})
}

func TestRulesAreListedAndThoseOfTheSettingsStay(t *testing.T) {
	eitherWay(t, ownRules, func(t *testing.T, _ config.Paths) {
		var rules []state.Rule
		if err := json.Unmarshal([]byte(says(t, false, "", "rules", "--json")), &rules); err != nil || len(rules) != 2 {
			t.Fatalf("got %+v, %v", rules, err)
		}
		says(t, false, rules[1].ID+"  deny   npm install *\n        in all projects · no end · line 6 of the settings · 0 uses · says “Use pnpm.”", "rules")
		says(t, true, "line 6", "rules", "remove", rules[1].ID)
		says(t, true, "no rule", "rules", "remove", "../x y")
	})
}

func TestManyChecksAtOnceWithNoBridge(t *testing.T) {
	emptyHome(t)
	inProject(t, "shop")
	says(t, false, "read", "auto", "read")
	var checks sync.WaitGroup
	for range 20 {
		var out strings.Builder
		run := checkCommand()
		run.SetArgs([]string{"--", "ls"})
		run.SetOut(&out)
		checks.Go(func() {
			if err := run.ExecuteContext(t.Context()); err != nil || !strings.HasPrefix(out.String(), "allow\n") {
				t.Errorf("got %q, %v", &out, err)
			}
		})
	}
	checks.Wait()
}

func TestSettingsThatWereNeverReadAllowNothing(t *testing.T) {
	paths := emptyHome(t)
	inProject(t, "shop")
	const broken = "[[rule]]\naction = 'deny'\ncomand = 'ls *'\n"
	save(t, paths, broken)
	if out := verdict(t, state.Ask, "--auto", "work", "--", "ls"); !strings.Contains(out, "line 3") {
		t.Errorf("got %q", out)
	}
	says(t, true, "line 3", "rules", "--json")

	save(t, paths, "")
	says(t, false, "work", "auto", "work")
	save(t, paths, broken)
	verdict(t, state.Ask, "--", "ls")
	_, stop := hosted(t, paths)
	verdict(t, state.Ask, "--", "ls")
	verdict(t, state.Ask, "--auto", "work", "--", "ls")
	stop()

	save(t, paths, "")
	verdict(t, state.Allow, "--", "ls")
}

func TestABrokenEditKeepsTheRulesOfARunningBridge(t *testing.T) {
	paths := emptyHome(t)
	inProject(t, "shop")
	save(t, paths, ownRules)
	hosted(t, paths)
	save(t, paths, ownRules+"[[rule]]\n")
	if out := verdict(t, state.Allow, "--", "bd list"); !strings.Contains(out, "line 10") {
		t.Errorf("got %q", out)
	}
}

func TestABridgeThatTakesOverLateGoesByTheSettingsOfNow(t *testing.T) {
	paths := emptyHome(t)
	inProject(t, "shop")
	save(t, paths, `auto = "work"`)
	first, stopFirst := hosted(t, paths)
	second, _ := hosted(t, paths)
	save(t, paths, `auto = "read"`)
	until(t, first, "the new level", func(now state.Status) bool { return now.Auto.Level == state.LevelRead })
	says(t, false, "off", "auto", "off")
	stopFirst()
	until(t, second, "the takeover", func(state.Status) bool { return true })
	says(t, false, "off   in all projects", "auto")
}

func TestStatusShowsTheLevel(t *testing.T) {
	hosted(t, emptyHome(t))
	says(t, false, "kiro ✓\n", "status", "--tmux")
	says(t, false, "", "auto", "work")
	says(t, false, "kiro ✓ » auto work\n", "status", "--tmux")
	says(t, false, "Auto\n  work  in all projects", "status")
}

func TestHistoryNamesTheRuleAndShowsSkips(t *testing.T) {
	for want, answer := range map[string]state.Answer{
		"rule: bd *": {Place: state.ByRule, Rule: "bd *"}, "skipped": {Place: state.BySkip},
	} {
		if line := historyLine(state.Request{Answer: &answer}); !strings.Contains(line, want) {
			t.Errorf("no %q in %q", want, line)
		}
	}
}

func TestAFrozenBridgeIsGivenUpOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := patiently(t.Context(), func(ctx context.Context) (int, error) {
			<-ctx.Done()
			return 0, ctx.Err()
		})
		if err == nil || !strings.Contains(err.Error(), "in 10s, so the result is unknown") {
			t.Errorf("got %v", err)
		}
	})
}

func TestNoticesMCPAndACPCannotReachTheRules(t *testing.T) {
	for _, port := range []reflect.Type{reflect.TypeFor[mcp.Bridge](), reflect.TypeFor[acp.Bridge]()} {
		for _, name := range []string{"Auto", "Rules", "RemoveRule", "Check", "Answer", "Reload"} {
			if _, has := port.MethodByName(name); has {
				t.Errorf("%s has %s", port, name)
			}
		}
	}
	client, _ := hosted(t, emptyHome(t))
	for _, format := range []string{`"confirm_request"`, `"confirm_reply"`, `"phase_complete"`, `"error"`} {
		notice, err := state.ParseNotice([]byte(`{"format":` + format + `,"action":"RUN","command":"/kiro auto work","content":"/kiro auto work","auto":"work","level":"work"}`))
		if err == nil {
			_, err = client.Notify(t.Context(), notice)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	says(t, false, "off   in all projects", "auto")
	says(t, false, "[]", "rules", "--json")
}
