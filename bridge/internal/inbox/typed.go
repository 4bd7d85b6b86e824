package inbox

import (
	"cmp"
	"strings"

	"kirohook/bridge/internal/tasks"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// typed handles an allowed person's message, and returns why it was ignored, if it was.
func (in incoming) typed() (ignored string) {
	answer, isAnswer := in.asAnswer()
	decision, isYesNo := in.asYesNo()
	command, args, isCommand := message.ReadCommand(in.Text)
	switch {
	case in.Problem != "":
		tasks.MissPart(in.tx, in.User)
		in.say(words.NoFile, in.Problem)
		return in.Problem
	case in.foreign() && !in.Edited && tasks.Continues(in.tx, in.task(tasks.Prompt, ""), true):
		in.give() // Among other forwards, even a RUN is only a part of what is quoted.
	case in.Edited && !in.Forwarded && command == "at" && in.editTimed(in.taskIn(command, args)):
	case (in.Edited || in.Forwarded) && (isAnswer || isCommand || isYesNo):
		in.say(words.NotOwn)
		return "an edited or forwarded message answers nothing"
	case in.Edited:
		return in.edit()
	case isCommand:
		in.beforeCommand(command)
		in.command(command, in.taskIn(command, args))
	case in.typedOption():
	case isAnswer:
		in.typedAnswer(answer)
	case strings.TrimSpace(in.Text) == "" && len(in.Files) == 0:
		return in.otherKind()
	case !in.Forwarded && len(in.Files) == 0 && in.typedChoice():
	case isYesNo:
		in.typedYesNo(decision)
	default:
		in.give()
	}
	return ""
}

// sticker takes a thumb as the yes or no that it is. No sticker is a task.
func (in incoming) sticker() (ignored string) {
	decision, isYesNo := in.asYesNo()
	// A sticker's emoji is chosen by its maker and is often far from its picture, so only a thumb counts.
	if !isYesNo || !strings.ContainsAny(in.Text, "👍👎") || in.Forwarded || in.Edited {
		return in.otherKind()
	}
	in.typedYesNo(decision)
	return ""
}

// otherKind answers a message that cannot be a task, such as a location or a poll.
func (in incoming) otherKind() (ignored string) {
	if !in.Edited { // A live location is edited for as long as it is shared.
		in.say(words.OtherKind)
	}
	return "this kind of message is no task"
}

// beforeCommand keeps what the person sent earlier ahead of their command.
func (in incoming) beforeCommand(name string) {
	if tasks.EndGathering(in.tx, in.User); name == "stop" {
		stopVoices(in.tx)
	}
}

// beforePress is beforeCommand for a button that acts as one. An answer may overtake an album, and must not cut it in two.
func (in incoming) beforePress(press message.Press) {
	switch press.Verb {
	case message.Stop, message.StopAll:
		in.beforeCommand("stop")
	case message.Command, message.Use, message.Pick:
		in.beforeCommand(press.ID)
	case message.Open, message.Reopen, message.CarryOn, message.RunPlan, message.Meant, message.SendTo:
		tasks.EndGathering(in.tx, in.User)
	}
}

// taskIn is a command's arguments. Where they are a task, they have their formatting and what they point at.
func (in incoming) taskIn(command, args string) string {
	if args == "" || command != tasks.New && command != "steer" && command != "at" {
		return args
	}
	if same, formatted, _ := message.ReadCommand(cmp.Or(in.Markdown, in.Text)); same == command {
		args = formatted
	}
	return paragraphs(args, in.quoted())
}

// isMessage tells what a person wrote from a press.
func (in incoming) isMessage() bool { return in.Kind == state.Typed || in.Kind == state.Sticker }
