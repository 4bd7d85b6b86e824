package ui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

// Client is all that the dashboard knows of the bridge. *api.Client is one.
type Client interface {
	Watch(ctx context.Context, each func(state.Status)) error
	Answer(ctx context.Context, id string, answer state.Answer) (state.Verdict, error)
	History(ctx context.Context, filter string, limit int) ([]state.Request, error)
	Send(ctx context.Context, task state.Task) (state.Sent, error)
	Stop(ctx context.Context, session string) error
	Transcript(ctx context.Context, session string, limit int) ([]state.Line, error)
	Delivery(ctx context.Context, id int64) (state.Delivery, error)
	Retry(ctx context.Context, id int64) error
	Drop(ctx context.Context, id int64) error
}

// ruleKeeper is a Client that also reaches the level and the rules.
type ruleKeeper interface {
	Auto(ctx context.Context, change state.AutoChange) (state.Auto, error)
	Rules(ctx context.Context) ([]state.Rule, error)
	RemoveRule(ctx context.Context, id string) (state.Rule, error)
}

// workReader is a Client that also reads what the sessions do.
type workReader interface {
	Feeds(ctx context.Context, sessions []string, limit int) (state.Feeds, error)
	Page(ctx context.Context, session, before string, messages int) (state.Page, error)
	ChangedFiles(ctx context.Context, session string) ([]state.FileDiff, error)
	Patch(ctx context.Context, session string, file state.FileDiff) (state.FileDiff, error)
}

// keeper is the way to the level and the rules. If there is none, it says why.
func (m *model) keeper() ruleKeeper {
	keeper, ok := m.client.(ruleKeeper)
	switch {
	case !m.heard:
		m.tell(theme.Faint, tr("Waiting for the bridge…"))
	case !ok || !m.hasRules():
		m.tell(theme.Warning, tr("The running bridge is older, and has no rules: restart it."))
	default:
		return keeper
	}
	return nil
}

// hasRules reports whether the bridge knows standing rules. An older one sends no level.
func (m *model) hasRules() bool { return m.status.Auto.Level != "" }

// An effect is a call's result, applied in the program's own goroutine.
type effect func(*model)

// call runs a call to the bridge off the program's goroutine, and tells its result.
func call(do func() (string, error)) tea.Cmd {
	return func() tea.Msg {
		text, err := do()
		return effect(func(m *model) {
			if err != nil {
				m.tell(theme.Danger, locale.Explain(err))
			} else {
				m.tell(theme.Good, text)
			}
		})
	}
}
