package openclaw

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

const (
	// maxReply holds the largest file, or a batch of the largest notices.
	maxReply        = 24 << 20
	noTokenCause    = "No hook token is set"
	wrongTokenCause = "The gateway refused the hook token (401 Unauthorized)"
)

// reason is the cause that the gateway or the plugin gave.
func (r *Route) reason(p telegram.Reply) string {
	var body struct{ Error string }
	if json.Unmarshal(p.Body, &body) != nil || body.Error == "" {
		return p.Result()
	}
	return r.client.Quote(body.Error)
}

func down(cause, fix string) *state.Fault {
	return &state.Fault{Trouble: state.LinkDown, Route: pluginRoute, Cause: cause, Fix: fix}
}

func noToken() *state.Fault {
	return down(noTokenCause, "Run `kirohook setup openclaw`, or set KIRO_HOOK_TOKEN to the gateway's hooks.token")
}

func wrongToken() *state.Fault {
	return down(wrongTokenCause, "Set KIRO_HOOK_TOKEN to hooks.token from its openclaw.json, or run `kirohook setup openclaw`")
}

func blamesToken(err error) bool {
	fault, ok := errors.AsType[*state.Fault](err)
	return ok && (fault.Cause == noTokenCause || fault.Cause == wrongTokenCause)
}

func foreignChat(chat int64) *state.Fault {
	return down(fmt.Sprintf("The gateway does not know chat %d", chat), "Check KIRO_CHAT, and run `kirohook setup openclaw`")
}

// readiness asks the gateway's /readyz, which takes no token.
func (r *Route) readiness(ctx context.Context) (telegram.Reply, error) {
	return r.request(ctx, http.MethodGet, "/readyz", http.Header{}, nil)
}

// isDeaf reports whether a reply of /readyz says that OpenClaw's guard against crash
// loops has kept Telegram stopped. The gateway tells that only to its own machine.
func isDeaf(ready telegram.Reply) bool {
	var body struct{ Suppressed []string }
	return json.Unmarshal(ready.Body, &body) == nil && slices.Contains(body.Suppressed, "telegram")
}

// post sends a body as JSON, with the token. The gateway runs calls that share a key only once.
func (r *Route) post(ctx context.Context, path, key string, body any) (telegram.Reply, error) {
	header := http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + r.options.Token}}
	if key != "" {
		header.Set("Idempotency-Key", key)
	}
	data, _ := json.Marshal(body) // Our bodies are plain values.
	return r.request(ctx, http.MethodPost, path, header, data)
}

func (r *Route) request(ctx context.Context, method, path string, header http.Header, body []byte) (telegram.Reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, r.options.URL+path, bytes.NewReader(body))
	if err != nil {
		return telegram.Reply{}, down("The gateway's address is not a URL", "Check KIRO_OPENCLAW_URL")
	}
	request.Header = header
	p, fault := r.client.Do(request, maxReply)
	if fault == nil {
		return p, nil
	}
	fault.Route, fault.Fix = pluginRoute, "Start it with `openclaw gateway`, or check KIRO_OPENCLAW_URL"
	if fault.Trouble == state.Passing {
		fault.Fix = "Check that it runs and can reach Telegram"
	}
	return p, fault
}
