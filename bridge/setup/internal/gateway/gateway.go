// Package gateway installs KiroHook into an OpenClaw gateway, checks the result
// and removes it again. For a gateway under another user or on another machine, it
// takes a ticket that was made there.
package gateway

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os/exec"
	"slices"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/settings"
)

// An Installer changes and checks the gateway that the settings name.
type Installer struct {
	*plan.Run
	Settings *settings.Editor
}

const restartGateway = "openclaw gateway restart"

// Install adds the plugin and the hook to this user's gateway. For anyone else's
// gateway, it prints the command to run there and asks for the ticket.
func (in *Installer) Install(ctx context.Context) error {
	in.Term.Heading("OpenClaw")
	if in.Settings.Current.TelegramToken != "" {
		in.Term.Warn(locale.Say("A bot of your own is set, and wins over OpenClaw"), locale.Say("`kirohook setup chat` changes the route."))
	}
	if !in.IsHere(ctx) {
		return in.AskTicket(ctx)
	}
	if err := in.InstallHere(ctx); err != nil {
		return err
	}
	if !in.Settings.Paired() {
		in.Term.Note(locale.Say("Next, `kirohook setup chat` pairs a chat."))
	}
	return nil
}

// IsHere reports whether the gateway belongs to this user. The openclaw command on
// PATH is not enough to tell, because all users share it.
func (in *Installer) IsHere(ctx context.Context) bool {
	if !isLocal(in.Settings.Current.OpenClawURL) {
		return false
	}
	if files.Exists(in.locate().file) {
		return true
	}
	_, err := exec.LookPath("openclaw")
	return err == nil && !Listening(ctx, in.Settings.Current.OpenClawURL)
}

// Listening reports whether anything accepts connections at a URL's host and port.
func Listening(ctx context.Context, address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	conn, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), u.Scheme)))
	return err == nil && conn.Close() == nil
}

// InstallHere adds the plugin and the hook to this user's gateway, and saves its
// token.
func (in *Installer) InstallHere(ctx context.Context) error {
	g := in.locate()
	if err := g.read(); err != nil {
		return err
	}
	// An existing token is kept, because other callers may use it.
	token, set := g.token()
	newToken := ""
	if !set {
		newToken = cmp.Or(in.Settings.Current.HookToken, rand.Text())
	}
	if token = cmp.Or(token, newToken, in.Settings.Current.HookToken); token == "" {
		return errors.New("the gateway's hooks.token comes from a variable or a secret store: set KIRO_HOOK_TOKEN to its value and run this again")
	}
	values := map[string]string{"hook_token": token}
	if port, ok := mergepatch.LookUp(g.config, "gateway", "port").(float64); ok && in.Settings.Current.OpenClawURL == config.Defaults().OpenClawURL && in.Settings.Variables["openclaw_url"] == "" {
		values["openclaw_url"] = fmt.Sprint("http://localhost:", int(port))
	}
	saving, err := in.Settings.Plan(values)
	if err != nil {
		return err
	}
	patching, err := in.planPatch(g, newToken, in.Settings.Current.Chat)
	if err != nil {
		return err
	}
	// The files go first: OpenClaw refuses an entry for a plugin that it cannot find.
	copying := in.planAddons(g)
	if err := in.Apply(ctx, locale.Say("Go ahead?"), slices.Concat(saving, copying, patching)); err != nil {
		return err
	}
	in.Done(locale.Say("KiroHook's plugin and hook are installed in OpenClaw"))
	if len(copying) > 0 && !g.needsRestart && !in.DryRun {
		in.Term.Note(locale.Say("If a running gateway does not take them by itself: %s", restartGateway))
	}
	return nil
}

// ConfigFile returns where this user's gateway keeps its config.
func (in *Installer) ConfigFile() string { return in.locate().file }
