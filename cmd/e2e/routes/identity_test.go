//go:build e2e

package routes

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// post fails the test if an answer holds the token's secret.
func TestThePluginNamesItsBotButNotItsToken(t *testing.T) {
	g, _ := withPlugin(t)
	named := fmt.Sprintf(`"bot":%d`, faketelegram.BotID)
	equal(t, "the receipt's bot", send(t, dialThrough(t, g, group), hello).Bot, faketelegram.BotID)

	for path, body := range map[string]string{
		"/kirohook/call": `{"method":"getMe"}`,
		"/kirohook/poll": fmt.Sprintf(`{"chat":%d,"lang":"en"}`, group.Chat),
	} {
		if status, answer := post(t, g, path, rig.HookToken, body); status != http.StatusOK || !strings.Contains(answer, named) {
			t.Errorf("%s gave %d %s", path, status, answer)
		}
	}

	g.Telegram.Person(faketelegram.Owner, faketelegram.Group).Says("kept for later")
	rig.Eventually(t, "an entry that names its bot", func() bool {
		kept := inboxFile(g)
		return strings.Contains(kept, "kept for later") && strings.Contains(kept, named)
	})
}
