package opencode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"kirohook/bridge/state"
)

// v2 is the daemon of OpenCode 2, which serves every folder and every screen.
type v2 struct {
	*connection
	api
}

// data wraps out as most of the daemon's answers are wrapped.
func data(out any) any { return &struct{ Data any }{out} }

// in is the query for a folder. With none the daemon takes its own.
func in(directory string) string {
	if directory == "" {
		return ""
	}
	return "?" + url.Values{"location[directory]": {directory}}.Encode()
}

func (v *v2) Stream(on bool) { v.streaming.Store(on) }

// oh-my-opencode does not load on version 2, and no other plugin is known to prompt a session.
func (v *v2) byPlugin(context.Context, string, string) (bool, error) { return false, nil }
func (v *v2) outlook(context.Context, string) outlook                { return outlook{} }

func (v *v2) session(ctx context.Context, id string) (state.Session, error) {
	if !strings.HasPrefix(id, "ses") {
		return state.Session{}, fmt.Errorf("%w: %q is no session", state.ErrNotFound, id)
	}
	var s wireSession
	err := v.get(ctx, route("/api/session/%s", id), data(&s))
	return s.state(), err
}

func (v *v2) active(ctx context.Context) (map[string]state.Session, error) {
	var active map[string]struct{}
	err := v.get(ctx, "/api/session/active", data(&active))
	busy := map[string]state.Session{}
	for id := range active {
		busy[id] = state.Session{State: state.Working}
	}
	return busy, err
}

// directories are the folders that can have a request: those that the daemon has loaded.
func (v *v2) directories(ctx context.Context) ([]string, error) {
	var loaded []struct{ Directory string }
	// This route is not promised to stay, so the busy sessions' folders are added.
	if err := v.get(ctx, "/api/debug/location", &loaded); lost(err) {
		return nil, err
	}
	var all []string
	for _, l := range loaded {
		all = append(all, l.Directory)
	}
	busy, err := v.active(ctx)
	for id := range busy {
		session, err := v.session(ctx, id)
		if err == nil {
			all = append(all, session.Directory)
		} else if !errors.Is(err, state.ErrNotFound) {
			return nil, err
		}
	}
	slices.Sort(all)
	return slices.Compact(all), err
}

func (v *v2) survey(ctx context.Context) (found survey, err error) {
	directories, err := v.directories(ctx)
	if err != nil {
		return survey{}, err
	}
	for _, directory := range directories {
		var permissions []v2Permission
		var forms []v2Form
		err := errors.Join(
			v.get(ctx, "/api/permission/request"+in(directory), data(&permissions)),
			v.get(ctx, "/api/form"+in(directory), data(&forms)))
		if errors.Is(err, state.ErrNotFound) {
			continue
		} else if err != nil {
			return survey{}, err
		}
		found.directories = append(found.directories, directory)
		// This asks about no call, only to hear whether a screen runs with --auto. A listing can do without that.
		_, _ = v.askPlugin(ctx, ask{}, directory)
		for _, p := range permissions {
			found.asks = append(found.asks, p.ask(directory))
		}
		for _, f := range forms {
			found.asks = append(found.asks, f.ask())
		}
	}
	// Requests are read before statuses, so that none seems to be of an idle session.
	if found.busy, err = v.active(ctx); err != nil {
		return survey{}, err
	}
	var recent []wireSession
	err = v.get(ctx, fmt.Sprintf("/api/session?parentID=null&limit=%d", recentSessions), data(&recent))
	found.recent = sessionStates(recent)
	// The daemon drops a request when its turn ends, so whoever has one is busy,
	// even the owner of a form that belongs to no session.
	for _, a := range found.asks {
		found.busy[a.Session] = state.Session{State: state.Working}
		if !strings.HasPrefix(a.Session, "ses") {
			found.recent = append(found.recent, state.Session{ID: a.Session})
		}
	}
	if found.directories == nil {
		found.directories = []string{""}
	}
	return found, err
}

func (v *v2) modes(ctx context.Context, directory string) ([]mode, error) {
	var agents []struct {
		ID, Name, Mode string
		Hidden         bool
		Permissions    []struct{ Action, Resource, Effect string }
	}
	err := v.get(ctx, "/api/agent"+in(directory), data(&agents))
	modes := make([]mode, len(agents))
	for i, a := range agents {
		modes[i] = mode{id: a.ID, name: cmp.Or(a.Name, a.ID), primary: a.Mode != "subagent" && !a.Hidden}
		for _, r := range a.Permissions {
			modes[i].rules = append(modes[i].rules, rule{v2Kind(r.Action), r.Resource, r.Effect})
		}
	}
	return modes, err
}

func (v *v2) Choices(ctx context.Context, directory string) (state.Choices, error) {
	var models []struct {
		ID, ProviderID, Name string
		Enabled              bool
	}
	if err := v.get(ctx, "/api/model"+in(directory), data(&models)); err != nil {
		return state.Choices{}, err
	}
	var commands []slashCommand
	if err := v.get(ctx, "/api/command"+in(directory), data(&commands)); err != nil {
		return state.Choices{}, err
	}
	modes, err := v.modes(ctx, directory)
	choices := state.Choices{Models: []state.Choice{}, Modes: modeChoices(modes), Commands: commandChoices(commands)}
	for _, m := range models {
		if m.Enabled {
			choices.Models = append(choices.Models, state.Choice{ID: m.ProviderID + "/" + m.ID, Name: cmp.Or(m.Name, m.ID)})
		}
	}
	return choices, err
}
