package bridge_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// folder makes a Git project on the real disk, which is where a level looks.
func (w *world) folder(name string, files ...string) string {
	parent, err := filepath.EvalSymlinks(w.t.TempDir())
	must(w.t, err)
	folder := filepath.Join(parent, name)
	must(w.t, os.MkdirAll(filepath.Join(folder, ".git"), 0o700))
	for _, file := range files {
		must(w.t, os.WriteFile(filepath.Join(folder, file), []byte("the only copy of "+file), 0o600))
	}
	return folder
}

// working is a session in a real project, under the level work.
func (w *world) working(files ...string) *session {
	w.set(func(s *config.Settings) { s.Auto = state.LevelWork })
	return w.sessionIn(w.folder("shop", files...))
}

func (w *world) sessionIn(folder string) *session {
	s := w.openCode(folder).session(filepath.Base(folder) + " work")
	s.prompt()
	return s
}

func (w *world) rule(action state.Action, command, message string) {
	w.set(func(s *config.Settings) {
		s.Rules = append(s.Rules, state.Rule{
			ID: w.name("rule"), Action: action, Command: command, Message: message, Scope: state.Everywhere, Origin: state.FromSettings, Line: 3,
		})
	})
}

func (w *world) rules() []state.Rule {
	listed, err := w.Rules(w.ctx)
	must(w.t, err)
	return listed
}

func (w *world) auto(change state.AutoChange) state.Auto {
	auto, err := w.Auto(change)
	must(w.t, err)
	w.wait(0)
	return auto
}

// call asks as a tool call with an id, which runs until it is ended.
func (s *session) call(id, command string) *request {
	return s.request(state.Request{Kind: state.KindBash, Command: command, Call: id})
}

func (s *session) endCall(id string) {
	s.w.do(func() {
		s.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: id, Status: "completed"}})
	})
}

// runs checks that a command goes ahead with no time passed.
func (s *session) runs(command string) *request {
	s.w.t.Helper()
	r := s.ask(command)
	s.w.equal("the decision on "+command, r.decision, state.Once)
	return r
}

// asks checks that a command gets a card, and then rejects it so that the turn goes on.
func (s *session) asks(command string) {
	s.w.t.Helper()
	r, card := s.carded(command)
	s.w.equal("the count of answers to "+command, len(r.replies), 0)
	card.reply("REJECT not now")
	r.ends(state.Reject)
}

