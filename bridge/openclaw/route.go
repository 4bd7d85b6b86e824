// Package openclaw reaches Telegram through an OpenClaw gateway: both ways
// through the plugin that it embeds, or one way through the stock webhook.
package openclaw

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

const (
	pluginRoute  = "openclaw"
	webhookRoute = "webhook"
)

// Options say which gateway and which chat.
type Options struct {
	// Token is the gateway's hooks.token.
	URL, Token string
	// Chat is zero before pairing.
	Chat state.Address
	// Topics claims every topic of the chat, even if Chat names one.
	Topics bool
	// Lang is for the plugin's notice that KiroHook is offline.
	Lang string
	Log  *slog.Logger
	// Machine is who claims the chat.
	Machine Machine
	// Account is the gateway's Telegram account that the chat was paired through, if that is known. Only ConfigPatch reads it.
	Account string
}

// topic is the one topic that is claimed, or 0 for the whole chat.
func (o Options) topic() int64 {
	if o.Topics {
		return 0
	}
	return o.Chat.Topic
}

// Route is one gateway.
type Route struct {
	options Options
	client  *telegram.Client
	bot     *telegram.Bot
	// found wakes a Listen that thinks that there is no plugin.
	found chan struct{}

	mu sync.Mutex
	// pluginSeen is when the plugin last answered.
	pluginSeen time.Time
	// undelivered counts, by key, the webhook runs that ended without delivering.
	undelivered map[string]int
	// label is what cards call this machine. It is empty while the machine is alone, and nil until the plugin has said.
	label *string
}

// New makes a route. It calls nothing yet.
func New(options Options) *Route {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	options.URL = strings.TrimRight(options.URL, "/")
	r := &Route{
		options: options, client: telegram.NewTranslatedClient(words.GatewayPeer.Text(), options.Token, http.ProxyFromEnvironment),
		found: make(chan struct{}, 1), undelivered: map[string]int{},
	}
	r.bot = telegram.NewTranslatedBot(pluginRoute, words.GatewayBotTokenFix.Text(), options.Chat, r.carry)
	return r
}

// Send implements bridge.Chat.
func (r *Route) Send(ctx context.Context, message state.Message) (state.Receipt, error) {
	if err := r.ensureID(); err != nil {
		return state.Receipt{}, err
	}
	receipt, err := r.bot.Send(ctx, r.named(ctx, message))
	if errors.Is(err, errNoPlugin) {
		return r.sendByWebhook(ctx, message)
	}
	return receipt, err
}

func (r *Route) carry(ctx context.Context, call telegram.Call) (response telegram.Response, err error) {
	err = r.ask(ctx, "call", struct {
		caller
		telegram.Call
	}{r.caller(), call}, &response)
	return response, err
}
