//go:build e2e

package faulttest

import (
	"maps"
	"testing"
)

func TestFaults(t *testing.T) {
	faults := map[string]func(*testing.T){"a dashboard takes over": takeOver, "a full disk": fullDisk}
	if *all {
		maps.Copy(faults, map[string]func(*testing.T){
			"the bridge is killed behind a gateway":          killTheBridgeBehindAGateway,
			"the bridge is killed with an answer on its way": killTheBridgeWithAnAnswerOnItsWay,
			"the gateway is killed":                          killTheGateway,
			"the gateway keeps crashing":                     crashLoop,
			"OpenCode is killed":                             killOpenCode,
			"the daemon is killed":                           killOpenCode2sDaemon,
			"a second OpenCode ends a turn":                  twinEndsATurn,
			"a second OpenCode comes and goes unseen":        twinComesAndGoesUnseen,
			"a send hangs":                                   hangingSend,
			"an outage":                                      outage,
			"a long outage":                                  longOutage,
			"sleep":                                          sleep,
			"a dashboard stops reading":                      deafDashboard,
			"a damaged database":                             damagedDatabase,
			"50 MB of text":                                  flood,
		})
	}
	for name, fault := range faults {
		t.Run(name, fault)
	}
}
