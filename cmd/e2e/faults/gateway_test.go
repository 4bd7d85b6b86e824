//go:build e2e

package faults

import (
	"fmt"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// withOwnGateway is a bridge behind a gateway that may be killed, with that gateway's model.
func withOwnGateway(t *testing.T) (*scenario, *rig.Gateway, *fakemodel.Server) {
	t.Parallel()
	gatewayModel := fakemodel.Start(t)
	gateway := rig.NewGateway(t, rig.NewHome(t), faketelegram.Start(t), gatewayModel.URL)
	gateway.Install(state.Address{Chat: faketelegram.Group})
	gateway.Start()
	s := &scenario{Desk: rig.NewDesk(t), t: t}
	s.UseGateway(gateway, faketelegram.Group)
	s.Serve()
	return s, gateway, gatewayModel
}

func killTheBridgeBehindAGateway(t *testing.T) {
	gateway, _ := rig.SharedGateway(t)
	s := &scenario{Desk: rig.NewDesk(t), t: t}
	s.UseGateway(gateway, faketelegram.Group)
	s.bridge = s.Serve()
	s.startOpenCode(rig.OpenCode1).killAtEachStage(func() { s.bridge.Kill() }, func() {
		s.Telegram.WaitIdle()
		s.bridge = s.Serve()
	})
}

// killTheGateway gives each gateway two of the four kills: after a third
// unclean start in five minutes, OpenClaw stops listening to Telegram.
func killTheGateway(t *testing.T) {
	for half := range 2 {
		t.Run(fmt.Sprint("half ", half), func(t *testing.T) {
			s, gateway, gatewayModel := withOwnGateway(t)
			stage := 0
			s.startOpenCode(rig.OpenCode1).killAtEachStage(func() {
				if stage++; stage%2 == half {
					gateway.Kill()
				}
			}, func() {
				if stage%2 == half {
					gateway.Start()
				}
			})
			if calls := gatewayModel.Requests(); len(calls) > 0 {
				t.Errorf("OpenClaw's model was called: %v", calls)
			}
		})
	}
}

// crashLoop kills a gateway until it no longer listens, and follows the fix that is shown.
func crashLoop(t *testing.T) {
	s, gateway, _ := withOwnGateway(t)
	for range 2 {
		gateway.Kill()
		gateway.Start()
	}
	gateway.Kill()
	gateway.Launch()
	fix := s.Until("the status to say that the gateway stopped listening", func(now state.Status) bool {
		return linkIsDown(now, "openclaw") && strings.Contains(now.Links[0].Cause, "stopped listening")
	}).Links[0].Fix
	s.startOpenCode(rig.OpenCode1).Run("send", task)
	s.Model.Release("start")
	card := s.Telegram.Next("🔴")
	s.Owner.Presses(card, "RUN")
	if out, err := gateway.Home.Command("sh", "-c", strings.TrimPrefix(fix, "Run: ")).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", fix, err, out)
	}
	s.finishTask(card)
	s.Until("the link to be up", func(now state.Status) bool { return !linkIsDown(now, "openclaw") })
}
