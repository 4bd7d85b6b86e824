package openclaw

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"kirohook/bridge/internal/words"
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
		return words.Fault(state.Passing, pluginRoute, words.PluginGarbled.Text(err), words.GatewayRestartFix.Text())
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
		return down(words.GatewayStarting.Text(), words.GatewayStartingFix.Text())
	case ready.Status != http.StatusOK:
		return down(words.NotGateway.Text(ready.Result()), words.GatewayURLFix.Text())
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
		fault = down(words.PluginProtocol.Text(protocolOf(p), protocol), words.GatewayRestartFix.Text())
	case p.Status == http.StatusOK:
		return nil
	case p.Status == http.StatusUnauthorized:
		fault = wrongToken()
	case p.Status == http.StatusForbidden:
		fault = foreignChat(r.bot.Chat())
	case rivalIn(p) != nil:
		fault = r.taken(*rivalIn(p))
	case p.Status == http.StatusBadGateway:
		fault = down(words.GatewayNoTelegram.Text(r.reason(p)), words.GatewayNoTelegramFix.Text())
	case p.Status < http.StatusInternalServerError:
		fault = words.Fault(state.Refused, pluginRoute, words.PluginRefused.Text(r.reason(p)), state.Text{})
	default:
		fault = words.Fault(state.Passing, pluginRoute, words.GatewayFailed.Text(r.reason(p)), state.Text{})
	}
	fault.Result = p.Result()
	return fault
}