func TestALevelAnswersQuietly(t *testing.T) {
	scenario(t, "routine steps send nothing, and are on the record", func(w *world) {
		s := w.working()
		s.runs("git status")
		r := s.subagent().runs("ls")
		w.equal("the rule", r.shown().Answer.Rule, "auto work")
		w.equal("the place", r.shown().Answer.Place, state.ByRule)
		push, card := s.carded("git push")
		card.becomes("Not covered: ")
		card.press("RUN")
		push.ends(state.Once)
		s.finish("Done.")
		w.next("📋", "2 steps ran by rule")
		w.wait(patience)
		w.equal("the count of messages", len(w.chat.posts), 2)
		s.finish("Again.")
		w.equal("the next report counts them too", strings.Contains(w.next("📋", "Again.").text, "by rule"), false)
	})
	scenario(t, "with no level and no rule, a card gives no reason", func(w *world) {
		r, card := w.sessionIn(w.folder("shop")).carded("ls")
		w.equal("the card gives a reason", strings.Contains(card.text, "Not covered"), false)
		r.untouched()
	})
	scenario(t, "they do not spoil a bare answer to the one card", func(w *world) {
		s := w.working()
		r, _ := s.carded("git push")
		s.subagent().runs("ls")
		w.say("RUN")
		r.ends(state.Once)
	})
	scenario(t, "a question, a confirm_request and what cannot be shown still ask", func(w *world) {
		s := w.working()
		w.rule(state.Allow, "*", "")
		s.question(state.Question{Text: "ls", Custom: true}).untouched()
		s.request(state.Request{Kind: state.KindBash, Command: "pwd", Unseen: "it is cut"}).untouched()
		result, err := w.Notify(state.Notice{Format: state.ConfirmRequest, Command: "date", SessionID: s.ID})
		must(w.t, err)
		w.wait(time.Minute)
		w.equal("what waits", len(w.status().Pending), 3)
		w.equal("the notice's answer", result.Request.Answer, (*state.Answer)(nil))
	})
	scenario(t, "a command that holds a token of ours asks", func(w *world) {
		r := w.working().ask("echo " + token)
		w.next("🔴", "tokens")
		r.untouched()
	})
	scenario(t, "an answer that has no effect gives a card, and is not repeated", func(w *world) {
		s := w.working()
		w.do(func() { s.o.deaf = true })
		r := s.ask("ls")
		w.next("🔴 RUN: ls")
		w.wait(time.Minute)
		w.equal("the count of answers", len(r.replies), 1)
	})
	scenario(t, "an answer that was not handed over is judged again", func(w *world) {
		s := w.working()
		s.o.fails("reply", "ls", errTimeout)
		r := s.ask("ls")
		s.o.disconnect()
		s.o.fails("", "", nil)
		w.auto(state.AutoChange{Level: state.LevelOff})
		s.o.reconnect()
		w.next("🔴 RUN: ls")
		r.untouched()
	})
	scenario(t, "a request that came while no bridge ran is judged, with no card", func(w *world) {
		s := w.working()
		w.crash()
		r := s.ask("ls")
		w.equal("the decision with no bridge", r.decision, state.Decision(""))
		w.start()
		r.ends(state.Once)
		w.sent("🔴", 0)
	})
	scenario(t, "an OpenCode that approves everything causes no card, unless it does not", func(w *world) {
		s := w.shop()
		r := s.request(state.Request{Kind: state.KindBash, Command: "make one", Automatic: true})
		w.wait(time.Second)
		w.equal("what waits", len(w.status().Pending), 0)
		r.dialog(state.Once)
		w.sent("make one", 0)
		s.request(state.Request{Kind: state.KindBash, Command: "make two", Automatic: true})
		w.next("🔴 RUN: make two")
	})
}

func TestTheDiskMayBeAboutToChange(t *testing.T) {
	scenario(t, "a decision that reads the disk waits for an earlier call to end", func(w *world) {
		s := w.working("notes")
		first := s.call("a", "swap-notes")
		second := s.call("b", "cat notes")
		w.next("🔴 RUN: swap-notes").press("RUN")
		first.ends(state.Once)
		second.untouched()
		w.equal("what waits for the person", len(w.status().Pending), 0)

		notes := filepath.Join(s.Directory, "notes")
		must(w.t, os.Remove(notes))
		must(w.t, os.Symlink(".env", notes))
		s.endCall("a")
		w.next("🔴 RUN: cat notes")
		second.untouched()
	})
	scenario(t, "and then goes ahead", func(w *world) {
		s := w.working("notes")
		s.call("a", "touch other")
		second := s.call("b", "cat notes")
		second.untouched()
		s.endCall("a")
		second.ends(state.Once)
		w.sent("🔴", 0)
	})
	scenario(t, "calls that only read run side by side", func(w *world) {
		s := w.working("one", "two")
		s.call("a", "cat one")
		w.equal("the second decision", s.call("b", "cat two").decision, state.Once)
	})
	scenario(t, "a call whose end is never heard of costs a card, and not the turn", func(w *world) {
		s := w.working("notes")
		s.call("a", "touch other")
		s.call("b", "cat notes")
		w.wait(14 * time.Minute)
		w.next("🔴 RUN: cat notes")
	})
	scenario(t, "a file is saved before it is lost", func(w *world) {
		r := w.working("draft.md").runs("rm draft.md")
		copied, err := os.ReadFile(filepath.Join(r.shown().Saved, "draft.md"))
		must(w.t, err)
		w.equal("the copy", string(copied), "the only copy of draft.md")
	})
	scenario(t, "one that cannot be saved asks, and check says the same", func(w *world) {
		s := w.working("dump.sql")
		must(w.t, os.Truncate(filepath.Join(s.Directory, "dump.sql"), 65<<20))
		ruling, err := w.Check(state.Check{Subject: "rm dump.sql", Directory: s.Directory})
		must(w.t, err)
		w.equal("the ruling", ruling.Action, state.Ask)
		r := s.ask("rm dump.sql")
		w.next("🔴", "cannot be saved: over 64 MB")
		r.untouched()
	})
}

