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
	// wanted is the client's choice until a prompt has carried it. Later prompts
	// carry none, so that a change made by hand in OpenCode stays.
	wanted string
}

func (o option) value() string { return cmp.Or(o.wanted, o.current, unchosen) }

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

func (o *option) choose(kind, id string) error {
	switch {
	case o.offers(id):
		o.wanted = id
	case id == unchosen || id == o.current:
		o.wanted = ""
	default:
		var ids []string
		for _, choice := range o.choices {
			ids = append(ids, choice.ID)
		}
		return fmt.Errorf("OpenCode has no %s %q: choose one of %s", kind, id, strings.Join(ids, ", "))
	}
	return nil
}

// carried notes that a prompt went out with this choice.
func (o *option) carried(id string) {
	if o.current = cmp.Or(id, o.current); o.wanted == id {
		o.wanted = ""
	}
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

func (a *agent) SetSessionMode(_ context.Context, in sdk.SetSessionModeRequest) (sdk.SetSessionModeResponse, error) {
	_, err := a.change(in.SessionId, func(s *session) error { return s.mode.choose("mode", string(in.ModeId)) })
	return sdk.SetSessionModeResponse{}, err
}

func (a *agent) SetSessionConfigOption(_ context.Context, in sdk.SetSessionConfigOptionRequest) (sdk.SetSessionConfigOptionResponse, error) {
	unknown := errors.New(`the only options are "model" and "mode"`)
	if in.ValueId == nil {
		return sdk.SetSessionConfigOptionResponse{}, invalid(unknown)
	}
	s, err := a.change(in.ValueId.SessionId, func(s *session) error {
		switch in.ValueId.ConfigId {
		case "model":
			return s.model.choose("model", string(in.ValueId.Value))
		case "mode":
			return s.mode.choose("mode", string(in.ValueId.Value))
		}
		return unknown
	})
	return sdk.SetSessionConfigOptionResponse{ConfigOptions: s.options()}, err
}
