package setup

import (
	"context"
	"errors"
)

// Guided sets up OpenCode and a chat. With Yes it sets up the route that the
// settings name, and waits for nobody.
func (s *Setup) Guided(ctx context.Context) error {
	// A fault in OpenCode's config is told at the end, and the chat is set up meanwhile.
	unfinished := optional(s.OpenCode(ctx))
	if errors.Is(unfinished, errStopped) || errors.Is(unfinished, errUnanswered) || s.begin() != nil {
		return unfinished
	}
	var err error
	switch {
	case !s.unasked:
		err = s.Chat(ctx)
	case s.settings.TelegramToken == "" && (s.settings.HookToken != "" || s.opts.DryRun && s.gatewayIsHere(ctx)):
		err = s.OpenClaw(ctx)
	}
	if err = errors.Join(unfinished, optional(err)); err != nil {
		return err
	}
	s.heading("Next")
	if !s.paired() {
		s.print("  kirohook setup chat      %s\n", s.faint("get cards in Telegram"))
	}
	s.print("  kirohook up              %s\n", s.faint("OpenCode and the dashboard, side by side"))
	s.print("  kirohook setup service   %s\n", s.faint("keep the bridge running day and night"))
	s.print("  kirohook doctor          %s\n", s.faint("check every link"))
	return nil
}
