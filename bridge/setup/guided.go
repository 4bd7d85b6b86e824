package setup

import (
	"context"
	"errors"

	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/terminal"
	"kirohook/bridge/state"
)

// Guided sets up OpenCode and a chat, and offers the level work and, on a Mac, the
// service. With Yes it sets up the route that the settings name, turns no level
// on, and waits for nobody.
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
	if err := s.quietAtDesk(ctx); err != nil {
		return err
	}
	if err := s.offerWork(ctx); err != nil {
		return err
	}
	if err := s.offerService(ctx); err != nil {
		return err
	}
	s.run.Term.Heading(locale.Say("Next"))
	if !s.settings.Paired() {
		s.run.Term.Print("  kirohook setup chat      %s\n", s.run.Term.Faint(locale.Say("get cards in Telegram")))
	}
	s.run.Term.Print("  kirohook up              %s\n", s.run.Term.Faint(locale.Say("OpenCode and the dashboard, side by side")))
	if s.settings.Current.Auto == state.LevelOff {
		s.run.Term.Print("  kirohook auto work       %s\n", s.run.Term.Faint(locale.Say("let routine steps go ahead without asking")))
	}
	if !s.service.Installed() {
		s.run.Term.Print("  kirohook setup service   %s\n", s.run.Term.Faint(locale.Say("keep the bridge running day and night")))
	}
	s.run.Term.Print("  kirohook doctor          %s\n", s.run.Term.Faint(locale.Say("check every link")))
	return nil
}

// quietAtDesk turns desk_delay on, unless the person has chosen a value, 0 included.
func (s *Setup) quietAtDesk(ctx context.Context) error {
	if !s.settings.Paired() || s.settings.IsSet("desk_delay") {
		return nil
	}
	if err := s.settings.Save(ctx, map[string]string{"desk_delay": "30s"}); err != nil {
		return err
	}
	s.run.Done(locale.Say("While you type in tmux, a card waits 30 s, so what you answer at the desk does not ring the phone"))
	return nil
}

// offerService is for a Mac with a chat, which the phone cannot reach once it has
// gone to sleep. The rest of set-up stands even if the service cannot be started.
func (s *Setup) offerService(ctx context.Context) error {
	if s.run.OS != "darwin" || s.run.Term.Unattended || !s.settings.Paired() || s.service.Installed() {
		return nil
	}
	switch err := plan.Optional(s.Service(ctx, "")); {
	case errors.Is(err, terminal.ErrStopped):
		return err
	case err != nil && !errors.Is(err, terminal.ErrUnanswered):
		s.run.Term.Warn(locale.Say("The service is not on"), locale.Explain(err))
	}
	return nil
}

// offerWork turns the level on after a typed yes, and in no other way.
func (s *Setup) offerWork(ctx context.Context) error {
	term := s.run.Term
	if level, set := s.settings.Variables["auto"]; set {
		term.Note(locale.Say("KIRO_AUTO is set here, and is not saved. To keep it, run: kirohook auto %s", level))
		return nil
	} else if term.Unattended || s.settings.Current.Auto != state.LevelOff {
		return nil
	}
	term.Heading(locale.Say("Routine steps"))
	term.Print("%s", locale.Say(`  An agent that asks about everything stops at its first "git status". At the
  level "work", these go ahead without you: reading, edits inside the project,
  its own builds, tests and linters, and git that stays local.

  You are still asked about a push, an install, the network, credentials,
  a program that KiroHook does not know, and anything of high risk.

  KiroHook is no sandbox. It guards against an agent's mistakes, not against
  a hostile agent: one that may edit a test and run it can run anything.

`))
	yes, err := term.Offer(ctx, locale.Say("Let routine steps go ahead without asking?"))
	if !yes {
		if errors.Is(err, terminal.ErrUnanswered) {
			return nil // A script's answers may end before this question, and that is a no.
		}
		return err
	}
	if err := s.settings.Save(ctx, map[string]string{"auto": string(state.LevelWork)}); err != nil {
		return err
	}
	s.run.Done(locale.Say("The level is work. `kirohook auto off` switches it off."))
	return nil
}
