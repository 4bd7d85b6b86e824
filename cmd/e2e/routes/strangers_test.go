//go:build e2e

package routes

import (
	"context"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/faketelegram"
)

// choosy is an inbox that says whose messages count, as the bridge does.
type choosy struct{ *inbox }

func (choosy) Users() []int64 { return []int64{faketelegram.Owner} }

// choosyRoute gives its route a choosy inbox.
type choosyRoute struct{ route }

func (r choosyRoute) Listen(ctx context.Context, in state.Inbox) {
	r.route.Listen(ctx, choosy{in.(*inbox)})
}

func TestPluginKeepsNoFileOfAStranger(t *testing.T) {
	g, _ := withPlugin(t)
	in := listen(t, choosyRoute{dialThrough(t, g, group)})
	in.waitLink(state.Up, "")
	for user, kept := range map[int64]int{faketelegram.Stranger: 0, faketelegram.Owner: 1} {
		g.Telegram.Person(user, faketelegram.Group).SendsPhoto([]byte(jpeg), "look")
		if got := in.next(); len(got.Files) != kept || strings.Contains(got.Problem, "allowed_users") != (kept == 0) {
			t.Errorf("the photo of %d came as %+v", user, got)
		}
	}
}
