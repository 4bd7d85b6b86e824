// Package proxy finds the proxy in a Mac's System Settings. Browsers and Telegram's
// own app use it, but Go reads only the environment.
package proxy

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/state"
)

// FromEnvironment returns the proxy that the shell's variables give for the Bot API, or an empty string.
func FromEnvironment(settings config.Settings) string {
	if target, err := url.Parse(settings.TelegramAPI); err == nil {
		if address, _ := http.ProxyFromEnvironment(&http.Request{URL: target}); address != nil {
			return address.String()
		}
	}
	return ""
}

// Unused finds a system proxy while calls to Telegram use none. Its address is empty if a script chooses it.
func Unused(ctx context.Context, settings config.Settings) (address string, found bool) {
	if settings.Proxy != "" || FromEnvironment(settings) != "" {
		return "", false
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	out, _ := exec.CommandContext(ctx, "scutil", "--proxy").Output() // Only a Mac has scutil.
	return parse(string(out))
}

// Link says that a system proxy is not in use, and how to use it.
func Link(address string) state.Link {
	if address == "" {
		return health.Limited("proxy", words.ProxyScript.Text(), words.ProxyScriptFix.Text())
	}
	return health.Limited("proxy", words.ProxyUnused.Text(address), words.ProxyUnusedFix.Text(address))
}

// parse reads scutil's lines of "Key : value". The nested dictionaries are for single
// network interfaces, and have the same keys.
func parse(printed string) (address string, found bool) {
	values, depth := map[string]string{}, 0
	for line := range strings.Lines(printed) {
		switch line = strings.TrimSpace(line); {
		case strings.HasSuffix(line, "{"):
			depth++
		case line == "}":
			depth--
		case depth == 1:
			key, value, _ := strings.Cut(line, " : ")
			values[key] = value
		}
	}
	// The "HTTPS" proxy is one for HTTPS addresses, and is itself spoken to in plain HTTP.
	for _, kind := range []struct{ key, scheme string }{{"HTTPS", "http"}, {"SOCKS", "socks5"}} {
		if host := values[kind.key+"Proxy"]; values[kind.key+"Enable"] == "1" && host != "" {
			return kind.scheme + "://" + net.JoinHostPort(host, values[kind.key+"Port"]), true
		}
	}
	return "", values["ProxyAutoConfigEnable"] == "1"
}
