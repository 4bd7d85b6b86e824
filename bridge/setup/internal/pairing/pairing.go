// Package pairing finds the chat and the person that KiroHook should talk to, and
// proves with a test card that the chat works both ways.
package pairing

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"time"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/internal/wait"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/route"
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
		link := locale.Link(broken[0])
		if settings.TelegramToken == "" && time.Since(began) < reloadTime {
			link = state.Link{Cause: locale.Say("Waiting for the gateway")}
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
	links, err := p.AwaitRoute(ctx, unpaired)
	if err != nil {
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
		p.showCode(code, health.BotName(links))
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
	p.Done(locale.Say("Paired with %s (%d) in chat %s", paired.Name, paired.User, config.ChatText(paired.From)))
	return paired, nil
}

// showCode prints what to send. In a group, a command that does not name the bot is
// held back by Telegram's privacy mode and by OpenClaw's mention rule.
func (p *Pairer) showCode(code, bot string) {
	private := locale.Say("In a private chat with @%s, send:", bot)
	if bot == "" {
		private, bot = locale.Say("In a private chat with the bot, send:"), "YOUR_BOT"
	}
	p.Term.Item("→", locale.Say("Pair the chat that should get the cards, within 10 minutes. %s", private))
	p.Term.Command("/kiro pair " + code)
	p.Term.Item(" ", locale.Say("In a group or one of its topics, under your own name and not as an anonymous admin:"))
	p.Term.Command("/kiro@" + bot + " pair " + code)
	if p.Settings.Current.TelegramToken == "" {
		p.Term.Note(locale.Say("OpenClaw must already listen to that chat. The bot answers only the right code."))
		return
	}
	p.Term.Item(" ", locale.Say("Or open a link, which sends the code for you:"))
	p.Term.Print("\n")
	for _, link := range [][2]string{{"start", locale.Say("a private chat")}, {"startgroup", locale.Say("a group, which the bot then joins")}} {
		p.Term.Print("      %s  %s\n", p.Term.Bold("https://t.me/"+bot+"?"+link[0]+"="+code), p.Term.Faint(link[1]))
	}
	p.Term.Print("\n")
}

// Confirm tells a chat that its code was right. It goes around the outbox, because on
// the gateway's side no bridge ever has that chat.
func (p *Pairer) Confirm(ctx context.Context, paired state.Pairing, phrase words.Phrase) {
	settings := p.Settings.Current
	settings.Chat = paired.From
	said := state.Message{HTML: phrase.HTML(settings.Lang, paired.Name), To: paired.From, Key: "paired-" + rand.Text()}
	if _, err := route.For(settings, slog.New(slog.DiscardHandler)).Send(ctx, said); err != nil && ctx.Err() == nil {
		p.Term.Warn(locale.Say("The chat could not be told that it is paired"), locale.Explain(err))
	}
}

// SendTestCard sends a card that runs nothing, and waits for its answer.
func (p *Pairer) SendTestCard(ctx context.Context, client *api.Client) error {
	// A running bridge of an older version knows no test card, and shows this reason on a plain one.
	reason := words.SetupTestCard.Text().In(p.Settings.Current.Lang)
	p.Term.Item("→", locale.Say("A test card is on its way. Press RUN on it."))
	notice := state.Notice{Format: state.ConfirmRequest, Action: state.TestAction, Command: state.TestCommand, Reason: reason, RiskLevel: "low"}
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
		p.Term.Warn(locale.Say("The test card was answered at the keyboard, so the chat's buttons are untested"), locale.Say("`kirohook setup chat` sends another."))
	default:
		p.Done(locale.Say("%s answered the test card. The chat works both ways", result.Request.Answer.By))
	}
	return nil
}
