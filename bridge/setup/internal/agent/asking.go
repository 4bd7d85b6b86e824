package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kirohook/bridge/internal/permission"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/mergepatch"
	"kirohook/bridge/setup/internal/plan"
	"kirohook/bridge/setup/internal/probe"
	"kirohook/bridge/state"
)

// A tool is one of OpenCode's permissions that must be set to ask, or KiroHook
// sees no requests for it.
type tool struct {
	name string
	// does says what the tool does, for a warning.
	does state.Text
}

func tools() []tool {
	return []tool{{"bash", words.DoctorRunsCommands.Text()}, {"edit", words.DoctorEditsFiles.Text()}}
}

// toolNamed translates a name of OpenCode 2's, or one under "tools", to the permission's.
func toolNamed(name string) string {
	return cmp.Or(map[string]string{"shell": "bash", "write": "edit", "patch": "edit"}[name], name)
}

// withAsk returns the draft with a global "ask" for a tool. It reports false, and
// adds nothing, if OpenCode already asks or refuses, or if the person has a rule
// of their own in that place.
func withAsk(d draft, now listing, t tool) (draft, bool, error) {
	if !now.global.NeverAsks(t.name) {
		return d, false, nil
	}
	path := []string{"permission", t.name}
	file := configWith(d.configs, path...)
	// Narrower rules for all tools, such as {"*": {"*.env": "deny"}}, would be overridden, so they are repeated.
	value := rulesJSON(denial{probe.Agent{Rules: now.global}, t}.rules())
	if _, patterns := file.Keys(path...); patterns {
		path, value = append(path, "*"), mergepatch.Encode(permission.Ask)
	} else if file.Get(path...) == nil {
		file = configWith(d.configs, "permission")
	}
	if file.Get(path...) != nil {
		return d, false, nil
	}
	// A "*" goes before the person's patterns, because the last match wins.
	d, err := d.with(edit{file: file.path, path: path, value: value, first: len(path) == 3})
	return d, err == nil, err
}

// draftAsking returns the configuration in which OpenCode asks for the wanted
// tools, and still refuses what it does now and what it would had set-up never
// run. A tool for which both cannot be had gets no new rule.
func (r *resolver) draftAsking(ctx context.Context, current, original draft, wanted []tool) (draft, error) {
	d, now := current, r.resolve(ctx, current)
	var added []tool
	for _, t := range wanted {
		next, changed, err := withAsk(d, now, t)
		if err != nil {
			return draft{}, err
		} else if d = next; changed {
			added = append(added, t)
		}
	}
	without := func(t tool) []tool { return slices.DeleteFunc(added, func(other tool) bool { return other == t }) }
	for _, t := range added {
		switch global := r.resolve(ctx, d).global; {
		case global.NeverAsks(t.name):
			return r.draftAsking(ctx, current, original, without(t)) // A rule of the person's would still win.
		case permission.Loosened(now.global, global, t.name):
			// Repeating the denial for each agent would miss those that a project brings.
			r.in.Term.Warn(locale.Of(words.DoctorAskWouldOverride.Text(t.name)), locale.Of(words.DoctorAskWouldOverrideFix.Text(t.name)))
			return r.draftAsking(ctx, current, original, without(t))
		}
	}
	before := withRefusals(r.resolve(ctx, original), now)
	d, err := r.withDenials(ctx, d, before)
	if err != nil {
		return draft{}, err
	}
	for _, lost := range lostDenials(before, r.resolve(ctx, d)) {
		if slices.Contains(added, lost.tool) {
			r.in.Term.Warn(locale.Of(words.DoctorAskWouldLoosen.Text(lost.tool.name, lost.agent.Name)), locale.Of(words.DoctorAskWouldLoosenFix.Text(lost.tool.name)))
			return r.draftAsking(ctx, current, original, without(lost.tool))
		}
	}
	return d, nil
}

