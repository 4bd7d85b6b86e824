package opencode

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

func TestAFailedPromptGivesTheStatusAndOpenCodesMessage(t *testing.T) {
	for _, c := range []struct {
		version    int
		body, want string
	}{
		{1, `{"name":"UnknownError","data":{"message":"the disk is full"}}`, "status 500: the disk is full"},
		{1, `"the disk is full"`, "status 500: the disk is full"},
		{1, `{}`, "status 500: Internal Server Error"},
		{2, `{"_tag":"UnknownError","message":"the disk is full"}`, "status 500: the disk is full"},
		{2, "the disk is full\n", "status 500: the disk is full"},
		{2, ``, "status 500: Internal Server Error"},
	} {
		t.Setenv("HOME", t.TempDir())
		synctest.Test(t, func(t *testing.T) {
			var p *peer
			if c.version == 1 {
				p = plugin(t, usualHello)
				p.set("/session/s", `{"id":"s","directory":"/shop","agent":"build"}`)
				p.fail("/session/s/prompt_async", http.StatusInternalServerError, c.body)
			} else {
				p = stream(t)
				p.fail("/api/session/s/prompt", http.StatusInternalServerError, c.body)
			}
			// The second try must reach OpenCode again, and not wait for the first one's message.
			for range 2 {
				err := p.agent.Prompt(t.Context(), state.Prompt{Key: "k", Session: state.Session{ID: "s"}, Text: "go"})
				if err == nil || !strings.HasSuffix(err.Error(), c.want) || lost(err) || errors.Is(err, state.ErrNotFound) {
					t.Errorf("OpenCode %d answered %q, which gave: %v", c.version, c.body, err)
				}
			}
		})
	}
}
