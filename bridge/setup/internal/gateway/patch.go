package gateway

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"kirohook/bridge/locale"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/state"
)

func (in *Installer) planPatch(g *localGateway, newToken string, chat state.Address) ([]plan.Change, error) {
	claims := openclaw.ReadClaims(g.folder)
	others := in.otherClaims(g, claims, chat)
	wanted := openclaw.ConfigPatch(g.config, openclaw.Options{
		Token: newToken, Chat: chat, Topics: in.Settings.Current.Topics, Lang: in.Settings.Current.Lang, Account: claims.AccountOf(chat.Chat),
	})
	wanted = mergepatch.Apply(wanted, mergepatch.Object{"hooks": mergepatch.Object{"enabled": true}})
	if configured := g.configuredChat(); chat == in.Settings.Current.Chat && slices.ContainsFunc(others, func(c openclaw.Claim) bool { return c.Address == configured }) {
		// The config names the chat that was paired last, which is another machine's.
		wanted = mergepatch.Apply(wanted, mergepatch.Object{"plugins": mergepatch.Object{"entries": mergepatch.Object{"kirohook": mergepatch.Object{"config": nil}}}})
	}
	base := g.config
	if chat.Chat != 0 || claims.Configured != 0 {
		// A chat that no machine uses any more gets its mention rule back. Otherwise
		// OpenClaw's model would answer every message there.
		needed := []mergepatch.Object{wanted}
		for _, c := range others {
			needed = append(needed, openclaw.ConfigPatch(g.config, openclaw.Options{Chat: c.Address, Account: c.Account}))
		}
		left := slices.DeleteFunc(slices.Clone(in.Record.OpenClaw), func(m mergepatch.Member) bool {
			return m.File != g.file || m.Path[len(m.Path)-1] != "requireMention" ||
				slices.ContainsFunc(needed, func(patch mergepatch.Object) bool { return mergepatch.LookUp(patch, m.Path...) != nil })
		})
		base = mergepatch.Apply(base, mergepatch.Undo(base, left))
	}
	members, patch := mergepatch.Differences(g.file, base, wanted), mergepatch.Between(g.config, mergepatch.Apply(base, wanted))
	if len(patch) == 0 {
		return nil, nil
	}
	if err := g.patchable(); err != nil {
		return nil, err
	}
	var details []string
	for _, m := range mergepatch.Differences(g.file, g.config, patch) {
		if path := strings.Join(m.Path, "."); string(m.Value) != "{}" || m.Path[len(m.Path)-1] == "*" {
			details = append(details, path+" = "+settings.Display(path, strings.TrimPrefix(string(m.Value), "null")))
		}
	}
	if g.commented {
		details = append(details, locale.Say("OpenClaw's writer drops the file's comments. A backup keeps them."))
	}
	return []plan.Change{{What: locale.Say("Have `openclaw config patch` change %s", in.Term.Short(g.file)), Details: details, Apply: func(ctx context.Context) error {
		for _, m := range members {
			in.Record.OpenClaw = mergepatch.Remember(in.Record.OpenClaw, m)
		}
		if err := errors.Join(in.Record.BackUp(g.file), in.Record.Write()); err != nil {
			return err
		}
		in.Term.Note(locale.Say("OpenClaw takes about ten seconds…"))
		err := g.patch(ctx, patch)
		if g.needsRestart {
			in.Term.Warn(locale.Say("A running gateway needs a restart to take this"), restartGateway)
		}
		return err
	}}}, nil
}

// ListenTo makes this user's gateway pass on every message of a chat, and says so. It changes
// nothing if another route or gateway is in use.
func (in *Installer) ListenTo(ctx context.Context, chat state.Address) error {
	g := in.locate()
	if in.Settings.Current.TelegramToken == "" {
		in.explainTakeover(chat)
	}
	if in.Settings.Current.TelegramToken != "" || !isLocal(in.Settings.Current.OpenClawURL) || !files.Exists(g.addons()[0].folder) {
		return nil
	}
	if err := g.read(); err != nil {
		return err
	}
	changes, err := in.planPatch(g, "", chat)
	if err != nil {
		return err
	}
	return in.Apply(ctx, "", changes)
}

// PlanRemoval returns the changes that take KiroHook out of this user's gateway.
func (in *Installer) PlanRemoval() (changes []plan.Change, err error) {
	g := in.locate()
	members := in.Record.OpenClaw
	for _, m := range members {
		if m.File != g.file && files.Exists(m.File) {
			return nil, fmt.Errorf("set-up changed %s: run this again with the OPENCLAW_ variables that name it", m.File)
		}
	}
	if len(members) > 0 {
		if err := g.read(); err != nil {
			return nil, err
		}
	}
	if len(mergepatch.Undo(g.config, members)) > 0 {
		if err := g.patchable(); err != nil {
			return nil, err
		}
		changes = append(changes, plan.Change{What: locale.Say("Have `openclaw config patch` take set-up's entries out of %s", in.Term.Short(g.file)), Apply: func(ctx context.Context) error {
			return g.patch(ctx, mergepatch.Undo(g.config, members))
		}})
	}
	for _, p := range g.addons() {
		if files.Exists(p.folder) {
			changes = append(changes, plan.Change{What: locale.Say("Remove %s", in.Term.Short(p.folder)), Apply: func(context.Context) error { return os.RemoveAll(p.folder) }})
		}
	}
	// After another set-up, a claim that was left would shut out a machine that has a new id by then.
	if claims := openclaw.ClaimsFile(g.folder); files.Exists(claims) {
		changes = append(changes, plan.Change{What: locale.Say("Remove %s", in.Term.Short(claims)), Apply: func(context.Context) error { return files.Remove(claims) }})
	}
	return changes, nil
}
