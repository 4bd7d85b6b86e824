package risk

import "kirohook/bridge/internal/words"

// A reason is the phrase that explains a rating, or nil for none. It is a
// pointer so that the tables of rules stay static data.
type reason = *words.Phrase

// Reasons for high.
var (
	deletesTree      = &words.RiskDeletesTree
	deletesMany      = &words.RiskDeletesMany
	deletesFile      = &words.RiskDeletesFile
	wipesFile        = &words.RiskWipesFile
	wipesDisk        = &words.RiskWipesDisk
	deletesBackups   = &words.RiskDeletesBackups
	discardsWork     = &words.RiskDiscardsWork
	losesHistory     = &words.RiskLosesHistory
	rewritesRemote   = &words.RiskRewritesRemote
	changesRemote    = &words.RiskChangesRemote
	losesData        = &words.RiskLosesData
	losesContainers  = &words.RiskLosesContainers
	changesCluster   = &words.RiskChangesCluster
	deletesRemote    = &words.RiskDeletesRemote
	destroys         = &words.RiskDestroys
	deploys          = &words.RiskDeploys
	publishes        = &words.RiskPublishes
	runsDownload     = &words.RiskRunsDownload
	runsHidden       = &words.RiskRunsHidden
	plantsCode       = &words.RiskPlantsCode
	opensShell       = &words.RiskOpensShell
	readsSecrets     = &words.RiskReadsSecrets
	sendsSecrets     = &words.RiskSendsSecrets
	changesSecrets   = &words.RiskChangesSecrets
	changesAccess    = &words.RiskChangesAccess
	changesAccounts  = &words.RiskChangesAccounts
	becomesRoot      = &words.RiskBecomesRoot
	changesSystem    = &words.RiskChangesSystem
	weakensSecurity  = &words.RiskWeakensSecurity
	changesLogin     = &words.RiskChangesLogin
	erasesTraces     = &words.RiskErasesTraces
	stopsMachine     = &words.RiskStopsMachine
	tampers          = &words.RiskTampers
	ownFiles         = &words.RiskOwnFiles
	tooLarge         = &words.RiskTooLarge
	unchecked        = &words.RiskUnchecked
	matchesUsersRule = &words.RiskMatchesUsersRule
)

// Reasons for medium.
var (
	mayChange     = &words.RiskMayChange
	unresolved    = &words.RiskUnresolved
	unparsed      = &words.RiskUnparsed
	writesFiles   = &words.RiskWritesFiles
	removes       = &words.RiskRemoves
	usesNetwork   = &words.RiskUsesNetwork
	installs      = &words.RiskInstalls
	builds        = &words.RiskBuilds
	changesRepo   = &words.RiskChangesRepo
	pushes        = &words.RiskPushes
	usesData      = &words.RiskUsesData
	signals       = &words.RiskSignals
	asOtherUser   = &words.RiskAsOtherUser
	changesEnv    = &words.RiskChangesEnv
	showsEnv      = &words.RiskShowsEnv
	showsSettings = &words.RiskShowsSettings
	changesCI     = &words.RiskChangesCI
	outside       = &words.RiskOutside
)

var onlyReads = &words.RiskOnlyReads

// weight orders the reasons of one level by how much they tell.
func weight(r reason) int {
	switch r {
	case mayChange, unresolved, changesEnv:
		return 0
	case sendsSecrets:
		return 2
	case tampers:
		return 3
	}
	return 1
}
