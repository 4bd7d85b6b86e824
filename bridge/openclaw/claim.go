package openclaw

import (
	"cmp"
	"context"
	"encoding/json"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
)

// caller is how a bridge describes itself in each request. An older plugin reads only its chat, topic and language.
type caller struct {
	Chat    int64  `json:"chat"`
	Topic   int64  `json:"topic"`
	Lang    string `json:"lang"`
	Machine string `json:"machine,omitempty"`
	Name    string `json:"name,omitempty"`
	Run     string `json:"run,omitempty"`
	Paired  string `json:"paired,omitempty"`
}

// caller reads the machine's files each time, since set-up may pair while the route runs.
func (r *Route) caller() caller {
	c := caller{Chat: r.bot.Chat(), Topic: r.options.topic(), Lang: r.options.Lang}
	switch machine := r.options.Machine; {
	case machine.State == "":
	case machine.ID() == visitor:
		c = caller{Lang: c.Lang, Machine: visitor, Run: run()}
	default:
		// A check of a machine with no id yet must not pass for an older bridge, which may hold the chat.
		c.Machine, c.Name, c.Run, c.Paired = cmp.Or(machine.ID(), "new"), hostName(), run(), machine.pairingOf(r.options.Chat)
	}
	return c
}

// checker is the caller of a check, which is no bridge and so no rival of this machine's own.
func (r *Route) checker() caller {
	c := r.caller()
	c.Run = ""
	return c
}

func (r *Route) ensureID() error {
	if err := r.options.Machine.ensureID(); err != nil {
		return down(words.MachineNoID.Text(err), words.MachineNoIDFix.Text())
	}
	return nil
}

// rival is the bridge that has the claim which this one asks for.
type rival struct {
	Name string
	// Twin says that it has this machine's id.
	Twin bool
}

func (r *Route) taken(by rival) *state.Fault {
	switch name := markup.Plain(markup.Line(by.Name, 64)); {
	case by.Twin:
		return down(words.ClaimTwin.Text(name), words.ClaimTwinFix.Text(r.options.Machine.idFile()))
	case name == "":
		return down(words.ClaimTakenByOlder.Text(), words.ClaimTakenFix.Text())
	default:
		return down(words.ClaimTaken.Text(name), words.ClaimTakenFix.Text())
	}
}

// rivalIn reads the rival that a refusal names, if any.
func rivalIn(p telegram.Reply) *rival {
	var body struct{ Taken *rival }
	_ = json.Unmarshal(p.Body, &body)
	return body.Taken
}

func (r *Route) setLabel(label string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.label = &label
}

// named puts the machine's name under a message that rings or has buttons, if the gateway serves several machines.
func (r *Route) named(ctx context.Context, message state.Message) state.Message {
	if r.options.Machine.State == "" || message.NewTopic != "" || len(message.Buttons) == 0 && (message.Silent || message.Edit != 0) {
		return message
	}
	r.mu.Lock()
	label := r.label
	r.mu.Unlock()
	if label == nil {
		// No poll has ended yet. If this fails, so will the message, with the cause.
		ctx, cancel := context.WithTimeout(ctx, telegram.Grace)
		defer cancel()
		var s standing
		if r.ask(ctx, "status", r.checker(), &s) == nil {
			r.setLabel(s.Label)
		}
		label = &s.Label
	}
	if *label != "" {
		message.HTML += "\n" + words.OnMachine.HTML(r.options.Lang, *label)
	}
	return message
}

// Release gives this machine's chat back to OpenClaw.
func (r *Route) Release(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, telegram.Grace)
	defer cancel()
	return r.ask(ctx, "release", r.checker(), &struct{}{})
}
