package openclaw

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

const (
	protocol = "1"
	// reloadTime is how long a plugin may be gone before it counts as removed and not as reloading.
	reloadTime = 20 * time.Second
)

// errNoPlugin says that the gateway is ready, and has no plugin.
var errNoPlugin = errors.New("the gateway has no KiroHook plugin")

// protocolOf is empty unless the reply is the plugin's.
func protocolOf(p telegram.Reply) string { return p.Header.Get("Kirohook-Protocol") }

// ask calls one of the plugin's routes, and reads its JSON or, into a *[]byte, its bytes.
func (r *Route) ask(ctx context.Context, name string, body, result any) error {
	if r.options.Token == "" {
		return noToken()
	}
	p, err := r.post(ctx, "/kirohook/"+name, "", body)
	if err == nil && protocolOf(p) == "" {
		if err := r.absence(ctx, p); err != nil {
			return err
		}
		// The gateway may have become ready only after the first try.
		if p, err = r.post(ctx, "/kirohook/"+name, "", body); err == nil && protocolOf(p) == "" {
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
		*data = p.Body
	} else if err := json.Unmarshal(p.Body, result); err != nil {
		return &state.Fault{Route: pluginRoute, Cause: "The plugin's answer could not be read (" + err.Error() + ")", Fix: setupFix}
	}
	return nil
}

// absence explains an answer that is not the plugin's, unless the gateway is ready and simply has none.
func (r *Route) absence(ctx context.Context, p telegram.Reply) error {
	ready, err := r.readiness(ctx)
	if err != nil {
		return err
	}
	r.mu.Lock()
	reloading := time.Since(r.pluginSeen) < reloadTime
	r.mu.Unlock()
	switch {
	case ready.Status >= http.StatusInternalServerError, p.Status >= http.StatusInternalServerError, reloading:
		return down("The gateway is starting, or is not ready", "Wait a minute, then run `openclaw gateway status`")
	case ready.Status != http.StatusOK:
		return down("Something other than an OpenClaw gateway answered ("+ready.Result()+")", "Check KIRO_OPENCLAW_URL")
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

func (r *Route) refusal(p telegram.Reply) error {
	var fault *state.Fault
	switch {
	case protocolOf(p) != protocol:
		fault = down(fmt.Sprintf("The gateway's plugin speaks protocol %.8q, and this KiroHook speaks %q", protocolOf(p), protocol), setupFix)
	case p.Status == http.StatusOK:
		return nil
	case p.Status == http.StatusUnauthorized:
		fault = wrongToken()
	case p.Status == http.StatusForbidden:
		fault = foreignChat(r.bot.Chat())
	case p.Status == http.StatusBadGateway:
		fault = down("The gateway cannot reach Telegram ("+r.reason(p)+")", "Check its network and its channels.telegram settings")
	case p.Status < http.StatusInternalServerError:
		fault = &state.Fault{Trouble: state.Refused, Route: pluginRoute, Cause: "The plugin refused: " + r.reason(p)}
	default:
		fault = &state.Fault{Trouble: state.Passing, Route: pluginRoute, Cause: "The gateway failed: " + r.reason(p)}
	}
	fault.Result = p.Result()
	return fault
}
