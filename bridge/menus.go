package bridge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const menuPage = 8

// menu is a list of OpenCode's choices. It is stored, since a button holds
// only 64 bytes and must work after a restart.
type menu struct {
	Kind    string         `json:"kind"`
	Session string         `json:"session"`
	Choices []state.Choice `json:"choices"`
}

var menus = store.Note[menu]{Name: "menu", Life: 7 * 24 * time.Hour}

// showMenu lists the choices that contain the words after the command, if any do.
func (c change) showMenu(e errand, choices state.Choices) {
	m := menu{Kind: e.Kind, Session: e.session.ID}
	m.Choices = map[string][]state.Choice{taskModel: choices.Models, taskMode: choices.Modes, taskCommands: choices.Commands}[e.Kind]
	if i := slices.IndexFunc(m.Choices, func(choice state.Choice) bool { return strings.EqualFold(choice.ID, e.Text) }); i >= 0 && e.Kind != taskCommands {
		c.reply(e.From, m.Session, c.pick(m, m.Choices[i]))
		return
	}
	matching := slices.DeleteFunc(slices.Clone(m.Choices), func(choice state.Choice) bool {
		return !strings.Contains(strings.ToLower(choice.ID+" "+choice.Name), strings.ToLower(e.Text))
	})
	if len(matching) > 0 {
		m.Choices = matching
	}
	if len(m.Choices) == 0 {
		c.say(e.From, words.NothingThere)
		return
	}
	menus.Put(c.Tx, m, e.ID)
	text, rows := c.menuPage(e.ID, m, 0)
	c.reply(e.From, m.Session, text, rows...)
}

func (c change) menuPage(id string, m menu, page int) (string, [][]state.Button) {
	s, _ := c.Sessions.Get(m.Session)
	var now, text string
	switch m.Kind {
	case taskModel:
		now = cmp.Or(s.NextModel, s.Model)
		text = words.PickModel.HTML(c.settings.Lang, name(s), cmp.Or(now, "—"))
	case taskMode:
		now = cmp.Or(s.NextMode, s.Mode)
		text = words.PickMode.HTML(c.settings.Lang, name(s), cmp.Or(now, "—"))
	default:
		text = words.PickCommand.HTML(c.settings.Lang, name(s))
	}
	pages := (len(m.Choices) + menuPage - 1) / menuPage
	page %= pages
	var rows [][]state.Button
	for i := page * menuPage; i < min(len(m.Choices), (page+1)*menuPage); i++ {
		label := m.Choices[i].ID
		if m.Kind == taskCommands {
			label = "/" + label
		} else if label == now {
			label = "✓ " + label
		}
		rows = append(rows, []state.Button{message.Press{Verb: message.Pick, ID: id, Option: i}.Button(message.Label(label))})
	}
	if pages > 1 {
		text += fmt.Sprintf(" · %d/%d", page+1, pages)
		rows = append(rows, []state.Button{
			message.Press{Verb: message.Page, ID: id, Step: (page + pages - 1) % pages}.Button("‹"),
			message.Press{Verb: message.Page, ID: id, Step: (page + 1) % pages}.Button("›"),
		})
	}
	return text, rows
}

// menuPressed turns a page or takes a choice, and reports whether the menu still stands.
func (c change) menuPressed(in state.Inbound, press message.Press) bool {
	m, ok := menus.Get(c.Tx, press.ID)
	s, known := c.Sessions.Get(m.Session)
	switch {
	case !ok || !known || press.Option >= len(m.Choices):
		return false
	case press.Verb == message.Page:
		text, rows := c.menuPage(press.ID, m, press.Step)
		c.rewrite(posted(in), text, rows...)
		return true
	case m.Kind == taskCommands:
		task := c.taskFrom(in, taskCommand, "")
		task.Command, task.Session, task.Directory = m.Choices[press.Option].ID, s.ID, s.Directory
		c.rewrite(posted(in), words.TaskGoes.HTML(c.settings.Lang, headline(task)))
		c.addTask(task)
	default:
		c.rewrite(posted(in), c.pick(m, m.Choices[press.Option]))
	}
	menus.Delete(c.Tx, press.ID)
	return true
}
