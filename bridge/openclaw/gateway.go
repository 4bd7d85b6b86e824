package openclaw

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

// maxReply holds the largest file, or a batch of the largest notices.
const maxReply = 24 << 20

// reason is the cause that the gateway or the plugin gave.
func (r *Route) reason(p telegram.Reply) string {
	var body struct{ Error string }
	if json.Unmarshal(p.Body, &body) != nil || body.Error == "" {
		return p.Result()
	}
	return r.client.Quote(body.Error)
}

func down(cause, fix state.Text) *state.Fault {
	return words.Fault(state.LinkDown, pluginRoute, cause, fix)
}

func noToken() *state.Fault {
	return down(words.HookTokenUnset.Text(), words.HookTokenUnsetFix.Text())
}

func wrongToken() *state.Fault {
	return down(words.HookTokenRefused.Text(), words.HookTokenRefusedFix.Text())
}

func blamesToken(err error) bool {
	fault, ok := errors.AsType[*state.Fault](err)
	return ok && (fault.Problem.Cause == words.HookTokenUnset.Text() || fault.Problem.Cause == words.HookTokenRefused.Text())
}

func foreignChat(chat int64) *state.Fault {
	return down(words.GatewayForeignChat.Text(chat), words.GatewayForeignChatFix.Text())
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

func (r *Route) header() http.Header {
	return http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + r.options.Token}}
}

// post sends a body as JSON, with the token. The gateway runs calls that share a key only once.
func (r *Route) post(ctx context.Context, path, key string, body any) (telegram.Reply, error) {
	header := r.header()
	if key != "" {
		header.Set("Idempotency-Key", key)
	}
	data, _ := json.Marshal(body) // Our bodies are plain values.
	return r.request(ctx, http.MethodPost, path, header, data)
}

func (r *Route) request(ctx context.Context, method, path string, header http.Header, body []byte) (telegram.Reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, r.options.URL+path, bytes.NewReader(body))
	if err != nil {
		return telegram.Reply{}, down(words.GatewayBadURL.Text(), words.GatewayURLFix.Text())
	}
	request.Header = header
	p, fault := r.client.Do(request, maxReply)
	if fault == nil {
		return p, nil
	}
	fault.Route = pluginRoute
	if fault.Trouble == state.Passing {
		words.SetFix(fault, words.GatewaySilentFix.Text())
	} else {
		words.SetFix(fault, words.GatewayReachFix.Text())
	}
	return p, fault
}