// withDenials returns the draft with the agents' denials restored: in the config,
// and by a plugin where the config is not enough.
func (r *resolver) withDenials(ctx context.Context, d draft, before listing) (draft, error) {
	wrong := func() []denial {
		after := r.resolve(ctx, d)
		if r.failure != nil {
			return lostDenials(before, after) // A prediction is no reason to refuse less.
		}
		return append(lostDenials(before, after), outdatedDenials(before, after)...)
	}
	if len(wrong()) == 0 {
		return d, nil
	}
	_, taken := r.in.installedDenials()
	pluginHelps := r.failure == nil && r.probe.IsVersion1() && !taken
	if pluginHelps {
		d.plugin = nil // It is made anew below, from what the config cannot do.
	}
	for _, lost := range wrong() {
		var err error
		if d, err = d.with(r.in.restoring(d.configs, lost)...); err != nil {
			return draft{}, err
		}
	}
	if lost := lostDenials(before, r.resolve(ctx, d)); pluginHelps && len(lost) > 0 {
		d.plugin = denialsPlugin(lost)
	}
	return d, nil
}

// planAsking returns the changes that make OpenCode ask, and the question for them.
func (in *Installer) planAsking(ctx context.Context, r *resolver, configs []configFile) (question string, changes []plan.Change, err error) {
	original, err := in.original(configs)
	if err != nil {
		return "", nil, err
	}
	resolving := r.failure == nil
	d, err := r.draftAsking(ctx, in.current(configs), original, tools())
	if resolving && r.failure != nil {
		// OpenCode failed on the way, and a prediction must not be compared with its answers.
		d, err = r.draftAsking(ctx, in.current(configs), original, tools())
	}
	if err != nil {
		return "", nil, err
	}
	var asking []plan.Change
	var restoring []edit
	for _, e := range d.edits {
		if err := files.CheckWritable(e.file); err != nil {
			return "", nil, err
		} else if e.agent != "" {
			restoring = append(restoring, e)
			continue
		}
		what := locale.Say("Add %s: %s to %s", strings.Join(e.path, "."), e.value, in.Term.Short(e.file))
		asking = append(asking, plan.Change{What: what, Apply: in.applying(e)})
	}
	plugin, err := in.planDenialsPlugin(d.plugin)
	if err != nil {
		return "", nil, err
	}
	question = locale.Say("Make those agents refuse as OpenCode meant them to?")
	if len(asking) > 0 {
		question = locale.Say("Make OpenCode ask before commands and edits?")
		asking[len(asking)-1].Details = []string{
			locale.Say("OpenCode asks for nothing by default. Your own rules stay, with one exception:"),
			locale.Say(`if a project turns a tool off with "tools": {"bash": false}, write "permission": {"bash": "deny"} there.`),
		}
	}
	// The denials go first, so that a set-up which is cut short has loosened nothing.
	return question, slices.Concat(in.planRestoring(restoring), plugin, asking), nil
}

// planRestoring returns one change for the edits that restore denials.
func (in *Installer) planRestoring(edits []edit) []plan.Change {
	if len(edits) == 0 {
		return nil
	}
	var agents, places, details []string
	for i, e := range edits {
		agents, places = append(agents, e.agent), append(places, in.Term.Short(e.file))
		member := fmt.Sprintf("%s: %s", strings.Join(e.path[2:], "."), e.value)
		if i > 0 && edits[i-1].agent == e.agent {
			details[len(details)-1] += ", " + member
		} else {
			details = append(details, locale.Say("%s gains %s", strings.Join(e.path[:2], "."), member))
		}
	}
	list := func(names []string) string {
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
	}
	return []plan.Change{{
		What:    locale.Say("Repeat in %s what these agents refuse: %s", list(places), list(agents)),
		Details: append([]string{locale.Say(`A global "ask" overrides the refusals that are built into OpenCode.`)}, details...),
		Apply:   in.applying(edits...),
	}}
}

func (in *Installer) applying(edits ...edit) func(context.Context) error {
	return func(context.Context) (err error) {
		for _, e := range edits {
			err = errors.Join(err, in.setMember(e.file, e.path, e.value, e.first))
		}
		return err
	}
}
