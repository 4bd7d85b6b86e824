package openclaw

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

const (
	protocol = "1"
	// maxReply holds the largest file, or a batch of the largest notices.
	maxReply = 24 << 20
	// reloadTime is how long a plugin may be gone before it counts as removed and not as reloading.
	reloadTime = 20 * time.Second
)

// errNoPlugin says that the gateway is ready, and has no plugin.
var errNoPlugin = errors.New("the gateway has no KiroHook plugin")

type reply struct {
	status int
	body   []byte
	// protocol is set only by the plugin.
	protocol string
}

func (p reply) result() string { return fmt.Sprintf("%d %s", p.status, http.StatusText(p.status)) }

// reason is the cause that the gateway or the plugin gave.
func (r *Route) reason(p reply) string {
	var body struct{ Error string }
	if json.Unmarshal(p.body, &body) != nil || body.Error == "" {
		return p.result()
	}
	return fmt.Sprintf("%.200s", strings.ReplaceAll(body.Error, r.options.Token, "•••"))
}

func down(cause, fix string) *state.Fault {
	return &state.Fault{Trouble: state.LinkDown, Route: pluginRoute, Cause: cause, Fix: fix}
}

func noToken() *state.Fault {
	return down("No hook token is set", "Run `kirohook setup openclaw`, or set KIRO_HOOK_TOKEN to the gateway's hooks.token")
}

func wrongToken() *state.Fault {
	fault := down("The gateway refused the hook token (401 Unauthorized)", "Set KIRO_HOOK_TOKEN to hooks.token from its openclaw.json, or run `kirohook setup openclaw`")
	fault.Result = "401 Unauthorized"
	return fault
}

func foreignChat(chat int64) *state.Fault {
	return down(fmt.Sprintf("The gateway does not know chat %d", chat), "Check KIRO_CHAT, and run `kirohook setup openclaw`")
}

// request posts a body as JSON with the token, or gets the path without either.
func (r *Route) request(ctx context.Context, path string, body any) (reply, error) {
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		data, _ = json.Marshal(body)
	}
	request, err := http.NewRequestWithContext(ctx, method, r.options.URL+path, bytes.NewReader(data))
	if err != nil {
		return reply{}, down("The gateway's address is not a URL", "Check KIRO_OPENCLAW_URL")
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Authorization", "Bearer "+r.options.Token)
	}
	if turn, ok := body.(agentTurn); ok {
		request.Header.Set("Idempotency-Key", turn.key)
	}
	response, err := r.client.Do(request)
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		data, err = io.ReadAll(io.LimitReader(response.Body, maxReply))
	}
	if err != nil {
		r.client.CloseIdleConnections()
		fault := telegram.Unreachable("The gateway", err)
		fault.Route, fault.Fix = pluginRoute, "Start it with `openclaw gateway`, or check KIRO_OPENCLAW_URL"
		if fault.Trouble == state.Passing {
			fault.Fix = "Check that it runs and can reach Telegram"
		}
		return reply{}, fault
	}
	return reply{response.StatusCode, data, response.Header.Get("Kirohook-Protocol")}, nil
}

// ask calls one of the plugin's routes, and reads its JSON or, into a *[]byte, its bytes.
func (r *Route) ask(ctx context.Context, name string, body, result any) error {
	if r.options.Token == "" {
		return noToken()
	}
	p, err := r.request(ctx, "/kirohook/"+name, body)
	if err == nil && p.protocol == "" {
		if err := r.absence(ctx, p); err != nil {
			return err
		}
		// The gateway may have become ready only after the first try.
		if p, err = r.request(ctx, "/kirohook/"+name, body); err == nil && p.protocol == "" {
			return errNoPlugin
		}
	}
	if err != nil {
		return err
	}
	r.sawPlugin()
	if err := r.refusal(p); err != nil {
		return err
	}
	if data, ok := result.(*[]byte); ok {
		*data = p.body
	} else if err := json.Unmarshal(p.body, result); err != nil {
		return &state.Fault{Route: pluginRoute, Cause: "The plugin's answer could not be read (" + err.Error() + ")", Fix: setupFix}
	}
	return nil
}

// absence explains an answer that is not the plugin's, unless the gateway is ready and simply has none.
func (r *Route) absence(ctx context.Context, p reply) error {
	ready, err := r.request(ctx, "/readyz", nil)
	if err != nil {
		return err
	}
	r.mu.Lock()
	reloading := time.Since(r.pluginSeen) < reloadTime
	r.mu.Unlock()
	switch {
	case ready.status >= http.StatusInternalServerError, p.status >= http.StatusInternalServerError, reloading:
		return down("The gateway is starting, or is not ready", "Wait a minute, then run `openclaw gateway status`")
	case ready.status != http.StatusOK:
		return down("Something other than an OpenClaw gateway answered ("+ready.result()+")", "Check KIRO_OPENCLAW_URL")
	}
	return nil
}

func (r *Route) sawPlugin() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pluginSeen = time.Now()
	select {
	case r.found <- struct{}{}:
	default:
	}
}

func (r *Route) refusal(p reply) error {
	var fault *state.Fault
	switch {
	case p.protocol != protocol:
		fault = down(fmt.Sprintf("The gateway's plugin speaks protocol %.8q, and this KiroHook speaks %q", p.protocol, protocol), setupFix)
	case p.status == http.StatusOK:
		return nil
	case p.status == http.StatusUnauthorized:
		fault = wrongToken()
	case p.status == http.StatusForbidden:
		fault = foreignChat(r.bot.Chat())
	case p.status == http.StatusBadGateway:
		fault = down("The gateway cannot reach Telegram ("+r.reason(p)+")", "Check its network and its channels.telegram settings")
	case p.status < http.StatusInternalServerError:
		fault = &state.Fault{Trouble: state.Refused, Route: pluginRoute, Cause: "The plugin refused: " + r.reason(p)}
	default:
		fault = &state.Fault{Trouble: state.Passing, Route: pluginRoute, Cause: "The gateway failed: " + r.reason(p)}
	}
	fault.Result = p.result()
	return fault
}
