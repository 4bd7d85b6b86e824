package inbox

import (
	"time"

	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// pressed handles an allowed person's button, and returns its toast.
func (in incoming) pressed() words.Phrase {
	press, ok := message.ReadPress(in.Data)
	in.beforePress(press)
	switch {
	case !ok:
	case press.Verb == message.SendTo:
		ok = in.sessionPressed(press)
	case press.Verb == message.Pick || press.Verb == message.Page:
		ok = in.menuPressed(press)
	case press.Verb == message.Start || press.Verb == message.Discard || press.Verb == message.Front || press.Verb == message.Steer || press.Verb == message.Move:
		ok = in.taskPressed(press)
	case press.Verb == message.QueueOn || press.Verb == message.QueueDrop:
		in.queuePressed(press)
	case press.Verb == message.QueuePage:
		in.redrawQueue(press.Step)
	case press.Verb == message.Use || press.Verb == message.Stop:
		in.command(string(press.Verb), press.ID)
	case press.Verb == message.SetLevel:
		in.setLevel(state.Level(press.ID), time.Duration(min(press.Step, 24))*time.Hour)
	case press.Verb == message.RemoveRule:
		in.removeRule(press.ID)
	case press.Verb == message.Undo || press.Verb == message.Redo || press.Verb == message.Keep || press.Verb == message.Waive:
		ok = in.undoPressed(press)
	case press.Verb == message.Open || press.Verb == message.Projects || press.Verb == message.Reopen || press.Verb == message.CarryOn:
		ok = in.projectPressed(press)
	case press.Verb == message.GetFile || press.Verb == message.AgreeFile || press.Verb == message.LeaveFile:
		ok = in.filePressed(press)
	case press.Verb == message.Sessions:
		text, rows := chat.SessionsPage(in.tx, chat.HTML(in.tx, words.Sessions), press.Step)
		chat.Rewrite(in.tx, in.here, text, rows...)
	case press.Verb == message.Meant:
		ok = in.readingPressed(press)
	case press.Verb == message.RunPlan:
		return in.planPressed(press)
	case press.Verb == message.Resend || press.Verb == message.GiveUp:
		ok = chat.DealWithUndelivered(in.tx, in.here, press)
	case press.Verb == message.TakeUp:
		ok = in.takeUp(press.ID)
	case press.Verb == message.GoOn || press.Verb == message.StopAll:
		return in.pausePressed(press)
	case press.Verb == message.Command:
		in.command(press.ID, "")
	default:
		return in.cardPressed(press)
	}
	if !ok {
		return in.say(words.OldButton)
	}
	return words.Taken
}

func (in incoming) cardPressed(press message.Press) words.Phrase {
	if r, _ := in.tx.Requests.Get(press.ID); r.Round > 0 && press.Step != r.Round && press.Verb != message.Reject {
		chat.Supersede(in.tx, r, in.here)
		return in.say(words.AgainReadNew)
	}
	// A press also reveals a card whose sending seemed to fail, which must lose its buttons like any other.
	card := in.here
	card.At = in.tx.Now
	chat.CardPosted(in.tx, press.ID, card)
	switch r, known := in.tx.FindRequest(press.ID); {
	case !known:
	case r.Outcome != "" || r.Answer != nil:
		return in.tooLate(r)
	case press.Verb == message.Run:
		return in.answer(r, state.Answer{Decision: state.Once})
	case press.Verb == message.Reject:
		return in.answer(r, state.Answer{Decision: state.Reject})
	case press.Verb == message.ForSession:
		return in.answer(r, state.Answer{Decision: state.Always, Scope: state.ForSession})
	case press.Verb == message.ForProject:
		return in.answer(r, state.Answer{Decision: state.Always, Scope: state.ForProject})
	// ConfirmAlways is on the cards of an earlier version, which showed other patterns than a rule would now have.
	case press.Verb == message.AskAlways || press.Verb == message.ConfirmAlways || press.Verb == message.Back:
		chat.RedrawCard(in.tx, r, card, press.Verb != message.Back && message.CanAlways(r.Request), false)
		return words.Taken
	case r.Kind == state.KindQuestion && (press.Verb == message.Choose || press.Verb == message.Done):
		return in.optionPressed(press, r)
	}
	return in.say(words.OldButton)
}

// menuPressed turns a page or takes a choice, and reports whether the menu still stands.
func (in incoming) menuPressed(press message.Press) bool {
	m, _ := chat.Menus.Get(in.tx.Tx, press.ID)
	switch s, known := in.tx.Sessions.Get(m.Session); {
	case !known || press.Option >= len(m.Choices):
		return false
	case press.Verb == message.Page:
		text, rows := m.Page(in.tx, press.ID, press.Step)
		chat.Rewrite(in.tx, in.here, text, rows...)
		return true
	case m.Kind == controls.Commands:
		task := in.task(tasks.Command, "")
		task.Command, task.Session, task.Directory = m.Choices[press.Option].ID, s.ID, s.Directory
		chat.Rewrite(in.tx, in.here, chat.HTML(in.tx, words.TaskGoes, tasks.Text(task)))
		tasks.Add(in.tx, task)
	default:
		chat.Rewrite(in.tx, in.here, m.Pick(in.tx, press.Option))
	}
	chat.Menus.Delete(in.tx.Tx, press.ID)
	return true
}
