package setup

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
)

const (
	// patience is how long set-up waits for a route to be mended, or for a press.
	patience = 5 * time.Minute
	// reloadTime is how long a gateway may take over a new config before its faults are told.
	reloadTime = 15 * time.Second
)

// connect ends with a test card that the person has answered.
func (s *Setup) connect(ctx context.Context, needsPairing bool) error {
	client, stop, err := s.opts.Host(ctx, s.opts.Paths)
	if err != nil {
		return err
	}
	defer stop()
	if needsPairing {
		paired, err := s.pair(ctx, client)
		if err != nil {
			return err
		}
		values := map[string]string{"chat": config.ChatText(paired.From), "allowed_users": withUser(s.settings.AllowedUsers, paired.User)}
		if err := s.save(ctx, values); err != nil {
			return err
		}
	}
	if err := s.listenTo(ctx, s.settings.Chat); err != nil {
		return err
	}
	if err := client.Reload(ctx); err != nil {
		return err
	}
	links, err := s.awaitRoute(ctx, s.settings)
	if err != nil {
		return err
	}
	for _, link := range links {
		if link.Health == state.Limited {
			s.warn(link.Cause, link.Fix)
		}
	}
	return s.testCard(ctx, client)
}

// awaitRoute gives the person time to mend what is down, as by restarting the gateway.
func (s *Setup) awaitRoute(ctx context.Context, settings config.Settings) ([]state.Link, error) {
	told := map[string]bool{}
	for began := time.Now(); time.Since(began) < patience; {
		links := checkRoute(ctx, settings)
		broken := failures(links)
		if ctx.Err() != nil {
			return nil, errStopped
		} else if len(broken) == 0 {
			return links, nil
		}
		link := broken[0]
		if settings.TelegramToken == "" && time.Since(began) < reloadTime {
			link = state.Link{Cause: "Waiting for the gateway"}
		}
		if !told[link.Cause] {
			told[link.Cause] = true
			s.item("…", link.Cause, link.Fix)
		}
		wait.For(ctx, 2*time.Second)
	}
	return nil, errors.New("the route to Telegram is still down: mend it as `kirohook doctor` says, then run `kirohook setup chat`")
}

func (s *Setup) pair(ctx context.Context, client *api.Client) (state.Pairing, error) {
	unpaired := s.settings
	unpaired.Chat = state.Address{}
	if _, err := s.awaitRoute(ctx, unpaired); err != nil {
		return state.Pairing{}, err
	}
	if err := client.Reload(ctx); err != nil {
		return state.Pairing{}, err
	}
	number, err := rand.Int(rand.Reader, big.NewInt(1e8))
	if err != nil {
		return state.Pairing{}, err
	}
	code := fmt.Sprintf("%08d", number)
	// The bridge should know the code by the time that anyone can read it.
	shown := make(chan struct{})
	show := time.AfterFunc(300*time.Millisecond, func() {
		defer close(shown)
		s.item("→", "Send this in the chat that should get the cards, within 10 minutes:")
		s.command("/kiro pair " + code)
		if s.settings.TelegramToken != "" {
			s.note("The bot must be in that chat. If a group stays silent, write /kiro@YOUR_BOT.")
		} else {
			s.note("OpenClaw must already listen to that chat. In a group, put @YOUR_BOT first.")
		}
	})
	paired, err := client.Pair(ctx, code)
	if !show.Stop() {
		<-shown
	}
	if ctx.Err() != nil {
		return paired, errStopped
	} else if err != nil {
		return paired, fmt.Errorf("not paired: %w", err)
	}
	s.done(fmt.Sprintf("Paired with %s (%d) in chat %s", paired.Name, paired.User, config.ChatText(paired.From)))
	return paired, nil
}

func (s *Setup) testCard(ctx context.Context, client *api.Client) error {
	reason := "A test from kirohook setup. Press a button: nothing will run."
	if s.settings.Lang == "zh" {
		reason = "这是 kirohook setup 发出的测试。请按任一按钮，不会执行任何命令。"
	}
	s.item("→", "A test card is on its way. Press RUN on it.")
	notice := state.Notice{Format: state.ConfirmRequest, Action: "RUN", Command: "echo hello", Reason: reason, RiskLevel: "low"}
	result, err := client.Tell(ctx, notice, int(patience.Seconds()))
	switch {
	case ctx.Err() != nil:
		return errStopped
	case err != nil:
		return fmt.Errorf("the test card was not sent: %w", err)
	case result.Status == "failed":
		return fmt.Errorf("the test card was not delivered: %s", result.Reason)
	case result.Request == nil || result.Request.Answer == nil:
		return errors.New("the test card got no answer: `kirohook doctor` checks each link, and `kirohook setup chat` sends another")
	case result.Request.Answer.Place != state.InChat:
		s.warn("The test card was answered at the keyboard, so the chat's buttons are untested", "`kirohook setup chat` sends another.")
	default:
		s.done(result.Request.Answer.By + " answered the test card. The chat works both ways")
	}
	return nil
}
