package bridge

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/requests"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/saved"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/state"
)

// Auto switches the level, unless none is named, and returns the levels that are then in force.
func (b *Bridge) Auto(wanted state.AutoChange) (state.Auto, error) {
	to := state.Switch{Level: wanted.Level}
	switch {
	case wanted.Level == "":
	case !wanted.Level.Known():
		return state.Auto{}, fmt.Errorf("%q is not a level: use off, read or work", wanted.Level)
	case wanted.For < 0:
		return state.Auto{}, errors.New("a level cannot last for less than no time")
	case wanted.Directory != "":
		if to.Project = policy.Project(wanted.Directory); to.Project == "" {
			return state.Auto{}, fmt.Errorf("%s is not a project: name a folder other than the home folder and those above it", wanted.Directory)
		}
	}
	return update(b, func(tx *change.Tx) (state.Auto, error) {
		if wanted.For > 0 {
			to.Until = tx.Now.Add(wanted.For)
		}
		if to.Level != "" && tx.Unconfigured {
			return state.Auto{}, errors.New("the settings cannot be read, so nothing goes ahead by rule: mend them first, with `kirohook doctor`")
		} else if to.Level != "" {
			rules.Switch(tx, to, 0)
		}
		return rules.Auto(tx), nil
	})
}

// Rules lists the rules in force: those of the settings, those made from cards, and the grants that OpenCode 2 has saved.
func (b *Bridge) Rules(ctx context.Context) ([]state.Rule, error) {
	listed, err := update(b, func(tx *change.Tx) ([]state.Rule, error) { return append([]state.Rule{}, rules.List(tx)...), nil })
	if keeper := b.grantKeeper(); err == nil && keeper != nil {
		grants, err := keeper.Grants(ctx)
		if err != nil {
			b.options.Log.Warn("OpenCode did not list its saved grants", "error", err)
		}
		listed = append(listed, grants...)
	}
	return listed, err
}

// RemoveRule takes back a rule that was made from a card, or a grant of OpenCode 2's.
func (b *Bridge) RemoveRule(ctx context.Context, id string) (state.Rule, error) {
	rule, err := update(b, func(tx *change.Tx) (state.Rule, error) { return rules.Remove(tx, id) })
	if keeper := b.grantKeeper(); errors.Is(err, rules.ErrNoSuchRule) && keeper != nil {
		return revoke(ctx, keeper, id)
	}
	return rule, err
}

func revoke(ctx context.Context, keeper grantKeeper, id string) (state.Rule, error) {
	grants, err := keeper.Grants(ctx)
	if err != nil {
		return state.Rule{}, err
	}
	i := slices.IndexFunc(grants, func(grant state.Rule) bool { return strings.EqualFold(grant.ID, id) })
	if i < 0 {
		return state.Rule{}, rules.ErrNoSuchRule
	}
	return grants[i], keeper.Revoke(ctx, grants[i])
}

// runRules carries out the part of "/kiro rules" that needs an OpenCode.
func runRules(ctx context.Context, conn *connection, result *controls.Result) {
	switch keeper, keeps := conn.Agent.(grantKeeper); {
	case keeps && result.Control.Text == "":
		result.Grants, result.Err = keeper.Grants(ctx)
	case keeps:
		result.Revoked, result.Err = revoke(ctx, keeper, result.Control.Text)
	case result.Control.Text != "":
		result.Err = rules.ErrNoSuchRule
	}
}

// grantKeeper is the connected OpenCode that saves grants, or nil. A user has one such daemon at a time.
func (b *Bridge) grantKeeper() (keeper grantKeeper) {
	b.inMemory(func(tx *change.Tx) {
		if id, found := agents.GrantKeeper(tx); found {
			keeper, _ = connections.Get(tx, id).Agent.(grantKeeper)
		}
	})
	return keeper
}

// Check says what would be done with a command or an edit now. It runs nothing and stores nothing.
func (b *Bridge) Check(check state.Check) (state.Ruling, error) {
	if check.Level != "" && !check.Level.Known() {
		return state.Ruling{}, fmt.Errorf("%q is not a level: use off, read or work", check.Level)
	}
	var settings config.Settings
	c, err := update(b, func(tx *change.Tx) (rules.Case, error) {
		if settings = tx.Settings; tx.Unconfigured {
			check.Level = state.LevelOff // The settings that could not be read may hold a deny.
		}
		c := rules.NewCase(tx, requests.Imagine(tx, asRequest(check), check.Directory), check.Directory)
		c.Paused = watchdog.Holding(tx, "")
		return c, nil
	})
	if err != nil {
		return state.Ruling{}, err
	}
	return ruling(settings, c, check), nil
}

// Check is Bridge.Check for when nothing is stored, so that the settings alone decide.
func Check(settings config.Settings, check state.Check) state.Ruling {
	tx := change.Alone(settings)
	return ruling(settings, rules.NewCase(tx, requests.Imagine(tx, asRequest(check), check.Directory), check.Directory), check)
}

func asRequest(check state.Check) state.Request {
	if !check.Edit {
		return state.Request{Kind: state.KindBash, Command: check.Subject, Directory: check.Directory}
	}
	path := check.Subject
	if !filepath.IsAbs(path) && !strings.HasPrefix(path, "~") {
		path = check.Directory + "/" + path // Join would drop a "link/..".
	}
	return state.Request{Kind: state.KindEdit, Command: "edit " + check.Subject, Targets: []string{path}, Directory: check.Directory}
}

func ruling(settings config.Settings, c rules.Case, check state.Check) state.Ruling {
	c.Level = check.Level
	d := decide(c, func(files []string) (string, error) { return "", saved.Check(files) })
	r := c.Request
	if found := look(context.Background(), r.Request, c.Looking()); found != nil {
		r = requests.WithStake(change.Alone(settings), r, found.Stake, found.Rating)
	}
	return state.Ruling{Action: d.Action, Why: d.Why, Risk: r.Risk, RiskWhy: r.RiskWhy(), Effects: d.Effects, Stake: r.Stake}
}
