//go:build e2e

package opencode

import (
	"cmp"
	"context"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// seen is what the session's events have said of its work so far.
func (d *instance) seen() (toDos []state.ToDo, full state.Context) {
	var list *state.ToDos
	for _, e := range d.all(state.SessionSeen, d.session.ID) {
		list, full = cmp.Or(e.Info.ToDos, list), cmp.Or(e.Info.Context, full)
	}
	return list.List(), full
}

func (d *instance) workInView() {
	d.task(rig.WriteToDos("completed Read the code", "in_progress 改 <b>登录</b>", "pending Test it") + "\nsay Noted")
	d.ended(state.TurnFinished)
	toDos, full := d.seen()
	d.equal("the to-dos", toDos, []state.ToDo{
		{Text: "Read the code", Status: state.ToDoCompleted},
		{Text: "改 <b>登录</b>", Status: state.ToDoRunning},
		{Text: "Test it", Status: state.ToDoPending},
	})
	d.equal("the context", full, state.Context{Used: 1100, Window: rig.ModelWindow})

	d.prompt(state.Prompt{Text: "Plan the door\nsay First sand it", Mode: "plan"})
	turn := d.ended(state.TurnFinished)
	d.equal("the plan's turn", []any{turn.Task, turn.Plan}, []any{"Plan the door", state.Plan{Mode: "build"}})

	// Version 2 takes only a summary in the form that it asks for.
	d.model.Script("## Objective", `say ## Objective\n- Paint the door`)
	compacter := d.agent.(interface {
		Compact(context.Context, state.Session) error
	})
	d.must(compacter.Compact(d.Context(), d.session))
	turn = d.ended(state.TurnFinished)
	d.equal("the compaction", []any{turn.Compaction, turn.Task, turn.Reply, turn.Plan}, []any{true, "", "", state.Plan{}})

	d.prompt(state.Prompt{Text: "Paint it\nsay Painted", Mode: "build"})
	turn = d.ended(state.TurnFinished)
	d.equal("the turn after it", []any{turn.Compaction, turn.Task, turn.Reply, turn.Plan}, []any{false, "Paint it", "Painted", state.Plan{}})

	if d.open(); compacter.Compact(d.Context(), d.session) == nil {
		d.Error("an empty session was compacted")
	}
}