func TestSwitchingTheLevel(t *testing.T) {
	scenario(t, "a start on a full disk takes back what the level had approved", func(w *world) {
		s := w.working()
		s.o.fails("reply", "mkdir out", errTimeout)
		r := s.ask("mkdir out")
		w.wait(time.Second)
		w.crash()
		s.o.fails("", "", nil)
		w.settings.Auto = state.LevelOff
		w.diskFull.Store(true)
		w.start()
		w.equal("the count waiting", len(w.status().Pending), 0)
		w.diskFull.Store(false)
		w.next("🔴", "mkdir out")
		r.untouched()
	})
	scenario(t, "from the chat, for a time, which also answers what waits", func(w *world) {
		s := w.sessionIn(w.folder("shop"))
		r, card := s.carded("ls")
		w.say("/kiro auto work 2h")
		w.next("Auto: work (2h left)")
		r.ends(state.Once)
		card.closes("Approved: ls", "by the rule auto work")
		w.say("/kiro")
		w.next("KiroHook", "Auto: work")
		w.restart()
		s.runs("touch a")
		w.wait(2 * time.Hour)
		w.equal("the level", w.status().Auto.Level, state.LevelOff)
		s.asks("touch b")
	})
	scenario(t, "with buttons", func(w *world) {
		w.say("/kiro auto")
		w.next("Auto: off").press("work for 2 h")
		w.next("Auto: work (2h left)").press("off")
		w.next("Auto: off")
		w.equal("the levels", w.status().Auto, state.Auto{Level: state.LevelOff})
	})
	scenario(t, "never by a stranger, a forward, a slip or an old message", func(w *world) {
		w.say("/kiro auto work", byStranger)
		w.say("/kiro auto work", forwarded)
		w.say("/kiro auto work", func(in *state.Inbound) { in.Sent = in.Sent.Add(-time.Hour) })
		w.next("too long ago")
		for _, slip := range []string{"werk", "work 2", "work 0", "work soon"} {
			w.say("/kiro auto " + slip)
			w.next("Name a level")
		}
		w.equal("the level", w.status().Auto.Level, state.LevelOff)
	})
	scenario(t, "the end of a time brings back the switch before it", func(w *world) {
		w.working()
		w.auto(state.AutoChange{Level: state.LevelOff})
		w.auto(state.AutoChange{Level: state.LevelRead, For: time.Hour})
		w.wait(time.Hour)
		w.equal("the level", w.status().Auto.Level, state.LevelOff)
	})
	scenario(t, "a switch beats the settings until auto is changed there", func(w *world) {
		w.working()
		w.auto(state.AutoChange{Level: state.LevelOff})
		w.set(func(s *config.Settings) { s.Lang = "zh" })
		w.equal("the level", w.status().Auto.Level, state.LevelOff)
		w.set(func(s *config.Settings) { s.Auto = state.LevelRead })
		w.equal("the level", w.status().Auto.Level, state.LevelRead)
		w.set(func(s *config.Settings) { s.Auto = state.LevelWork })
		w.equal("the level", w.status().Auto.Level, state.LevelWork)
	})
	scenario(t, "for one project, until off is said for all", func(w *world) {
		shop, blog := w.sessionIn(w.folder("shop")), w.sessionIn(w.folder("blog"))
		w.auto(state.AutoChange{Level: state.LevelWork, Directory: shop.Directory})
		summary, err := w.Summary()
		must(w.t, err)
		w.equal("the status line's level", summary.Auto, state.LevelWork)
		shop.runs("touch a")
		blog.asks("touch b")
		w.auto(state.AutoChange{Level: state.LevelOff})
		shop.asks("touch c")
	})
	scenario(t, "settings that cannot be read allow nothing, and end no switch", func(w *world) {
		s := w.working()
		w.auto(state.AutoChange{Level: state.LevelRead})
		w.Configure(config.Settings{Chat: w.settings.Chat, AllowedUsers: w.settings.AllowedUsers, Auto: state.LevelWork})
		w.Unconfigured()
		s.asks("ls")
		w.set(func(*config.Settings) {})
		w.equal("the level", w.status().Auto.Level, state.LevelRead)
	})
}

