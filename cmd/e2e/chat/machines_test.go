//go:build e2e

package chat

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// twoMachines starts with both machines set up for the same chat, as after a settings file was copied.
func twoMachines(t *testing.T) {
	gateway, assistant := rig.SharedGateway(t)
	tg, asked := gateway.Telegram, len(assistant.Requests())
	group, topic := state.Address{Chat: faketelegram.Group}, state.Address{Chat: faketelegram.Forum, Topic: tg.NewTopic("mini")}
	laptop, mini := story{Desk: rig.NewDesk(t), t: t}, story{Desk: rig.NewDesk(t), t: t}
	laptop.UseGateway(gateway, group.Chat)
	laptop.Tmux.Freezable = true
	laptopBridge := laptop.Serve()
	laptop.Tmux.Freezable = false
	laptop.waitRoute(state.Up, "")
	mini.joinAsAnotherMachine(gateway, group)
	mini.Serve()
	laptop.OpenCode(rig.OpenCode1, "shop")
	mini.OpenCode(rig.OpenCode1, "blog")
	laptop.Connected(1)
	mini.Connected(1)

	// The second machine says why it is shut out. Its own request gets no card, and no answer from the chat.
	mini.waitRoute(state.Down, "kirohook setup chat")
	if out, _ := mini.Try("", "doctor"); !strings.Contains(out, "has this chat on the gateway") {
		t.Errorf("doctor does not say why:\n%s", out)
	}
	mini.Run("send", "run echo mini >> mini.txt")
	waiting := mini.Pending("mini.txt")
	laptop.Owner.Says("run echo one >> one.txt\nsay The first is done.")
	card := tg.Next("🔴", "one.txt")
	if card.Has("Machine:") {
		t.Errorf("the only machine with a chat is named: %v", card)
	}
	waitUntilBareAnswerCounts(card)
	laptop.Owner.Says("RUN")
	tg.Next("📋", "The first is done.")
	if now := mini.Status(); len(now.Pending) != 1 || now.Pending[0].Answer != nil || len(mini.heard()) > 0 || len(tg.Sent("mini.txt")) > 0 {
		t.Fatalf("the second machine took part in the first one's chat: %+v", now)
	}

	// Once it has paired a topic of its own, its card goes there, and both machines are named.
	inTopic := tg.Person(faketelegram.Owner, topic.Chat).In(topic.Topic)
	mini.pair(inTopic, "11112222")
	card = tg.Next("🔴", "mini.txt", waiting.ID, "\nMachine: ")
	laptop.Owner.Says("run echo two >> two.txt\nsay The second is done.")
	other := tg.Next("🔴", "two.txt", "\nMachine: ")
	if card.Topic != topic.Topic || other.Chat != group.Chat || machineOn(card) == machineOn(other) {
		t.Errorf("the cards do not tell the machines apart:\n%v\n%v", card, other)
	}
	waitUntilBareAnswerCounts(other)
	inTopic.Says("RUN")
	mini.Holds("blog/mini.txt", "mini\n")
	mini.AtRest()
	if laptop.Pending("two.txt").Answer != nil {
		t.Fatal("one RUN answered on two machines")
	}

	// One machine freezes with more waiting for it than a poll carries. The other works on.
	signal(t, laptopBridge, syscall.SIGSTOP)
	const backlog, listedAMinute = 11, 10
	for i := range backlog {
		laptop.Stranger.Says(fmt.Sprint("chatter ", i))
	}
	rig.Eventually(t, "the frozen machine's messages to be kept", func() bool {
		kept, _ := os.ReadFile(gateway.Home.Path(".openclaw/kirohook/inbox.json"))
		return strings.Contains(string(kept), fmt.Sprint("chatter ", backlog-1))
	})
	laptop.Owner.Presses(other, "RUN")
	inTopic.Says("run echo three >> three.txt\nsay The third is done.")
	inTopic.Presses(tg.Next("🔴", "three.txt"), "RUN")
	tg.Next("📋", "The third is done.")
	if laptop.Made("shop/two.txt") {
		t.Fatal("the frozen machine's command ran")
	}
	signal(t, laptopBridge, syscall.SIGCONT)
	tg.Next("📋", "The second is done.")
	laptop.waitIgnored(listedAMinute)

	// Pairing the first machine's chat takes it over.
	mini.pair(laptop.Owner, "33334444")
	laptop.waitRoute(state.Down, "has this chat on the gateway")
	laptop.Owner.Says("run echo four >> four.txt\nsay The fourth is done.")
	mini.answerNextCard("four.txt", "RUN", "✅")
	tg.Next("📋", "The fourth is done.")

	for name, owner := range map[string]story{"one": laptop, "two": laptop, "three": mini, "four": mini} {
		project, stranger := "shop/", mini
		if owner == mini {
			project, stranger = "blog/", laptop
		}
		owner.Holds(project+name+".txt", name+"\n")
		if strings.Contains(fmt.Sprint(stranger.Model.Requests()), name+".txt") {
			t.Errorf("the task %q reached both machines", name)
		}
	}
	if len(assistant.Requests()) > asked {
		t.Errorf("OpenClaw's model was called: %v", assistant.Requests()[asked:])
	}
}

