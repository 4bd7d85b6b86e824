// Package pairing finds the chat and the person that KiroHook should talk to, and
// proves with a test card that the chat works both ways.
package pairing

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
	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/settings"
	"kirohook/bridge/setup/internal/terminal"
	"kirohook/bridge/state"
)

const (
	// waitLimit is how long set-up waits for a route to be fixed, or for a button to be pressed.
	waitLimit = 5 * time.Minute
	// reloadTime is how long a gateway may take to load a new config before its faults are shown.
	reloadTime = 15 * time.Second
)

// A Pairer pairs a chat through a running bridge.
type Pairer struct {
	*plan.Run
	Settings *settings.Editor
}

// AwaitRoute waits until no link of the route is down, which gives the person time
// to fix one, for example by restarting the gateway.
func (p *Pairer) AwaitRoute(ctx context.Context, settings config.Settings) ([]state.Link, error) {
	told := map[string]bool{}
	for began := time.Now(); time.Since(began) < waitLimit; {
		links := health.Route(ctx, settings)
		broken := health.Failures(links)
		if ctx.Err() != nil {
			return nil, terminal.ErrStopped
		} else if len(broken) == 0 {
			return links, nil
		}
		link := broken[0]
		if settings.TelegramToken == "" && time.Since(began) < reloadTime {
			link = state.Link{Cause: "Waiting for the gateway"}
		}
		if !told[link.Cause] {
			told[link.Cause] = true
			p.Term.Item("…", link.Cause, link.Fix)
		}
		wait.For(ctx, 2*time.Second)
	}
	return nil, errors.New("the route to Telegram is still down: mend it as `kirohook doctor` says, then run `kirohook setup chat`")
}

// Pair shows a code, and returns who sent it in which chat.
func (p *Pairer) Pair(ctx context.Context, client *api.Client) (state.Pairing, error) {
	unpaired := p.Settings.Current
	unpaired.Chat = state.Address{}
	if _, err := p.AwaitRoute(ctx, unpaired); err != nil {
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
	// The code is shown after a short delay, so that the bridge knows it before anyone can send it.
	shown := make(chan struct{})
	show := time.AfterFunc(300*time.Millisecond, func() {
		defer close(shown)
		p.Term.Item("→", "Send this in the chat that should get the cards, within 10 minutes:")
		p.Term.Command("/kiro pair " + code)
		if p.Settings.Current.TelegramToken != "" {
			p.Term.Note("The bot must be in that chat. If a group stays silent, write /kiro@YOUR_BOT.")
		} else {
			p.Term.Note("OpenClaw must already listen to that chat. In a group, put @YOUR_BOT first.")
		}
	})
	paired, err := client.Pair(ctx, code)
	if !show.Stop() {
		<-shown
	}
	if ctx.Err() != nil {
		return paired, terminal.ErrStopped
	} else if err != nil {
		return paired, fmt.Errorf("not paired: %w", err)
	}
	p.Done(fmt.Sprintf("Paired with %s (%d) in chat %s", paired.Name, paired.User, config.ChatText(paired.From)))
	return paired, nil
}

// SendTestCard sends a card that runs nothing, and waits for its answer.
func (p *Pairer) SendTestCard(ctx context.Context, client *api.Client) error {
	reason := words.SetupTestCard.Text().In(p.Settings.Current.Lang)
	p.Term.Item("→", "A test card is on its way. Press RUN on it.")
	notice := state.Notice{Format: state.ConfirmRequest, Action: "RUN", Command: "echo hello", Reason: reason, RiskLevel: "low"}
	result, err := client.Tell(ctx, notice, int(waitLimit.Seconds()))
	switch {
	case ctx.Err() != nil:
		return terminal.ErrStopped
	case err != nil:
		return fmt.Errorf("the test card was not sent: %w", err)
	case result.Status == "failed":
		return fmt.Errorf("the test card was not delivered: %s", result.Reason)
	case result.Request == nil || result.Request.Answer == nil:
		return errors.New("the test card got no answer: `kirohook doctor` checks each link, and `kirohook setup chat` sends another")
	case result.Request.Answer.Place != state.InChat:
		p.Term.Warn("The test card was answered at the keyboard, so the chat's buttons are untested", "`kirohook setup chat` sends another.")
	default:
		p.Done(result.Request.Answer.By + " answered the test card. The chat works both ways")
	}
	return nil
}
