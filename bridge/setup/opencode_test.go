package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"kirohook/bridge/api"
	"kirohook/bridge/opencode"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/terminal"
	"kirohook/bridge/state"
)

const (
	globalConfig = ".config/opencode/opencode.json"
	plugin       = ".config/opencode/plugins/kiro-hook.js"
	screen       = ".config/opencode/plugins/kirohook/tui.js"
)

func TestAskingKeepsTheUsersRulesAndUninstallRestoresEveryByte(t *testing.T) {
	for _, c := range []struct{ name, before, permission, says string }{
		{"no rules", `{"model": "a/b"}`, `{"bash":"ask","edit":"ask"}`, "OpenCode asks before"},
		{"comments and trailing commas", "// 我的\n{\n  /* rules */\n  \"permission\": {\n    \"webfetch\": \"deny\", // never\n  },\n}\n", `{"webfetch":"deny","bash":"ask","edit":"ask"}`, "OpenCode asks before"},
		{"BOM, CRLF and tabs", "\ufeff{\r\n\t\"mcp\": {\r\n\t\t\"mine\": {}\r\n\t}\r\n}\r\n", `{"bash":"ask","edit":"ask"}`, "OpenCode asks before"},
		{"patterns still win", `{"permission": {"bash": {"git *": "allow", "rm *": "deny"}}}`, `{"bash":{"*":"ask","git *":"allow","rm *":"deny"},"edit":"ask"}`, "OpenCode asks before"},
		{"a rule for all tools", `{"permission": "allow"}`, `{"*":"allow","bash":"ask","edit":"ask"}`, "OpenCode asks before"},
		{"asks already", `{"permission": "ask"}`, `"ask"`, "OpenCode asks before"},
		{"denied stays denied", `{"permission": {"*": "deny"}}`, `{"*":"deny"}`, ""},
		{"a tool that is off stays off", `{"tools": {"write": false, "bash": true}}`, `{"bash":"ask"}`, ""},
		{"the user's own allow", `{"permission": {"bash": "allow"}}`, `{"bash":"allow","edit":"ask"}`, "Your own rule permission.bash in"},
		{"a later rule for all tools", `{"permission": {"bash": "ask", "*": "allow"}}`, `{"bash":"ask","*":"allow","edit":"ask"}`, "Your own rule permission.* in"},
		{"version 2's list", `{"permissions": [{"action": "shell", "resource": "*", "effect": "allow"}]}`, `{"edit":"ask"}`, "Your own rule permissions in"},
		{"the npm package", `{"plugin": ["kiro-hook@latest"]}`, `{"bash":"ask","edit":"ask"}`, "installs an npm package"},
		{"a server of their own", `{"mcp": {"kiro-notify": {"command": ["node", "mine.js"]}}}`, `{"bash":"ask","edit":"ask"}`, "a server of your own"},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHome(t)
			h.write(globalConfig, c.before)
			clean := h.files()
			_, err := h.runWith(Options{DryRun: true}, (*Setup).OpenCode)
			check(t, err)
			h.unchanged("after a dry run", clean)

			has(t, h.must((*Setup).OpenCode), c.says)
			file, err := jsonc.Parse([]byte(h.read(globalConfig)))
			check(t, err)
			if got := string(file.Get("permission")); got != c.permission || file.Get("mcp", "kiro-notify") == nil {
				t.Errorf("got %s", file.Bytes())
			}
			for _, comment := range []string{"// 我的", "/* rules */", `"deny", // never`} {
				if strings.Contains(c.before, comment) {
					has(t, h.read(globalConfig), comment)
				}
			}
			if h.read(globalConfig+".kirohook.bak") != c.before {
				t.Error("the backup is not the file as it was")
			}
			installed := h.files()
			lacks(t, h.must((*Setup).OpenCode), " + ")
			h.unchanged("after a second run", installed)
			h.must(uninstall)
			h.unchanged("after uninstall", clean)
		})
	}
}

func TestEmptyHomeComesBackEmpty(t *testing.T) {
	h := newHome(t)
	clean := h.files()
	t.Setenv("KIRO_TELEGRAM_TOKEN", " 123:SECRET\n")
	lacks(t, h.must((*Setup).Guided), "SECRET")
	if h.read(plugin) != string(opencode.Plugin(h.paths().Tunnel)) {
		t.Error("the plugin is not installed")
	}
	has(t, h.read(globalConfig), `"mcp"`, h.path(".local/state"))
	has(t, h.files()["/.config/kirohook/config.toml"], "-rw------- telegram_token = '123:SECRET'\n")
	h.must(uninstall)
	h.unchanged("after uninstall", clean)
}

