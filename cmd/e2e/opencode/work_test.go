//go:build e2e

package opencode

import (
	"cmp"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

// seen is what the session's events have said of its work so far.
func (d *instance) seen() (toDos []state.ToDo, context state.Context) {
	var list *state.ToDos
	for _, e := range d.all(state.SessionSeen, d.session.ID) {
		list, context = cmp.Or(e.Info.ToDos, list), cmp.Or(e.Info.Context, context)
	}
	return list.List(), context
}

func (d *instance) workInView() {
	d.task(rig.WriteToDos("completed Read the code", "in_progress 改 <b>登录</b>", "pending Test it") + "\nsay Noted")
	d.ended(state.TurnFinished)
	toDos, context := d.seen()
	d.equal("the to-dos", toDos, []state.ToDo{
		{Text: "Read the code", Status: state.ToDoCompleted},
		{Text: "改 <b>登录</b>", Status: state.ToDoRunning},
		{Text: "Test it", Status: state.ToDoPending},
	})
	d.equal("the context", context, state.Context{Used: 1100, Window: rig.ModelWindow})
}
