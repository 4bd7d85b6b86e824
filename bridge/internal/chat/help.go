package chat

import (
	"strings"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/commands"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/store"
)

// Help lists what can be sent in the chat. Behind a gateway, it also gives the way to OpenClaw's assistant.
func Help(tx *change.Tx) string {
	paragraphs := []string{HTML(tx, words.Help)}
	for _, group := range commands.Groups() {
		var lines []string
		for _, c := range group {
			lines = append(lines, strings.TrimSpace(c.Tap()+" "+HTML(tx, c.Takes))+" — "+HTML(tx, c.Does))
		}
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	if paragraphs = append(paragraphs, HTML(tx, words.HelpSpace)); tx.Settings.TelegramToken == "" {
		paragraphs = append(paragraphs, HTML(tx, words.HelpAssistant))
	}
	return strings.Join(paragraphs, "\n\n")
}

// AskForArguments answers a command that can do nothing without arguments, as
// when it was tapped, and reports whether it is one.
func AskForArguments(tx *change.Tx, from store.Posted, name string) bool {
	c, _ := commands.Find(name)
	if c.Example == (words.Phrase{}) {
		return false
	}
	Say(tx, from, words.NeedsArguments, words.Safe(HTML(tx, c.Takes)), words.Safe(HTML(tx, c.Example)))
	return true
}

// suggestCommand answers a command that nobody knows with one line, which ends in the nearest right one.
func suggestCommand(tx *change.Tx, task store.Task, phrase words.Phrase) {
	Say(tx, task.From, phrase, task.Command, words.Safe(commands.Nearest(task.Command).Tap()))
}
