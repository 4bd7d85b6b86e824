package bridge

import (
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

// command runs "/kiro NAME ARGS", typed or pressed.
func (c change) command(in state.Inbound, command, args string) {
	from := posted(in)
	switch command {
	case "", "status":
		c.overview(from)
	case "help", "start":
		c.say(from, words.Help)
	case "sessions":
		c.listSessions(from, words.Sessions.HTML(c.settings.Lang))
	case "use":
		c.use(from, args)
	case "pending":
		c.resendCards(from)
	case "mute", "unmute":
		c.setMuted(from, command == "mute" && !strings.EqualFold(args, "off"))
	case "pair":
		c.say(from, words.NotPairing)
	case taskNew, "reset":
		c.addTask(c.taskFrom(in, taskNew, args))
	case taskStop, taskDiff:
		c.sessionCommand(in, command, args)
	case taskModel, taskMode, taskCommands:
		c.addTask(c.taskFrom(in, command, args))
	case "run":
		if command, args, _ = message.ReadCommand("/" + strings.TrimPrefix(args, "/")); command == "" {
			c.addTask(c.taskFrom(in, taskCommands, ""))
			return
		}
		fallthrough
	default:
		if strings.Contains(command, "@") { // It is for another bot.
			return
		}
		// OpenCode may know it. If not, the answer is the help.
		task := c.taskFrom(in, taskCommand, args)
		task.Command = command
		c.addTask(task)
	}
}

func (c change) sessionCommand(in state.Inbound, kind, args string) {
	task := c.taskFrom(in, kind, "")
	if args != "" {
		s, found := c.findSession(args)
		if !found {
			c.listSessions(posted(in), words.NoSuchOne.HTML(c.settings.Lang, args))
			return
		}
		task.Session, task.Directory = s.ID, s.Directory
	}
	c.addTask(task)
}
