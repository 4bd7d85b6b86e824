//go:build e2e

package setup

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// newOpenCodeUser has an OpenCode whose config has no permission rules at all.
func newOpenCodeUser(t *testing.T, version string) (user, *fakemodel.Server) {
	t.Helper()
	u, model := newUser(t, faketelegram.Start(t)), fakemodel.Start(t)
	u.Setenv("PATH", u.searchPath(rig.OpenCodeBinary(t, version)))
	u.ConfigureOpenCode(model.URL)
	u.replace(rig.OpenCodeConfig, `"permission": {"bash": "ask", "edit": "ask"},`, "")
	return u, model
}

func (u user) replace(file, from, to string) {
	u.t.Helper()
	text := u.read(file)
	if !strings.Contains(text, from) {
		u.t.Fatalf("%s has no %q:\n%s", file, from, text)
	}
	u.Write(file, strings.Replace(text, from, to, 1))
}

func (u user) exists(file string) bool {
	_, err := os.Stat(u.Path(file))
	return err == nil
}

// says fails unless the text holds every part.
func (u user) says(text string, parts ...string) {
	u.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// openCode runs a command of OpenCode's in the project "shop", and returns what it printed.
func (u user) openCode(version string, args ...string) string {
	u.t.Helper()
	out, err := os.Create(u.Path("printed")) // OpenCode exits without waiting for a pipe to drain.
	check(u.t, err)
	defer out.Close()
	command := u.Command(rig.OpenCodeBinary(u.t, version), args...)
	command.Dir, command.Stdout, command.Stderr = u.Project("shop"), out, out
	if err := command.Run(); err != nil {
		u.t.Logf("opencode %s: %v\n%s", args[0], err, u.read("printed"))
	}
	return u.read("printed")
}

// `opencode run --auto` approves whatever asks, so a file that is not written was refused.
func TestPlanAndExploreStillRefuseAfterSetUp(t *testing.T) {
	t.Parallel()
	for version, delegate := range map[string]string{
		rig.OpenCode1: `tool task {"subagent_type": "explore", "description": "Look", "prompt": "Look around"}`,
		rig.OpenCode2: `tool subagent {"agent": "explore", "description": "Look", "prompt": "Look around"}`,
	} {
		t.Run(version, func(t *testing.T) {
			u, model := newOpenCodeUser(t, version)
			u.Setenv("OC_UPDATE", "false")
			u.replace(rig.OpenCodeConfig, `"autoupdate": false`, `"autoupdate": {env:OC_UPDATE}`)
			before := u.read(rig.OpenCodeConfig)
			u.says(u.run("setup", "--yes"), "✓ OpenCode asks before commands and edits", "`opencode run` rejects")
			u.says(u.read(rig.OpenCodeConfig), `"autoupdate": {env:OC_UPDATE}`)
			u.says(u.run("doctor"), "✓ permissions", "▲ bridge", "Nothing is broken", "`kirohook up`", "`opencode run` rejects")

			ownPlan := map[string]string{rig.OpenCode1: "shop/.opencode/plans/a.md", rig.OpenCode2: ".opencode/plan/a.md"}[version]
			model.Script("Make a plan", "write "+u.Path(ownPlan)+" x", "write planned.txt x")
			model.Script("Build it", "write built.txt x", delegate)
			model.Script("Look around", "write explored.txt x")
			model.Script("Unattended", "write unattended.txt x")
			printed := u.openCode(version, "run", "--auto", "--agent", "plan", "Make a plan") +
				u.openCode(version, "run", "--auto", "Build it") + u.openCode(version, "run", "Unattended")
			for _, task := range []string{"Look around", "Unattended"} {
				if !slices.ContainsFunc(model.Requests(), func(r fakemodel.Request) bool { return strings.Contains(r.Task, task) }) {
					t.Errorf("the model never got %q:\n%s", task, printed)
				}
			}
			for file, want := range map[string]bool{
				ownPlan: true, "shop/built.txt": true, "shop/planned.txt": false, "shop/explored.txt": false, "shop/unattended.txt": false,
			} {
				if u.exists(file) != want {
					t.Errorf("%s was written: %v\n%s", file, !want, printed)
				}
			}

			asking := u.read(rig.OpenCodeConfig)
			u.replace(rig.OpenCodeConfig, `"bash": "ask"`, `"bash": {"*": "ask", "**": "allow"}`)
			out, err := u.try("doctor")
			if u.says(out, "✕ permissions", "OpenCode runs commands without asking", "permission.bash.** in"); err == nil {
				t.Error("doctor did not fail")
			}
			u.Write(rig.OpenCodeConfig, asking)
			if u.run("uninstall", "--yes"); u.read(rig.OpenCodeConfig) != before {
				t.Errorf("uninstall left:\n%s", u.read(rig.OpenCodeConfig))
			}
		})
	}
}

// editActions reads from `opencode agent list` what each agent does about an edit that no pattern names.
func editActions(t *testing.T, listing string) map[string]string {
	t.Helper()
	actions := map[string]string{}
	for {
		head, rest, found := strings.Cut(listing, ")\n  [")
		if !found {
			return actions
		}
		var rules []struct{ Permission, Pattern, Action string }
		check(t, json.NewDecoder(strings.NewReader("["+rest)).Decode(&rules))
		name := head[strings.LastIndex(head, "\n")+1 : strings.LastIndex(head, " (")]
		for _, rule := range rules {
			if (rule.Permission == "edit" || rule.Permission == "*") && rule.Pattern == "*" {
				actions[name] = rule.Action
			}
		}
		listing = rest
	}
}

func TestOhMyOpenCodesAgentsAreJudgedOneByOne(t *testing.T) {
	t.Parallel()
	const settings = ".omo/omo.jsonc"
	u, _ := newOpenCodeUser(t, rig.OpenCode1)
	u.UseOhMyOpenCode()
	if u.doctorNames("✕", "permissions"); u.exists(settings) || !u.exists(".config/opencode/oh-my-opencode.json") {
		t.Fatal("doctor had oh-my-opencode move its settings")
	}

	before := editActions(t, u.openCode(rig.OpenCode1, "agent", "list"))
	if before["plan"] != "deny" || before["explore"] != "deny" {
		t.Fatalf("before set-up: %v", before)
	}
	u.says(u.run("setup", "opencode", "--yes"), "Prometheus - Plan Builder edits files without asking", `agents.prometheus.permission.edit to "ask" in ~/`+settings)
	after := editActions(t, u.openCode(rig.OpenCode1, "agent", "list"))
	for agent, action := range before {
		if want := strings.Replace(action, "allow", "ask", 1); after[agent] != want && !strings.HasPrefix(agent, "Prometheus") {
			t.Errorf("%s went from %s to %q", agent, action, after[agent])
		}
	}

	// The person follows the fix for Prometheus, and allows Sisyphus everything.
	u.replace(settings, `"prometheus": {`, `"prometheus": {"permission": {"edit": "ask"},`)
	u.replace(settings, `"sisyphus": {`, `"sisyphus": {"permission": {"bash": "allow", "edit": "allow"},`)
	out := u.run("doctor")
	u.says(out, "Sisyphus - ultraworker runs commands without asking", "Sisyphus - ultraworker edits files without asking", "agents.sisyphus.permission.bash in ~/"+settings)
	if strings.Contains(out, "Prometheus") || strings.Contains(out, "OpenCode asks") {
		t.Errorf("doctor says:\n%s", out)
	}
	if out := u.run("setup", "opencode", "--yes"); strings.Contains(out, " + ") {
		t.Errorf("a second run changed something:\n%s", out)
	}
	if u.run("uninstall", "--yes"); u.exists(".config/opencode/plugins") {
		t.Error("uninstall left a plugin")
	}
}
