//go:build e2e

package opencode

import (
	"time"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func (d *instance) endings() {
	d.task("finish stop")
	d.equal("the ending of a silent turn", d.ended(state.TurnFinished).Ending, state.EndedEmpty)

	d.task("say Half a\nfinish length")
	if turn := d.ended(state.TurnFinished); d.version == rig.OpenCode2 {
		d.equal("a turn that OpenCode carried on", []any{turn.Reply, turn.Ending}, []any{"Half a\n\nDone.", state.Ending("")})
	} else {
		d.equal("a turn that was cut off", []any{turn.Reply, turn.Ending}, []any{"Half a", state.EndedCutOff})
	}

	d.task("say Half a\nfinish content_filter")
	if d.version == rig.OpenCode1Old {
		d.equal("the ending of a filtered turn", d.ended(state.TurnFinished).Ending, state.EndedFiltered)
	} else {
		d.contains("the error", d.ended(state.TurnFailed).Error, "blocked")
	}

	d.task("limit 10800 Usage limit reached")
	if d.version == rig.OpenCode2 {
		d.contains("the error", d.ended(state.TurnFailed).Error, "Usage limit reached")
		return
	}
	d.equal("the wait", time.Until(d.next(state.TurnRetrying).RetryAt).Round(time.Hour), 3*time.Hour)
	d.must(d.agent.Abort(d.Context(), d.session))
	d.ended(state.TurnAborted)
}
