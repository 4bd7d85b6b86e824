package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Menu is a list of OpenCode's choices for a session.
type Menu struct {
	Kind    string         `json:"kind"`
	Session string         `json:"session"`
	Choices []state.Choice `json:"choices"`
}

// Menus has each menu by its id, since a button holds only 64 bytes and must work after a restart.
var Menus = store.Note[Menu]{Name: "menu", Life: 7 * 24 * time.Hour}

// showMenu lists the choices that contain the words after the command, or all if none does.
func showMenu(tx *change.Tx, result controls.Result) {
	c, all := result.Control, result.Choices
	m := Menu{c.Kind, result.Session.ID, map[string][]state.Choice{controls.Models: all.Models, controls.Modes: all.Modes, controls.Commands: all.Commands}[c.Kind]}
	if i := slices.IndexFunc(m.Choices, func(choice state.Choice) bool { return strings.EqualFold(choice.ID, c.Text) }); i >= 0 && c.Kind != controls.Commands {
		Reply(tx, c.From, m.Session, m.Pick(tx, i))
		return
	}
	if matching := slices.DeleteFunc(slices.Clone(m.Choices), func(choice state.Choice) bool {
		return !strings.Contains(strings.ToLower(choice.ID+" "+choice.Name), strings.ToLower(c.Text))
	}); len(matching) > 0 {
		m.Choices = matching
	}
	if len(m.Choices) == 0 {
		Say(tx, c.From, words.NothingThere)
		return
	}
	Menus.Put(tx.Tx, m, c.ID)
	text, rows := m.Page(tx, c.ID, 0)
	Reply(tx, c.From, m.Session, text, rows...)
}

// Page draws one page of the menu that is stored under an id.
func (m Menu) Page(tx *change.Tx, id string, page int) (html string, rows [][]state.Button) {
	const perPage = 8
	s, _ := tx.Sessions.Get(m.Session)
	var now string
	switch m.Kind {
	case controls.Models:
		now = cmp.Or(s.NextModel, s.Model)
		html = HTML(tx, words.PickModel, Name(s), cmp.Or(now, "—"))
	case controls.Modes:
		now = cmp.Or(s.NextMode, s.Mode)
		html = HTML(tx, words.PickMode, Name(s), cmp.Or(now, "—"))
	default:
		html = HTML(tx, words.PickCommand, Name(s))
	}
	pages := (len(m.Choices) + perPage - 1) / perPage
	page %= pages
	for i := page * perPage; i < min(len(m.Choices), (page+1)*perPage); i++ {
		label := m.Choices[i].ID
		if m.Kind == controls.Commands {
			label = "/" + label
		} else if label == now {
			label = "✓ " + label
		}
		rows = append(rows, []state.Button{message.Press{Verb: message.Pick, ID: id, Option: i}.Button(message.Label(label))})
	}
	if pages > 1 {
		html += fmt.Sprintf(" · %d/%d", page+1, pages)
		rows = append(rows, []state.Button{
			message.Press{Verb: message.Page, ID: id, Step: (page + pages - 1) % pages}.Button("‹"),
			message.Press{Verb: message.Page, ID: id, Step: (page + 1) % pages}.Button("›"),
		})
	}
	return html, rows
}

// Pick takes a choice from a menu of models or modes, and returns what to say.
func (m Menu) Pick(tx *change.Tx, option int) string {
	model, mode := m.Choices[option].ID, ""
	if m.Kind == controls.Modes {
		model, mode = mode, model
	}
	return HTML(tx, words.Picked, Name(sessions.Pick(tx, m.Session, model, mode)), m.Choices[option].ID)
}
