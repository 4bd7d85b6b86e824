package setup

import (
	"context"
	"errors"

	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/terminal"
)

// Guided sets up OpenCode and a chat. With Yes it sets up the route that the
// settings name, and waits for nobody.
func (s *Setup) Guided(ctx context.Context) error {
	// A fault in OpenCode's config is reported at the end, so that the chat is still set up.
	unfinished := plan.Optional(s.OpenCode(ctx))
	if errors.Is(unfinished, terminal.ErrStopped) || errors.Is(unfinished, terminal.ErrUnanswered) || s.load() != nil {
		return unfinished
	}
	var err error
	switch {
	case !s.run.Term.Unattended:
		err = s.Chat(ctx)
	case s.settings.Current.TelegramToken == "" && (s.settings.Current.HookToken != "" || s.run.DryRun && s.gateway.IsHere(ctx)):
		err = s.OpenClaw(ctx)
	}
	if err = errors.Join(unfinished, plan.Optional(err)); err != nil {
		return err
	}
	s.run.Term.Heading("Next")
	if !s.settings.Paired() {
		s.run.Term.Print("  kirohook setup chat      %s\n", s.run.Term.Faint("get cards in Telegram"))
	}
	s.run.Term.Print("  kirohook up              %s\n", s.run.Term.Faint("OpenCode and the dashboard, side by side"))
	s.run.Term.Print("  kirohook setup service   %s\n", s.run.Term.Faint("keep the bridge running day and night"))
	s.run.Term.Print("  kirohook doctor          %s\n", s.run.Term.Faint("check every link"))
	return nil
}