func TestAlwaysMakesARule(t *testing.T) {
	always := func(s *session, command, scope string) *post {
		s.w.t.Helper()
		r, card := s.carded(command)
		card.press("Always")
		card.becomes("stops asking for")
		r.untouched()
		card.press(scope)
		r.ends(state.Once)
		return card
	}
	scenario(t, "which never covers more than its card showed", func(w *world) {
		s := w.sessionIn(w.folder("shop"))
		always(s, "git push", "This project").closes("from now on in this project", "git push")
		always(s, "find . -name x", "This project")
		w.restart()
		s.runs("git push")
		s.asks("git push --force")
		s.asks("find . -delete")
		s.o.session("later").runs("git push")
		w.sessionIn(w.folder("blog")).asks("git push")
		w.equal("the uses", w.rules()[0].Uses, 2)
	})
	scenario(t, "for a session, its subagents, and the cards that wait there", func(w *world) {
		s := w.sessionIn(w.folder("shop"))
		twin, card := s.subagent().carded("bd sync")
		always(s, "bd  sync", "This session")
		twin.ends(state.Once)
		card.closes("Approved", "by the rule bd sync")
		s.o.session("other").asks("bd sync")
		s.remove()
		w.equal("the rules", w.rules(), []state.Rule{})
	})
	scenario(t, "from the command line it is for the project, and is listed and taken back in the chat", func(w *world) {
		s := w.sessionIn(w.folder("shop"))
		w.rule(state.Deny, "npm *", "")
		r, _ := s.carded("bd sync")
		w.equal("the verdict", w.keyboard(r, state.Always).Text, "Approved.")
		w.equal("the scope", w.rules()[1].Scope, state.ForProject)
		w.say("/kiro rules")
		list := w.next("allow bd sync", "shop", "deny npm *", "line 3 of the settings")
		list.press("Remove")
		w.next("Removed the rule bd sync")
		s.asks("bd sync")
		list.press("Remove")
		w.next("no such rule")
		_, err := w.RemoveRule(w.ctx, w.rules()[0].ID)
		w.refused(err, "line 3")
	})
	scenario(t, "but not if its answer never counted", func(w *world) {
		s := w.shop()
		r, _ := s.carded("bd sync")
		s.o.disconnect()
		w.keyboard(r, state.Always)
		s.abort()
		s.o.reconnect()
		w.wait(time.Minute)
		w.equal("the rules", w.rules(), []state.Rule{})
	})
	scenario(t, "an earlier version's button only shows what it would now cover", func(w *world) {
		r, card := w.shop().carded("bd sync")
		card.pressButton(state.Button{Data: "always:" + r.id() + ":0:0"})
		card.becomes("stops asking for")
		r.untouched()
	})
}

