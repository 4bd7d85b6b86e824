package acp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"kirohook/bridge/state"
)

// unchosen stands for what OpenCode will pick: it names a session's model and
// mode only after the first prompt, and ACP wants a current value.
const unchosen = "default"

// option is a session's model or its mode.
type option struct {
	choices []state.Choice
	current string
}

func (o option) value() string { return cmp.Or(o.current, unchosen) }

func (o option) offers(id string) bool {
	return slices.ContainsFunc(o.choices, func(c state.Choice) bool { return c.ID == id })
}

// listed includes the current value, whatever it is.
func (o option) listed() []state.Choice {
	if o.offers(o.value()) {
		return o.choices
	}
	return append([]state.Choice{{ID: o.value(), Name: o.value()}}, o.choices...)
}

// check gives the id to pass on, which is empty for the value that stands.
func (o option) check(kind, id string) (string, error) {
	if o.offers(id) {
		return id, nil
	} else if id == unchosen || id == o.current {
		return "", nil
	}
	var ids []string
	for _, choice := range o.choices {
		ids = append(ids, choice.ID)
	}
	return "", fmt.Errorf("OpenCode has no %s %q: choose one of %s", kind, id, strings.Join(ids, ", "))
}

func (o option) describe(name string, category sdk.SessionConfigOptionCategory) sdk.SessionConfigOption {
	var values sdk.SessionConfigSelectOptionsUngrouped
	for _, choice := range o.listed() {
		values = append(values, sdk.SessionConfigSelectOption{Value: sdk.SessionConfigValueId(choice.ID), Name: cmp.Or(choice.Name, choice.ID)})
	}
	return sdk.SessionConfigOption{Select: &sdk.SessionConfigOptionSelect{
		Type: "select", Id: sdk.SessionConfigId(category), Name: name, Category: &category,
		CurrentValue: sdk.SessionConfigValueId(o.value()), Options: sdk.SessionConfigSelectOptions{Ungrouped: &values},
	}}
}

func (s session) options() []sdk.SessionConfigOption {
	return []sdk.SessionConfigOption{
		s.model.describe("Model", sdk.SessionConfigOptionCategoryModel),
		s.mode.describe("Mode", sdk.SessionConfigOptionCategoryMode),
	}
}

// modes is the mode again, in the form that older clients read.
func (s session) modes() *sdk.SessionModeState {
	modes := &sdk.SessionModeState{CurrentModeId: sdk.SessionModeId(s.mode.value())}
	for _, choice := range s.mode.listed() {
		modes.AvailableModes = append(modes.AvailableModes, sdk.SessionMode{Id: sdk.SessionModeId(choice.ID), Name: cmp.Or(choice.Name, choice.ID)})
	}
	return modes
}

func (a *agent) SetSessionMode(ctx context.Context, in sdk.SetSessionModeRequest) (sdk.SetSessionModeResponse, error) {
	_, err := a.choose(ctx, in.SessionId, "mode", string(in.ModeId))
	return sdk.SetSessionModeResponse{}, err
}

func (a *agent) SetSessionConfigOption(ctx context.Context, in sdk.SetSessionConfigOptionRequest) (sdk.SetSessionConfigOptionResponse, error) {
	if in.ValueId == nil || in.ValueId.ConfigId != "model" && in.ValueId.ConfigId != "mode" {
		return sdk.SetSessionConfigOptionResponse{}, invalid(errors.New(`the only options are "model" and "mode"`))
	}
	s, err := a.choose(ctx, in.ValueId.SessionId, string(in.ValueId.ConfigId), string(in.ValueId.Value))
	return sdk.SetSessionConfigOptionResponse{ConfigOptions: s.options()}, err
}

// choose leaves the choice with the bridge, because a client such as acpx
// starts this program once to choose and again to prompt.
func (a *agent) choose(ctx context.Context, id sdk.SessionId, kind, value string) (session, error) {
	var model, mode string
	s, err := a.change(id, func(s *session) (err error) {
		if kind == "model" {
			model, err = s.model.check(kind, value)
		} else {
			mode, err = s.mode.check(kind, value)
		}
		return err
	})
	if err != nil {
		return s, err
	}
	now, err := a.bridge.Choose(ctx, string(id), model, mode)
	if err != nil {
		return s, failure(err)
	}
	return a.change(id, func(s *session) error {
		s.model.current, s.mode.current = now.Model, now.Mode
		return nil
	})
}
