//go:build e2e

package routes

import (
	"context"
	"fmt"
	"testing"
	"time"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// This test changes the shared gateway's bots, so it ends that gateway. Its file comes last.
func TestASecondBotIsAddedWhileTheBridgePolls(t *testing.T) {
	g, m := withPlugin(t)
	first, second := g.Telegram, faketelegram.StartAs(t, faketelegram.OtherBot)
	t.Cleanup(rig.StopShared)
	second.Patience(rig.Patience)
	private := state.Address{Chat: faketelegram.Owner}
	machine := func() *openclaw.Route {
		return openclaw.New(openclaw.Options{URL: g.URL, Token: rig.HookToken, Chat: private, Log: watchedLog(t), Machine: openclaw.Machine{State: t.TempDir()}})
	}
	laptop := machine()
	in := listen(t, laptop)
	in.waitLink(state.Up, "")

	// The new account is made the default one, so that only the claim can tell which bot was paired.
	g.Home.Write("second-token", faketelegram.OtherBot.Token+"\n")
	g.Patch(fmt.Sprintf(`{"channels": {"telegram": {"defaultAccount": "second", "accounts": {"second": {"tokenFile": "~/second-token", "apiRoot": %q}}}}}`, second.URL))
	changed := time.Now()
	second.WaitIdle()
	t.Logf("the gateway applied the change after %v", time.Since(changed).Round(time.Second))
	g.WaitReady()

	m.Script("hello second", "say The second bot answers.")
	toFirst, toSecond := first.Person(faketelegram.Owner, private.Chat), second.Person(faketelegram.Owner, private.Chat)
	toSecond.Says("hello second")
	second.Next("The second bot answers.")
	toSecond.Says("stop")
	second.Next("aborted")
	toFirst.Says("a task")
	equal(t, "the first thing that the bridge got", in.next().Text, "a task")
	equal(t, "the bot that sends", send(t, laptop, state.Message{To: private, HTML: "a card"}).Bot, faketelegram.BotID)

	// The same person's chat with the other bot is free for another machine.
	mini := machine()
	other := listen(t, mini)
	other.waitLink(state.Up, "")
	toSecond.Says("another task")
	equal(t, "the other machine's task", other.next().Text, "another task")
	equal(t, "the other machine's bot", send(t, mini, state.Message{To: private, HTML: "a card"}).Bot, faketelegram.OtherBot.ID)
	other.stop()
	if err := mini.Release(context.Background()); err != nil {
		t.Fatal(err)
	}
	toSecond.Says("hello second")
	second.Next("The second bot answers.")

	g.Patch(`{"channels": {"telegram": {"capabilities": {"inlineButtons": "group"}}}}`)
	rig.Eventually(t, "the check to name the setting", func() bool { return failedChecks(t, laptop) == "buttons limited" })
	in.waitLink(state.Limited, "capabilities.inlineButtons")
}
