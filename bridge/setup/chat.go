package setup

import (
	"context"
	"errors"
	"slices"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func (s *Setup) hasRoute() bool { return s.settings.TelegramToken != "" || s.settings.HookToken != "" }

func (s *Setup) paired() bool {
	return s.hasRoute() && s.settings.Chat.Chat != 0 && len(s.settings.AllowedUsers) > 0
}

// Chat chooses a route, pairs a chat and its user, and sends a test card.
func (s *Setup) Chat(ctx context.Context) error {
	if err := s.begin(); err != nil {
		return err
	}
	s.heading("Telegram")
	keep := s.paired()
	if keep && !s.unasked {
		var err error
		if keep, err = s.confirm(ctx, "Keep chat "+config.ChatText(s.settings.Chat)+"?"); err != nil {
			return err
		}
	}
	needsPairing := !keep
	switch {
	case s.unasked && !s.hasRoute():
		return errors.New("no route to Telegram is set: set KIRO_TELEGRAM_TOKEN, or run `kirohook setup openclaw --yes` first")
	case s.unasked || keep:
		if err := s.save(ctx, nil); err != nil {
			return err
		}
	default:
		var err error
		if needsPairing, err = s.chooseRoute(ctx); err != nil {
			return err
		}
	}
	if s.opts.DryRun {
		s.note("A real run pairs a chat if none is set, and sends a test card.")
		return nil
	}
	if s.unasked && !needsPairing {
		err := s.listenTo(ctx, s.settings.Chat)
		s.links(checkRoute(ctx, s.settings))
		return err
	}
	return s.connect(ctx, needsPairing)
}

// chooseRoute offers the routes that fit this machine, the likeliest first.
func (s *Setup) chooseRoute(ctx context.Context) (needsPairing bool, err error) {
	const here, bot, away, none = "Through OpenClaw, which is on this account", "Through a bot of your own",
		"Through OpenClaw under another user or on another machine", "Not now: answer at the keyboard only"
	routes := []string{bot, away, none}
	switch {
	case s.gatewayIsHere(ctx) && s.settings.TelegramToken == "":
		routes = slices.Insert(routes, 0, here)
	case s.gatewayIsHere(ctx):
		routes = slices.Insert(routes, 1, here)
	case s.settings.TelegramToken == "" && (s.settings.HookToken != "" || listening(ctx, s.settings.OpenClawURL)):
		routes = []string{away, bot, none}
	}
	chosen, err := s.choose(ctx, "How should cards reach you?", routes)
	if err != nil {
		return false, err
	}
	switch g := s.locateGateway(); routes[chosen] {
	case none:
		return false, errDeclined
	case bot:
		return true, s.askBot(ctx)
	case here:
		needsPairing, err = true, s.installGateway(ctx, &g)
	case away:
		err = s.elsewhere(ctx)
	}
	if err == nil && s.settings.TelegramToken != "" { // It would win over OpenClaw.
		err = s.save(ctx, map[string]string{"telegram_token": ""})
	}
	return needsPairing, err
}

// askBot takes a token only once Telegram has.
func (s *Setup) askBot(ctx context.Context) error {
	hint := "(not shown)"
	if s.settings.TelegramToken != "" {
		hint = "(Enter keeps the one that is set)"
	}
	s.note("In Telegram, send /newbot to @BotFather. Use a bot that no other program reads.")
	for {
		token, err := s.askValue(ctx, "telegram_token", "Paste the bot's token:", hint, true)
		if err != nil {
			return err
		}
		if token != "" {
			s.settings.TelegramToken = preview("telegram_token", token).TelegramToken
		} else if s.settings.TelegramToken == "" {
			continue
		}
		unpaired := s.settings
		unpaired.Chat = state.Address{}
		broken := failures(checkRoute(ctx, unpaired))
		if len(broken) == 0 {
			return s.save(ctx, map[string]string{"telegram_token": s.settings.TelegramToken})
		}
		s.links(broken)
		hint = "(Enter tries the same again)"
	}
}
