package chat

import (
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/rules"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/undo"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/outbox"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

var mutedNote = store.Note[bool]{Name: "muted"}

func report(s store.Session, kind string) store.Delivery {
	return about(s, kind, state.ClassReport, store.Posted{})
}

// workEnded gives a root session's finished work its one report, and failed work its one error.
func workEnded(tx *change.Tx, fact rules.Ended) {
	s, turn, tally := fact.Session, fact.Turn, shownTally(tx, fact.Tally)
	switch {
	case fact.Exited && s.Busy() && turn == nil:
		crashed(tx, s)
	case turn == nil || !tx.HasChat():
	case turn.Result == state.TurnFailed:
		post(tx, report(s, kindError), Lang(tx).WithUndo(Lang(tx).TaskError(turn.Error, turn.ErrorType, turn.Task, footer(s)), undo.Offered(tx, s.ID))...)
	case turn.Result == state.TurnFinished && turn.Compaction:
		compactionEnded(tx, s)
	case turn.Result == state.TurnFinished && !s.Reported:
		parts := Lang(tx).Report(message.Report{
			Footer: footer(s), Task: turn.Task, Undo: undo.Offered(tx, s.ID), Content: turn.Reply, Files: turn.Files, Took: turn.Took, Cost: turn.Cost, Tally: tally,
			Ending: Lang(tx).Ending(*turn),
		})
		post(tx, report(s, kindReport), withPlan(tx, s, *turn, offerFiles(tx, s, turn.Reply, parts))...)
		return
	}
	if len(tally.Skipped) > 0 {
		post(tx, report(s, kindNotice), Lang(tx).Skipped(tally.Skipped, footer(s)))
	}
}

// workPaused passes on a reply that should not wait for the subagents: an answer to the person, or a question for them.
func workPaused(tx *change.Tx, fact sessions.Paused) {
	s, turn := fact.Session, fact.Turn
	if turn.Result == state.TurnFinished && turn.Reply != "" && !s.Reported && (fact.Answers || message.Asks(turn.Reply)) {
		post(tx, report(s, kindReport), offerFiles(tx, s, turn.Reply, Lang(tx).Interim(turn.Reply, fact.Subagents, footer(s)))...)
		if message.Asks(turn.Reply) {
			tasks.ExpectAnswer(tx, s.ID)
		}
	}
}

// workLimited rings once when a provider holds the work up for long.
func workLimited(tx *change.Tx, fact sessions.Limited) {
	text := HTML(tx, words.LimitRetries, fact.Problem)
	if wait := fact.Until.Sub(tx.Now); wait >= time.Minute {
		text = HTML(tx, words.LimitWaits, fact.Problem, message.Duration(wait.Round(time.Minute)))
	}
	stop := button(tx, message.Press{Verb: message.Stop, ID: shortid.Of(fact.Root.ID)}, words.StopButton, Name(fact.Root))
	post(tx, report(fact.Root, kindNotice), state.Message{HTML: text + "\n\n" + message.Line(Name(fact.Root), 200), Buttons: [][]state.Button{{stop}}})
}

func shownTally(tx *change.Tx, tally rules.Tally) message.Tally {
	shown := message.Tally{Allowed: tally.Allowed, Denied: tally.Denied}
	for _, id := range tally.Skipped {
		if r, known := tx.FindRequest(id); known {
			shown.Skipped = append(shown.Skipped, r.Request)
		}
	}
	return shown
}

// ShowNotice queues a notice that is only shown, and returns its delivery's id.
func ShowNotice(tx *change.Tx, n state.Notice, root store.Session) int64 {
	var parts []state.Message
	d := report(root, kindNotice)
	switch n.Format {
	case state.ConfirmReply:
		parts = Lang(tx).ReportedReply(n, footer(root))
	case state.ErrorNotice:
		d.Kind, parts = kindError, Lang(tx).Error(n.Message, n.ErrorType, footer(root))
	default:
		d.Kind, parts = kindReport, Lang(tx).Report(message.Report{
			Footer: footer(root), Content: n.Content, Hint: n.NextStepHint, Tally: shownTally(tx, rules.TakeTally(tx, root.ID)),
			Undo: undo.Offered(tx, root.ID),
		})
		parts = offerFiles(tx, root, n.Content, parts)
	}
	if tx.HasChat() {
		return post(tx, d, parts...)
	}
	// The dashboard still shows it, and can retry it once there is a chat.
	d = outbox.Queue(tx.Tx, d, store.Body{Parts: parts})
	d.State, d.Error = state.DeliveryFailed, "no chat is set. Run `kirohook setup chat`"
	tx.PutDelivery(d)
	return d.ID
}

// Muted reports whether reports are held back.
func Muted(tx *change.Tx) bool {
	muted, _ := mutedNote.Get(tx.Tx)
	return muted
}

// SetMuted holds reports back, or lets them go. Cards and errors are never held.
func SetMuted(tx *change.Tx, muted bool) {
	mutedNote.Put(tx.Tx, muted)
	for _, d := range tx.Outbox(func(d store.Delivery) bool { return d.Kind == kindReport && d.Sent == 0 }) {
		d.Held = muted
		tx.PutDelivery(d)
	}
}