func TestLinksIntoDotfilesAndAnOlderPlugin(t *testing.T) {
	h := newHome(t)
	h.write("dot files/opencode.jsonc", "{} // mine\n")
	h.write("dot files/hook.js", "// my own")
	h.write(".config/opencode/plugin/kiro-hook.ts", "// my first")
	check(t, os.Mkdir(h.path(".config/opencode/plugins"), 0o755))
	check(t, os.Symlink("../../dot files/opencode.jsonc", h.path(globalConfig+"c")))
	check(t, os.Symlink(h.path("dot files/hook.js"), h.path(plugin)))
	clean := h.files()

	h.must((*Setup).OpenCode)
	has(t, h.files()["/dot files/opencode.jsonc"], "-rw-r--r--", `"bash": "ask"`, "// mine")
	if files.Exists(h.path(globalConfig)) || files.Exists(h.path(".config/opencode/plugin/kiro-hook.ts")) ||
		h.read("dot files/hook.js") != "// my own" || !opencode.IsOurs([]byte(h.read(plugin))) {
		t.Errorf("got %.60q", h.files())
	}
	h.must(uninstall)
	h.unchanged("after uninstall", clean)
}

func TestBrokenOrReadOnlyConfigIsLeftAlone(t *testing.T) {
	for text, cause := range map[string]string{
		"{\n  \"a\": 1\n  \"b\": 2\n}": "line 3", "[]": "one JSON object", "{}": "read-only", `{"mcp": []}`: `"mcp" that is not an object`,
	} {
		h := newHome(t)
		h.write(globalConfig, text)
		if cause == "read-only" {
			check(t, os.Chmod(h.path(globalConfig), 0o444))
		}
		_, err := h.run((*Setup).OpenCode)
		has(t, fmt.Sprint(err), "opencode.json", cause)
		if h.read(globalConfig) != text || !files.Exists(h.path(plugin)) {
			t.Errorf("%q became %q", text, h.read(globalConfig))
		}
	}
}

func TestUninstallKeepsWhatChangedSince(t *testing.T) {
	h := newHome(t)
	h.write(".config/kirohook/config.toml", "# mine\nlang = 'en'\n")
	h.write(".local/state/kirohook/kirohook.db", "history")
	t.Setenv("KIRO_CHAT", "-5")
	h.must((*Setup).OpenCode)
	h.write(globalConfig, strings.Replace(h.read(globalConfig), `"bash": "ask"`, `"bash": "deny"`, 1))
	h.must(uninstall)
	has(t, h.read(globalConfig), `"bash": "deny"`)
	lacks(t, h.read(globalConfig), "edit", "mcp")
	if h.read(".config/kirohook/config.toml") != "# mine\nlang = 'en'\n" || h.read(".local/state/kirohook/kirohook.db") != "history" {
		t.Errorf("got %q", h.files())
	}
	h.must(func(s *Setup, ctx context.Context) error { return s.Uninstall(ctx, true) })
	if files.Exists(h.paths().State) || files.Exists(h.paths().File) {
		t.Error("a purge left the history or the settings")
	}
}

func TestUpgradeReplacesOnlyWhatIsOurs(t *testing.T) {
	h := newHome(t)
	h.must(func(s *Setup, ctx context.Context) error {
		s.run.Binary, s.run.Paths.Tunnel = "/old/kirohook", "/old/tunnel.sock"
		return s.OpenCode(ctx)
	})
	has(t, h.must((*Setup).OpenCode), "Update the plugin")
	lacks(t, h.read(globalConfig)+h.read(plugin), "/old/")
	h.must(uninstall)
	if files.Exists(h.path(".config/opencode")) {
		t.Errorf("left %.60q", h.files())
	}
}

func TestTheScreensPartIsInstalledButNeverOverAnothersFile(t *testing.T) {
	h := newHome(t)
	h.must((*Setup).OpenCode)
	has(t, h.read(screen), string(opencode.ScreenPlugin()))
	h.write(screen, "// my own")
	has(t, h.must((*Setup).OpenCode), "tui.js is not KiroHook's")
	h.must(uninstall)
	has(t, h.read(screen), "// my own")
}

func TestDoctorChecksTheScreensPart(t *testing.T) {
	h := newHome(t)
	h.must((*Setup).OpenCode)
	doctorSays := func(parts ...string) {
		t.Helper()
		out, _ := h.run((*Setup).Doctor) // It fails, for want of a bridge.
		has(t, out, parts...)
	}
	doctorSays("✓ screen plugin")
	h.write(screen, h.read(screen)+"// older")
	doctorSays("▲ screen plugin", "tui.js is missing, or from another version")
	h.write(screen, "// my own")
	doctorSays("▲ screen plugin", "Move it away")
	check(t, os.Remove(h.path(screen)))
	doctorSays("▲ screen plugin", "tui.js is missing")
}