// joinAsAnotherMachine sets a desk up for a gateway's chat, with an id of its own and the chat in its settings file.
func (s story) joinAsAnotherMachine(gateway *rig.Gateway, chat state.Address) {
	s.t.Helper()
	s.UseGateway(gateway, chat.Chat)
	s.Setenv("KIRO_CHAT", "")
	s.saveChat(chat)
	if err := os.Remove(s.State("machine-id")); err != nil {
		s.t.Fatal(err)
	}
	// The bridge is first left with no chat, or it would claim its chat again.
	s.t.Cleanup(func() {
		s.Write(".config/kirohook/config.toml", "")
		_ = s.Bridge.Reload(context.Background())
		route := openclaw.New(openclaw.Options{URL: gateway.URL, Token: rig.HookToken, Machine: openclaw.Machine{State: s.State("")}})
		if err := route.Release(context.Background()); err != nil {
			s.t.Error(err)
		}
	})
}

func (s story) saveChat(chat state.Address) {
	s.Write(".config/kirohook/config.toml", fmt.Sprintf("chat = %q\n", config.ChatText(chat)))
}

// pair does what set-up does: it has the bridge wait for a code, and saves the chat that sent it.
func (s story) pair(owner faketelegram.Person, code string) {
	s.t.Helper()
	var paired state.Pairing
	done := make(chan error, 1)
	go func() {
		var err error
		paired, err = s.Bridge.Pair(s.t.Context(), code)
		done <- err
	}()
	// Nothing shows when the gateway has learnt that the bridge waits, so the code is sent until it is taken.
	for taken := false; !taken; {
		before := len(s.Telegram.Sent("already paired"))
		owner.Says("/kiro pair " + code)
		rig.Eventually(s.t, "the code to be taken or turned down", func() bool {
			taken = len(done) > 0
			return taken || len(s.Telegram.Sent("already paired")) > before
		})
	}
	if err := <-done; err != nil {
		s.t.Fatal(err)
	}
	s.saveChat(paired.From)
	if err := s.Bridge.Reload(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
	s.waitRoute(state.Up, "")
}

// waitRoute waits until the link to the gateway has a health, and words in its cause or fix.
func (s story) waitRoute(health state.Health, words string) {
	s.t.Helper()
	s.Until(fmt.Sprintf("a route that is %s with %q", health, words), func(now state.Status) bool {
		return slices.ContainsFunc(now.Links, func(link state.Link) bool {
			return link.Name == "openclaw" && link.Health == health && strings.Contains(link.Cause+link.Fix, words)
		})
	})
}

// heard lists what the bridge has received from people.
func (s story) heard() []state.Delivery {
	return slices.DeleteFunc(s.Status().Received, func(d state.Delivery) bool { return d.Kind == string(state.Gateway) })
}

func machineOn(card faketelegram.Message) string {
	_, name, _ := strings.Cut(card.Text, "\nMachine: ")
	return name
}

func signal(t *testing.T, pane *rig.Pane, signal syscall.Signal) {
	t.Helper()
	if err := syscall.Kill(pane.PID, signal); err != nil {
		t.Fatal(err)
	}
}
