package bridge

import (
	"context"
	"fmt"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// pausedBy says on a card why a request asks that a level or a rule covers.
var pausedBy = map[state.PauseCause]words.Phrase{
	state.InLoop: words.PausedByLoop, state.OverTurnBudget: words.PausedByTurnBudget, state.OverDayBudget: words.PausedByDayBudget,
}

// keepWatch keeps the watchdog's deadlines.
func (b *Bridge) keepWatch(ctx context.Context) {
	var within time.Duration
	var work <-chan struct{}
	for ctx.Err() == nil && b.updateWithRetry(ctx, func(tx *change.Tx) { within, work = watchdog.Advance(tx), tx.Work() }) {
		var due <-chan time.Time
		if within > 0 {
			due = time.After(within)
		}
		select {
		case <-ctx.Done():
		case <-work:
		case <-due:
		}
	}
}

// watchOver hands a fact to the watchdog, and one of the watchdog's to the rules that depend on it.
func watchOver(tx *change.Tx, fact any) {
	switch fact := fact.(type) {
	case sessions.Began:
		watchdog.Began(tx, fact.Session)
	case sessions.TurnOver:
		watchdog.TurnCost(tx, fact.Session, fact.Cost)
	case sessions.Stopped:
		if fact.Session.Parent != "" {
			watchdog.SubagentStopped(tx, fact.Session)
		}
	case rules.Ended:
		watchdog.Ended(tx, fact.Session.ID)
	case sessions.Deleted:
		watchdog.Prune(tx)
	case requests.Asked:
		watchdog.Asked(tx, fact.Request)
	case requests.Settled:
		watchdog.Stirred(tx, fact.Request.Root)
	case watchdog.PauseBegan, watchdog.PauseOver:
		rules.Reconsider(tx)
		routeAll(tx)
	}
}

func shownPauses(tx *change.Tx) []state.Pause {
	shown := append([]state.Pause{}, watchdog.List(tx)...)
	for i := range shown {
		shown[i].Why = message.PauseWhy(shown[i])
	}
	return shown
}

// Resume ends a pause, and returns it.
func (b *Bridge) Resume(id string) (state.Pause, error) {
	return update(b, func(tx *change.Tx) (state.Pause, error) {
		p, found := watchdog.Find(tx, strings.ToLower(id))
		if !found {
			return p, fmt.Errorf("no pause has the id %q: `kirohook status` lists those in force", id)
		}
		watchdog.Resume(tx, p)
		p.Why = message.PauseWhy(p)
		return p, nil
	})
}
