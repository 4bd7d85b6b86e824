//go:build e2e

package upgrade

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// The two sides of a gateway are upgraded at different times, by different users. The cards
// here come from notices, which need no OpenCode.
func TestBridgesAndPluginsOfBothVersionsShareAGateway(t *testing.T) {
	source := releasedSource(t)
	t.Parallel()
	tg := faketelegram.Start(t)
	g := rig.NewGateway(t, rig.NewHome(t), tg, fakemodel.Start(t).URL)
	g.Install(state.Address{Chat: faketelegram.Group})
	plugin := g.Home.Path(".openclaw/extensions/kirohook")
	if err := errors.Join(os.RemoveAll(plugin), os.CopyFS(plugin, os.DirFS(filepath.Join(source, "bridge/openclaw/plugin")))); err != nil {
		t.Fatal(err)
	}
	g.Launch()
	laptop, mini := machine{rig.NewDesk(t), t}, machine{rig.NewDesk(t), t}
	laptop.UseGateway(g, faketelegram.Group)
	mini.UseGateway(g, faketelegram.Group)
	owner, today, released := laptop.Owner, laptop.Binary, tool(t, "RELEASED", "kirohook")
	kept := func(text string) {
		t.Helper()
		rig.Eventually(t, "the gateway to keep "+text, func() bool {
			inbox, _ := os.ReadFile(g.Home.Path(".openclaw/kirohook/inbox.json"))
			return strings.Contains(string(inbox), text)
		})
	}
	g.WaitReady()

	// Today's bridge works through the released plugin, and says that it is out of date.
	stop := mini.serve(today)
	mini.waitRoute(state.Limited, "another KiroHook version")
	card := mini.ask("touch first")
	owner.Presses(card, "RUN")
	tg.WaitEdit(card, "✅")
	stop()
	makesDoWithOlderPlugin(t, g, tg)

	// The released plugin keeps an answer for the released bridge, and today's plugin hands it over.
	stop = laptop.serve(released)
	card = laptop.ask("touch second")
	stop()
	owner.Replies(card, "REJECT")
	kept("REJECT")
	g.Stop()
	if err := errors.Join(os.RemoveAll(plugin), os.CopyFS(plugin, openclaw.Plugin())); err != nil {
		t.Fatal(err)
	}
	stop = laptop.serve(released)
	g.Start()
	tg.WaitEdit(card, "🚫")

	// The released bridge keeps its chat from today's on another machine.
	stopMini := mini.serve(today)
	mini.waitRoute(state.Down, "An older KiroHook on another machine")
	card = laptop.ask("touch third")
	owner.Presses(card, "RUN")
	tg.WaitEdit(card, "✅")
	stopMini()

	// Once upgraded, it keeps its chat and what waited there, with no new pairing.
	card = laptop.ask("touch fourth")
	stop()
	owner.Replies(card, "REJECT not now")
	kept("not now")
	laptop.serve(today)
	tg.WaitEdit(card, "🚫")
	laptop.waitRoute(state.Up, "")

	// A released bridge that comes for that chat is told why it gets nothing, and its card waits.
	mini = machine{rig.NewDesk(t), t}
	mini.UseGateway(g, faketelegram.Group)
	mini.serve(released)
	mini.waitRoute(state.Down, "has this chat")
	mini.notify("touch fifth")
	mini.Until("its card to be held back", func(now state.Status) bool {
		return slices.ContainsFunc(now.Deliveries, func(d state.Delivery) bool { return d.State == state.DeliveryRetrying })
	})
	card = laptop.ask("touch sixth")
	owner.Presses(card, "RUN")
	tg.WaitEdit(card, "✅")
	if len(tg.Sent("touch fifth")) > 0 || mini.Pending("touch fifth").Answer != nil {
		t.Error("a bridge that is shut out reached the chat")
	}
}

// makesDoWithOlderPlugin checks that a plugin which sends no photo and deletes nothing gets a document and an edit.
func makesDoWithOlderPlugin(t *testing.T, g *rig.Gateway, tg *faketelegram.Server) {
	route := openclaw.New(openclaw.Options{URL: g.URL, Token: rig.HookToken, Chat: state.Address{Chat: faketelegram.Group}})
	receipt, err := route.Send(t.Context(), state.Message{HTML: "a picture", File: &state.File{Name: "a.png", Data: []byte("png")}, Photo: true})
	if err == nil {
		_, err = route.Send(t.Context(), state.Message{HTML: "it is over", Edit: receipt.Message, Remove: true})
	}
	if left := tg.Sent("it is over"); err != nil || len(left) != 1 || left[0].File == nil || left[0].Photo {
		t.Errorf("through the released plugin the chat got %v: %v", left, err)
	}
}

// A machine is a desk that runs one version or the other.
type machine struct {
	*rig.Desk
	t *testing.T
}

func (m machine) serve(binary string) (stop func()) {
	m.t.Helper()
	m.Binary = binary
	bridge := m.Serve()
	return func() {
		m.t.Helper()
		m.Until("an empty outbox", rig.Delivered)
		if err := syscall.Kill(bridge.PID, syscall.SIGTERM); err != nil {
			m.t.Fatal(err)
		}
		rig.Eventually(m.t, "the bridge to stop", bridge.Dead)
	}
}

func (m machine) notify(command string) {
	m.t.Helper()
	if out, err := m.Try(`{"format":"confirm_request","command":"`+command+`"}`, "notify"); err != nil {
		m.t.Fatalf("notify: %v\n%s", err, out)
	}
}

// ask opens a request, and returns its card.
func (m machine) ask(command string) faketelegram.Message {
	m.t.Helper()
	m.notify(command)
	return m.Telegram.Next("🔴", command)
}

// waitRoute waits until the link to the gateway has a health, and words in its cause.
func (m machine) waitRoute(health state.Health, words string) {
	m.t.Helper()
	m.Until(fmt.Sprintf("a route that is %s with %q", health, words), func(now state.Status) bool {
		return slices.ContainsFunc(now.Links, func(link state.Link) bool {
			return link.Name == "openclaw" && link.Health == health && strings.Contains(link.Cause, words)
		})
	})
}
