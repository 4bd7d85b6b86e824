package agent

import (
	"context"
	"slices"
	"strings"

	"kirohook/bridge/internal/permission"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/setup/internal/probe"
	"kirohook/bridge/state"
)

const permissionsLink = "permissions"

// checkAsking names the agents that act without asking, and those that ask about
// what they should refuse.
func (in *Installer) checkAsking(ctx context.Context, r *resolver, configs []configFile) (links []state.Link) {
	now := r.resolve(ctx, in.current(configs))
	othersAsk := true
	for _, t := range tools() {
		unasked := names(now.agents, func(agent probe.Agent) bool { return agent.Rules.NeverAsks(t.name) })
		if len(unasked) > 0 && now.global.NeverAsks(t.name) {
			links, othersAsk = append(links, in.globalFault(configs, t, unasked)), false
			continue
		}
		for _, name := range unasked {
			links = append(links, health.Limited(permissionsLink, words.DoctorAgentNeverAsks.Text(name, t.does), in.agentFix(configs, name, t)))
		}
	}
	someNeverAsk := len(links) > 0
	if loosened := in.loosenedAgents(configs, now); len(loosened) > 0 {
		links = append(links, health.Limited(permissionsLink, words.DoctorLoosened.Text(strings.Join(loosened, ", ")), words.DoctorRunSetupOpenCode.Text()))
	}
	switch {
	case r.failure != nil && someNeverAsk:
		return append(links, health.Limited(permissionsLink, words.DoctorPredicted.Text(words.TextOf(r.failure)), words.DoctorPredictedFix.Text()))
	case r.failure != nil:
		return append(links, health.Limited(permissionsLink, words.DoctorPredictedAsks.Text(words.TextOf(r.failure)), words.DoctorPredictedFix.Text()))
	case !someNeverAsk:
		return append(links, health.Up(permissionsLink, words.DoctorAsks.Text()))
	case othersAsk:
		return append(links, health.Up(permissionsLink, words.DoctorOthersAsk.Text()))
	}
	return links
}

// names lists the agents that use tools and pass a test.
func names(agents []probe.Agent, test func(probe.Agent) bool) (names []string) {
	for _, agent := range agents {
		if usesTools(agent) && test(agent) {
			names = append(names, agent.Name)
		}
	}
	return names
}

// globalFault reports global rules that allow a tool, with a fix that depends on where they are.
func (in *Installer) globalFault(configs []configFile, t tool, agents []string) state.Link {
	cause := words.DoctorNeverAsks.Text(t.does, strings.Join(agents, ", "))
	severity, predicted := state.Down, in.predict(configs)
	if d, added, _ := withAsk(draft{configs: configs}, predicted, t); added && !in.predict(d.configs).global.NeverAsks(t.name) {
		return words.Link(permissionsLink, severity, cause, words.DoctorRunSetupOpenCode.Text())
	}
	if t.name == "edit" {
		severity = state.Limited // Many people allow edits on purpose.
	}
	written := globalRules(configs)
	if at := plainRules(written).Allowing(t.name); at >= 0 {
		return words.Link(permissionsLink, severity, cause, words.DoctorOwnRuleFix.Text(written[at].place, in.Term.Short(written[at].file)))
	}
	return words.Link(permissionsLink, severity, cause, words.DoctorOtherRuleFix.Text())
}

// agentFix says where to change the rule by which one agent never asks.
func (in *Installer) agentFix(configs []configFile, name string, t tool) state.Text {
	scopes := in.agentScopes(configs)
	for _, key := range []string{agentKey(configs, name), ohMyAgentKey(name)} {
		written := ownRules(scopes, key)
		if at := plainRules(written).Allowing(t.name); at >= 0 {
			return words.DoctorAgentRuleFix.Text(written[at].place, in.Term.Short(written[at].file), t.name)
		}
	}
	if file, section, found := in.ohMyAgentSettings(); found {
		place := strings.Join(append(section, ohMyAgentKey(name), "permission", t.name), ".")
		return words.DoctorPluginAgentFix.Text(place, in.Term.Short(file))
	}
	return words.DoctorOtherRuleFix.Text()
}

// loosenedAgents lists those whose refusals are overridden by an "ask" that set-up
// wrote. It takes that rule out of each list, which spares a second run of OpenCode.
func (in *Installer) loosenedAgents(configs []configFile, now listing) []string {
	return names(now.agents, func(agent probe.Agent) bool {
		return slices.ContainsFunc(tools(), func(t tool) bool {
			ours := slices.ContainsFunc(configs, func(file configFile) bool {
				return in.wrote(file, []string{"permission", t.name}) || in.wrote(file, []string{"permission", t.name, "*"})
			})
			at := slices.Index(agent.Rules, permission.Rule{Permission: t.name, Pattern: "*", Action: permission.Ask})
			return ours && at >= 0 && permission.Loosened(slices.Concat(agent.Rules[:at], agent.Rules[at+1:]), agent.Rules, t.name)
		})
	})
}
