//go:build e2e

package faults

import (
	"maps"
	"testing"
)

func TestFaults(t *testing.T) {
	t.Parallel()
	faults := map[string]func(*testing.T){"a dashboard takes over": secondDashboardTakesOver, "a full disk": fullDisk}
	if *all {
		maps.Copy(faults, map[string]func(*testing.T){
			"the bridge is killed behind a gateway":          killTheBridgeBehindAGateway,
			"the bridge is killed with an answer on its way": killTheBridgeWithAnAnswerOnItsWay,
			"the gateway is killed":                          killTheGateway,
			"the gateway keeps crashing":                     crashLoop,
			"OpenCode is killed":                             killOpenCode,
			"the daemon is killed":                           killOpenCode2sDaemon,
			"a second OpenCode ends a turn":                  secondOpenCodeEndsATurn,
			"a second OpenCode runs while no bridge does":    secondOpenCodeRunsWithNoBridge,
			"a send hangs":                                   hangingSend,
			"an outage":                                      outage,
			"a long outage":                                  longOutage,
			"the machine sleeps":                             machineSleeps,
			"a dashboard stops reading":                      frozenDashboard,
			"a damaged database":                             damagedDatabase,
			"50 MB of text":                                  hugeReply,
		})
	}
	for name, fault := range faults {
		t.Run(name, fault)
	}
}