func TestADenyLetsTheTurnGoOn(t *testing.T) {
	scenario(t, "with its message, and with no card", func(w *world) {
		s := w.shop()
		w.rule(state.Deny, "npm install *", "Use pnpm.")
		r := s.ask("sudo npm install left-pad")
		r.ends(state.Reject)
		w.equal("the agent is told", hasAll(r.replies[0].Message, []string{"npm install left-pad", "Use pnpm."}), true)
		s.finish("Done.")
		w.next("📋", "1 denied by rule")
		w.sent("🔴", 0)
		s.got()
	})
	scenario(t, "it waits for a card beside it, however long", func(w *world) {
		s := w.shop()
		w.rule(state.Deny, "npm *", "")
		denied := s.ask("npm install")
		w.wait(50 * time.Millisecond)
		r, card := s.carded("git push")
		w.wait(time.Hour)
		denied.untouched()
		card.press("RUN")
		r.ends(state.Once)
		denied.ends(state.Reject)
		w.sent("🔴", 1)
	})
	scenario(t, "an allowed call does not wait for a denied one", func(w *world) {
		s := w.working("notes")
		w.rule(state.Deny, "npm *", "")
		denied, allowed := s.call("a", "npm install"), s.call("b", "cat notes")
		denied.ends(state.Reject)
		allowed.ends(state.Once)
	})
	scenario(t, "two at once end OpenCode's turn, so the session is prompted on", func(w *world) {
		s := w.shop()
		w.rule(state.Deny, "npm *", "Use pnpm.")
		w.rule(state.Deny, "pip *", "Use uv.")
		s.ask("npm install")
		s.ask("pip install x").ends(state.Reject)
		w.wait(time.Minute)
		w.equal("the count of prompts", len(s.prompts), 1)
		w.equal("the prompt has both messages", hasAll(s.prompts[0].Text, []string{"Use pnpm.", "Use uv."}), true)
		s.finish("Done.")
		w.next("📋", "2 denied by rule")
		w.equal("the count of messages", len(w.chat.posts), 1)
	})
	scenario(t, "a person's plain rejection after it still ends the turn", func(w *world) {
		s := w.shop()
		w.rule(state.Deny, "npm *", "")
		s.ask("npm install").ends(state.Reject)
		_, card := s.carded("git push")
		card.press("REJECT")
		s.got()
	})
}

func TestSkipAfter(t *testing.T) {
	skipping := func(w *world) *session {
		w.set(func(s *config.Settings) { s.SkipAfter = 30 * time.Minute })
		return w.shop()
	}
	scenario(t, "the report lists it, and a button takes it up once", func(w *world) {
		s := skipping(w)
		r, card := s.carded("git push")
		w.wait(29 * time.Minute)
		r.untouched()
		r.ends(state.Reject)
		w.equal("the agent is told", strings.Contains(r.replies[0].Message, "whatever else you can"), true)
		card.closes("Skipped: git push")
		s.finish("Done, but for the push.")
		report := w.next("📋", "Skipped", "• git push")
		report.press("Take up: git push", byStranger)
		s.got()
		report.press("Take up: git push")
		report.press("Take up")
		w.next("already asked")
		s.got("[KiroHook] The user is back. Take up the step that was skipped, if it is still needed:\ngit push")
	})
	scenario(t, "it waits for a younger request beside it, and outlives a restart", func(w *world) {
		s := skipping(w)
		old, _ := s.carded("git push")
		w.wait(20 * time.Minute)
		young, card := s.carded("make deploy")
		w.restart()
		w.wait(20 * time.Minute)
		old.untouched()
		card.press("RUN")
		young.ends(state.Once)
		old.ends(state.Reject)
	})
	scenario(t, "a question is never skipped", func(w *world) {
		r := skipping(w).question(state.Question{Text: "Which?", Custom: true})
		w.wait(2 * time.Hour)
		r.untouched()
	})
	scenario(t, "a turn that fails still says what was skipped", func(w *world) {
		s := skipping(w)
		s.carded("git push")
		w.wait(time.Hour)
		s.ended(state.Turn{Result: state.TurnFailed, Error: "overloaded"})
		w.next("Skipped, since nobody answered", "git push").press("Take up")
		w.next("shop")
	})
}

func TestCheckWithNothingStored(t *testing.T) {
	w := &world{t: t}
	settings, project := config.Defaults(), w.folder("shop")
	settings.Rules = []state.Rule{{Action: state.Deny, Command: "npm *", Scope: state.Everywhere}}
	for want, check := range map[state.Action]state.Check{
		state.Ask:   {Subject: "ls"},
		state.Allow: {Subject: "a.go", Edit: true, Level: state.LevelWork},
		state.Deny:  {Subject: "ls && npm i", Level: state.LevelWork},
	} {
		check.Directory = project
		if got := bridge.Check(settings, check); got.Action != want || got.Risk == "" {
			t.Errorf("%+v gives %+v, want %s", check, got, want)
		}
	}
}
