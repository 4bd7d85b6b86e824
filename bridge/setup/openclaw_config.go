package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"kirohook/bridge/openclaw"
	"kirohook/bridge/state"
)

func (s *Setup) planPatch(g *gateway, newToken string, chat state.Address) ([]change, error) {
	wanted := openclaw.ConfigPatch(g.config, openclaw.Options{Token: newToken, Chat: chat, Topics: s.settings.Topics, Lang: s.settings.Lang})
	wanted, _ = merge(wanted, object{"hooks": object{"enabled": true}}).(object)
	base := g.config
	if chat.Chat != 0 {
		// In a chat that we leave, OpenClaw's model would answer every message.
		left := slices.DeleteFunc(slices.Clone(s.record.OpenClaw), func(m member) bool {
			return m.File != g.file || m.Path[len(m.Path)-1] != "requireMention" || lookUp(wanted, m.Path...) != nil
		})
		base, _ = merge(base, undo(base, left)).(object)
	}
	members, patch := differences(g.file, base, wanted), between(g.config, merge(base, wanted))
	if len(patch) == 0 {
		return nil, nil
	}
	if err := g.patchable(); err != nil {
		return nil, err
	}
	var details []string
	for _, m := range differences(g.file, g.config, patch) {
		if path := strings.Join(m.Path, "."); string(m.Value) != "{}" || m.Path[len(m.Path)-1] == "*" {
			details = append(details, path+" = "+shown(path, strings.TrimPrefix(string(m.Value), "null")))
		}
	}
	if g.commented {
		details = append(details, "OpenClaw's writer drops the file's comments. A backup keeps them.")
	}
	return []change{{"Have `openclaw config patch` change " + s.short(g.file), details, func(ctx context.Context) error {
		for _, m := range members {
			s.record.OpenClaw = remember(s.record.OpenClaw, m)
		}
		if err := errors.Join(s.backUp(g.file), s.writeRecord()); err != nil {
			return err
		}
		s.note("OpenClaw takes about ten seconds…")
		err := g.patch(ctx, patch)
		if g.needsRestart {
			s.warn("A running gateway needs a restart to take this", restartGateway)
		}
		return err
	}}}, nil
}

// listenTo has this user's gateway pass on all that is said in a chat.
func (s *Setup) listenTo(ctx context.Context, chat state.Address) error {
	g := s.locateGateway()
	if s.settings.TelegramToken != "" || !ownHost(s.settings.OpenClawURL) || !exists(g.parcels()[0].folder) {
		return nil
	}
	if err := g.read(); err != nil {
		return err
	}
	changes, err := s.planPatch(&g, "", chat)
	if err != nil {
		return err
	}
	return s.carry(ctx, "", changes)
}

func (s *Setup) planGatewayRemoval() (changes []change, err error) {
	g := s.locateGateway()
	members := s.record.OpenClaw
	for _, m := range members {
		if m.File != g.file && exists(m.File) {
			return nil, fmt.Errorf("set-up changed %s: run this again with the OPENCLAW_ variables that name it", m.File)
		}
	}
	if len(members) > 0 {
		if err := g.read(); err != nil {
			return nil, err
		}
	}
	if len(undo(g.config, members)) > 0 {
		if err := g.patchable(); err != nil {
			return nil, err
		}
		changes = append(changes, change{what: "Have `openclaw config patch` take set-up's entries out of " + s.short(g.file), apply: func(ctx context.Context) error {
			return g.patch(ctx, undo(g.config, members))
		}})
	}
	for _, p := range g.parcels() {
		if exists(p.folder) {
			changes = append(changes, change{what: "Remove " + s.short(p.folder), apply: func(context.Context) error { return os.RemoveAll(p.folder) }})
		}
	}
	return changes, nil
}
