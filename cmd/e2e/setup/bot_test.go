//go:build e2e

package setup

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

const (
	settingsFile = ".config/kirohook/config.toml"
	pluginFile   = ".config/opencode/plugins/kiro-hook.js"
	screenFile   = ".config/opencode/plugins/kirohook/tui.js"
	pairCommand  = `/kiro@` + faketelegram.BotName + ` pair \d+`
)

func TestGuidedSetupWithOwnBot(t *testing.T) {
	t.Parallel()
	telegram := faketelegram.Start(t)
	owner := telegram.Person(faketelegram.Owner, faketelegram.Group)
	u := newUser(t, telegram)
	telegram.Privacy(true) // As it is for every new bot.

	setup := u.start("setup")
	setup.answer("Go ahead?", "")
	setup.answer("Make OpenCode ask", "y")
	setup.answer("How should cards reach you?", "1")
	setup.answer("Paste the bot's token", " "+faketelegram.Token+" ")
	command := setup.copy(pairCommand)
	telegram.Person(faketelegram.Stranger, faketelegram.OtherGroup).Says("/kiro@" + faketelegram.BotName + " pair 0")
	owner.Says(command)
	telegram.Next("is paired", "Owner")
	setup.pressTestCard(telegram, owner)
	setup.answer("Let routine steps go ahead", "")
	setup.end()
	for _, want := range []string{fmt.Sprintf("chat = '%d'", faketelegram.Group), fmt.Sprintf("allowed_users = [%d]", faketelegram.Owner)} {
		if !strings.Contains(u.read(settingsFile), want) {
			t.Errorf("no %s in the settings", want)
		}
	}
	if out := u.run("setup", "--yes"); strings.Contains(out, " + ") {
		t.Errorf("a second run changed something:\n%s", out)
	}

	// A real OpenCode that asked for nothing now asks, except where the user's rule allows.
	u.run("uninstall", "--dry-run")
	u.ConfigureOpenCode(fakemodel.Start(t).URL)
	u.Write(rig.OpenCodeConfig, strings.Replace(u.read(rig.OpenCodeConfig), `{"bash": "ask", "edit": "ask"},`, `{"bash": {"touch *": "allow",},}, // mine`, 1))
	u.run("setup", "opencode", "--yes")
	u.serve()
	rig.NewTmux(t, u.Home).StartOpenCode(rig.OpenCode1, u.Project("shop")).Submit("run touch free ;; run mkdir asked ;; tool notify_openclaw " + `{"format":"error","message":"by MCP"}`)
	telegram.Patience(rig.Patience)
	owner.Presses(telegram.Next("🔴", "mkdir asked"), "RUN")
	telegram.Next("by MCP")
	for _, made := range []string{"shop/free", "shop/asked"} {
		_, err := os.Stat(u.Path(made))
		check(t, err)
	}
	t.Log(u.run("doctor"))
}

func TestALinkPairsAPrivateChatWithThreads(t *testing.T) {
	t.Parallel()
	telegram := faketelegram.Start(t)
	owner := telegram.Person(faketelegram.Owner, faketelegram.Owner)
	u := newUser(t, telegram)
	setup := u.start("setup", "chat")
	setup.answer("How should cards reach you?", "")
	setup.answer("Paste the bot's token", faketelegram.Token)
	owner.Opens(setup.copy(`https://t\.me/\w+\?start=\d+`))
	telegram.Next("is paired")
	setup.pressTestCard(telegram, owner)
	setup.end()

	u.serve()
	thread := telegram.NewTopicIn(faketelegram.Owner, "later")
	owner.In(thread).Says("/kiro help")
	if help := telegram.Next("/kiro_sessions"); help.Topic != thread {
		t.Errorf("the answer left its thread: %v", help)
	}
}

func TestWrongTokenThenCtrlC(t *testing.T) {
	t.Parallel()
	u := newUser(t, faketelegram.Start(t))
	setup := u.start("setup", "chat")
	setup.answer("How should cards reach you?", "")
	setup.answer("Paste the bot's token", "123:wrong")
	setup.WaitFor("✕ bot token")
	setup.WaitFor("Enter tries the same again")
	setup.Press("C-c")
	setup.WaitFor("every file whole")
	setup.WaitFor(" echo ")
	if _, err := os.Stat(u.Path(settingsFile)); err == nil {
		t.Error("a wrong token was saved")
	}
}

