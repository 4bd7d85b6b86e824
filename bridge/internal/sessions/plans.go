package sessions

import (
	"hash/crc32"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// offeredPlan is the plan that a session's last work made, with the seal of the turn that made it.
type offeredPlan struct {
	Plan state.Plan `json:"plan"`
	Seal int        `json:"seal"`
}

var plans = store.Note[offeredPlan]{Name: "plan", Life: keptGone}

// OfferPlan keeps a turn's plan until its session works again, and returns the seal that TakePlan wants.
func OfferPlan(tx *change.Tx, session string, turn state.Turn) (seal int) {
	seal = int(crc32.ChecksumIEEE([]byte(turn.ID)) >> 1)
	plans.Put(tx.Tx, offeredPlan{turn.Plan, seal}, session)
	return seal
}

// TakePlan returns a plan once, if it is still its session's last word.
func TakePlan(tx *change.Tx, session string, seal int) (state.Plan, bool) {
	offered, found := plans.Get(tx.Tx, session)
	if !found || offered.Seal != seal {
		return state.Plan{}, false
	}
	plans.Delete(tx.Tx, session)
	return offered.Plan, true
}

func forgetPlan(tx *change.Tx, session string) {
	if _, found := plans.Get(tx.Tx, session); found {
		plans.Delete(tx.Tx, session)
	}
}
