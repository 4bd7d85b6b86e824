package inbox

import (
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/store"
)

// last runs "/kiro last". The reply that is stored needs no OpenCode, which is asked only if there is none.
func (in incoming) last(wanted string) {
	task := in.task("", "")
	s, found := in.tx.Sessions.Get(task.Session)
	switch {
	case wanted != "":
		if s, found = in.findSession(wanted); !found {
			return
		}
	case found:
	case task.Directory == "" || task.Directory == sessions.CurrentFolder(in.tx):
		s, _ = sessions.Current(in.tx)
	default:
		s, _ = sessions.LastChosen(in.tx, func(s store.Session) bool { return s.Directory == task.Directory })
	}
	if reply, kept := sessions.LastReply.Get(in.tx.Tx, s.ID); kept {
		chat.ShowLastReply(in.tx, in.here, s, reply)
	} else {
		in.control(controls.Last, s.ID, "")
	}
}

// planPressed has a plan carried out, unless its session has moved on, and returns the toast.
func (in incoming) planPressed(press message.Press) words.Phrase {
	s, _ := in.rootByID(press.ID)
	plan, stands := sessions.TakePlan(in.tx, s.ID, press.Step)
	if !stands {
		chat.Reply(in.tx, in.here, s.ID, chat.HTML(in.tx, words.PlanIsOver))
		return words.OldButton
	}
	task := in.task(tasks.Prompt, words.CarryOutPlan.In(in.tx.Settings.Lang))
	if task.Session, task.Directory, task.Mode = s.ID, s.Directory, plan.Mode; plan.Command != "" {
		// An unchecked command would be dropped if it had to wait for OpenCode or the budget, and the button works only once.
		task.Kind, task.Command, task.Text, task.Checked = tasks.Command, plan.Command, plan.Arguments, true
	}
	tasks.Add(in.tx, task)
	return words.Taken
}
