package chat

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/setup/internal/files"
)

// Remote sets up the gateway's side for an OpenCode under another user or on
// another machine. It installs, pairs, and prints the ticket to paste there.
func (w *Wizard) Remote(ctx context.Context) error {
	w.Term.Heading(locale.Say("OpenClaw, for a KiroHook elsewhere"))
	if file := w.Gateway.ConfigFile(); !files.Exists(file) {
		return fmt.Errorf("there is no %s: run this as the user that runs the gateway", file)
	}
	if err := w.Gateway.InstallHere(ctx); err != nil || w.DryRun {
		return err
	}
	// Pairing needs a bridge. Its history is of no use on this side, so it gets a temporary folder.
	scratch, err := os.MkdirTemp("/tmp", "kirohook-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := (openclaw.Machine{State: scratch}).Visit(); err != nil {
		return err
	}
	paths := config.Paths{File: w.Paths.File, State: scratch, Socket: filepath.Join(scratch, "api"), Tunnel: filepath.Join(scratch, "tunnel")}
	client, stop, err := w.Host(ctx, paths)
	if err != nil {
		return err
	}
	paired, err := w.Pairer.Pair(ctx, client)
	if stop(); err != nil {
		return err
	}
	w.Pairer.Confirm(ctx, paired, words.PairedAtGateway)
	err = w.Gateway.ListenTo(ctx, paired.From)
	w.Term.Item("→", locale.Say("Paste this ticket into `kirohook setup` on OpenCode's side. It holds the hook token, so keep it out of the chat:"))
	w.Term.Command(fmt.Sprintf("%s/%d/%s", config.ChatText(paired.From), paired.User, w.Settings.Current.HookToken))
	return errors.Join(err, ctx.Err())
}