func TestDoctorNamesEachBrokenLink(t *testing.T) {
	t.Parallel()
	telegram := faketelegram.Start(t)
	u := newUser(t, telegram)
	settings := fmt.Sprintf("telegram_token = %q\nchat = %d\nallowed_users = %d\n", faketelegram.Token, faketelegram.Group, faketelegram.Owner)
	u.Write(settingsFile, settings)
	u.run("setup", "--yes")
	u.doctorNames("▲", "bridge")
	stop := u.serve()
	u.run("doctor")
	asking := u.read(rig.OpenCodeConfig)
	u.replace(rig.OpenCodeConfig, `"agent": {`, `"agent": {"Sisyphus": {"permission": "allow"},`)
	u.doctorNames("▲", "permissions")
	u.Write(rig.OpenCodeConfig, asking)

	// From here on opencode only prints a version, because the real one takes seconds for each run of doctor.
	check(t, os.Mkdir(u.Path("bin"), 0o700))
	check(t, os.WriteFile(u.Path("bin/opencode"), []byte("#!/bin/sh\necho 0.9.0\n"), 0o700))
	u.Setenv("PATH", u.searchPath(u.Path("bin/opencode")))
	u.doctorNames("▲", "OpenCode")
	for _, c := range []struct{ mark, link, file, from, to string }{
		{"✕", "OpenCode plugin", pluginFile, "tunnel.sock", "other.sock"},
		{"✕", "OpenCode plugin", pluginFile, "KiroHook", "My own"},
		{"▲", "screen plugin", screenFile, "kirohook.screen", "older"},
		{"✕", "permissions", rig.OpenCodeConfig, `"bash": "ask"`, `"bash": "allow"`},
		{"✕", "OpenCode config", rig.OpenCodeConfig, `"mcp"`, "mcp"},
		{"✕", "MCP server", rig.OpenCodeConfig, rig.Binary(t), "/gone/kirohook"},
		{"✕", "settings", settingsFile, "chat", "chta"},
		{"✕", "allowed users", settingsFile, "allowed_users", "#"},
		{"✕", "chat", settingsFile, fmt.Sprint(faketelegram.Group), "-42"},
		{"✕", "bot token", settingsFile, faketelegram.Token, "123:wrong"},
	} {
		good := u.read(c.file)
		u.Write(c.file, strings.Replace(good, c.from, c.to, 1))
		u.doctorNames(c.mark, c.link)
		u.Write(c.file, good)
	}
	rig.Eventually(t, "the bridge to take the good settings again", func() bool {
		_, err := u.try("doctor")
		return err == nil
	})

	telegram.Privacy(true)
	u.doctorNames("▲", "privacy mode")
	check(t, os.Chmod(u.Path(settingsFile), 0o644))
	u.doctorNames("✕", "file modes")
	check(t, os.Chmod(u.Path(settingsFile), 0o600))
	u.Setenv("PATH", u.Path("bin"))
	u.doctorNames("▲", "tmux")
	u.Setenv("PATH", u.Path("nothing"))
	u.doctorNames("✕", "OpenCode")
	stop()
	u.Write(".local/state/kirohook/kirohook.db", strings.Repeat("not a database\n", 500))
	u.doctorNames("✕", "database")
}

// Only the running OpenCode knows of a project's own rules.
func TestDoctorPassesOnAConnectedOpenCodesWarning(t *testing.T) {
	t.Parallel()
	u := newUser(t, faketelegram.Start(t))
	u.ConfigureOpenCode(fakemodel.Start(t).URL)
	u.run("setup", "--yes")
	u.serve()
	shop := u.Project("shop")
	u.Write("shop/opencode.json", `{"permission": {"bash": "allow"}}`)
	rig.NewTmux(t, u.Home).StartOpenCode(rig.OpenCode1, shop)
	u.awaitDoctor("▲ connected +OpenCode 1.* ~/shop: OpenCode runs commands without asking.*project's")
}
