//go:build e2e

package routes

import (
	"fmt"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
)

func TestEveryStopPhraseOfOpenClawsStopsOpenCode(t *testing.T) {
	g, m := withPlugin(t)
	tg, asked := g.Telegram, len(m.Requests())
	in := listen(t, dialThrough(t, g, group))
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	const bot = "@" + faketelegram.BotName
	for _, text := range []string{"暂停", "please stop", "停下来！", "Abort.", "/stop" + bot, bot + " halt", "Ann: stop"} {
		owner.Says(text)
		if got := in.next(); got.Kind != state.Typed || got.Text != "/kiro stop" || got.User != faketelegram.Owner {
			t.Errorf("%s came as %+v", text, got)
		}
	}
	for _, text := range []string{"暂停这个定时任务", "please stop the server"} {
		owner.Says(text)
		equal(t, "a task", in.next().Text, text)
	}
	equal(t, "calls of OpenClaw's model", len(m.Requests()), asked)
}

func TestOpenClawsCommandsAndAssistantAreReachedFromThePairedGroup(t *testing.T) {
	g, m := withPlugin(t)
	tg := g.Telegram
	in := listen(t, dialThrough(t, g, group))
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	owner.Says("/status")
	tg.Next("OpenClaw", "Model")
	owner.Says("/whoami@" + faketelegram.BotName)
	tg.Next("Identity", fmt.Sprint(faketelegram.Owner))

	m.Script("明天天气", "say 明天晴。")
	m.Script("and the day after", "say Rain.")
	owner.Says("/claw 明天天气")
	answer := tg.Next("明天晴。")
	if heard := m.Requests()[len(m.Requests())-1].Task; strings.Contains(heard, "/claw") {
		t.Errorf("the assistant was given the command's name:\n%s", heard)
	}
	owner.Replies(answer, "and the day after")
	tg.Next("Rain.")

	// None of that reached the bridge, and no later command brings it back from the chat's history.
	for _, text := range []string{"/kiro status", "/etc/hosts is wrong", "/unknown"} {
		owner.Says(text)
		equal(t, "what the bridge got", in.next().Text, text)
	}
}