func TestDoctorFailsAnOpenCodeThatNoCallCanReach(t *testing.T) {
	newHome(t).must(func(s *Setup, ctx context.Context) error {
		for broken, want := range map[bool]state.Health{true: state.Down, false: state.Limited} {
			links := s.agent.Check(ctx, []state.Agent{{Connected: true, Broken: broken, Warnings: []string{"its cause"}}})
			if last := links[len(links)-1]; last.Health != want || !strings.Contains(last.Cause, "its cause") {
				t.Errorf("broken: %v gave %+v", broken, last)
			}
		}
		return nil
	})
}

func TestDoctorJudgesAnOpenCodeAsStatusDoes(t *testing.T) {
	newHome(t).must(func(s *Setup, ctx context.Context) error {
		warnings := []string{"its cause"}
		for _, agent := range []state.Agent{
			{Connected: true}, {Connected: true, Warnings: warnings}, {Connected: true, Broken: true, Warnings: warnings}, {Broken: true, Warnings: warnings},
		} {
			links, want := s.agent.Check(ctx, []state.Agent{agent}), api.AgentLink(agent)
			last := links[len(links)-1]
			if last.Health != want.Health || last.Problem.Fix != want.Problem.Fix || !strings.Contains(last.Problem.Cause.Chinese, want.Problem.Cause.Chinese) {
				t.Errorf("doctor says %+v, and status says %+v", last, want)
			}
		}
		return nil
	})
}

func TestCausesAndFixesCarryTheirChinese(t *testing.T) {
	h := newHome(t)
	h.write(globalConfig, "{\n oops")
	h.must(func(s *Setup, ctx context.Context) error {
		links := s.agent.Check(ctx, nil)
		for _, link := range links {
			if cause, fix := link.Problem.Cause, link.Problem.Fix; cause.English != link.Cause || cause.In("zh") == link.Cause || fix.In("zh") == link.Fix {
				t.Errorf("%+v is not in both languages", link)
			}
		}
		has(t, links[len(links)-1].Problem.Cause.Chinese, "opencode.json 第 2 行")
		return nil
	})
}

func TestAgentsOwnRulesAreNamed(t *testing.T) {
	h := newHome(t)
	h.write(globalConfig, `{"agent": {"build": {"permission": {"edit": "allow"}}, "careful": {"permission": {"bash": {"ls": "allow"}}},
		"retired": {"disable": true, "permission": "allow"}}}`)
	h.write(".config/opencode/agents/Sisyphus.md", "---\r\ndescription: rolls: uphill\r\npermission:\r\n  bash:\r\n    \"*\": allow\r\n    \"rm *\": deny\r\n---\r\nedit: allow")
	h.write(".config/opencode/agent/team/writer.md", "---\ntools:\n  write: true\n  bash: true\npermission:\n  bash: ask\n---\n")
	h.write(".config/opencode/oh-my-opencode.json", `{"agents": {"oracle": {"permission": {"bash": "allow"}}}}`)
	out := h.must((*Setup).OpenCode)
	has(t, out, "build edits files", "Sisyphus runs commands", "permission.bash.* in ~/.config/opencode/agents/Sisyphus.md", "team/writer edits files", "oracle runs commands")
	lacks(t, out, "careful", "retired", "Sisyphus edits", "writer runs", "OpenCode asks before commands")
}

func TestNothingChangesWithoutAYes(t *testing.T) {
	h := newHome(t)
	clean := h.files()
	if _, err := h.run((*Setup).OpenCode, "maybe", "Ｎ"); !errors.Is(err, plan.ErrDeclined) {
		t.Errorf("after a no: %v", err)
	}
	if _, err := h.runWith(Options{In: strings.NewReader("")}, (*Setup).Guided); !errors.Is(err, terminal.ErrUnanswered) {
		t.Errorf("with no terminal: %v", err)
	}
	silent, typing := io.Pipe()
	defer typing.Close()
	_, err := h.runWith(Options{In: silent}, func(s *Setup, ctx context.Context) error {
		ctx, interrupt := context.WithCancel(ctx)
		interrupt()
		return s.Guided(ctx)
	})
	if !errors.Is(err, terminal.ErrStopped) {
		t.Errorf("after Ctrl-C: %v", err)
	}
	h.unchanged("with no yes", clean)

	has(t, h.must((*Setup).OpenCode, "", "n"), "OpenCode runs commands without asking")
	lacks(t, h.read(globalConfig), "permission")
}
