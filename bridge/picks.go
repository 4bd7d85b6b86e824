package bridge

import (
	"cmp"
	"fmt"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// Choose keeps a model or mode for a session's next task, and returns the
// session as that task will find it. An empty one changes nothing.
func (b *Bridge) Choose(session, model, mode string) (state.Session, error) {
	return decide(b, func(c change) (state.Session, error) {
		s, known := c.keepPicks(session, model, mode)
		if !known {
			return state.Session{}, fmt.Errorf("there is no session %q: load it again", session)
		}
		s.Model, s.Mode = cmp.Or(s.NextModel, s.Model), cmp.Or(s.NextMode, s.Mode)
		return s.Session, nil
	})
}

// pick takes a choice from a menu of models or modes, and returns what to say.
func (c change) pick(m menu, choice state.Choice) string {
	model, mode := choice.ID, ""
	if m.Kind == taskMode {
		model, mode = mode, model
	}
	s, _ := c.keepPicks(m.Session, model, mode)
	return words.Picked.HTML(c.settings.Lang, name(s), choice.ID)
}

func (c change) keepPicks(session, model, mode string) (store.Session, bool) {
	s, known := c.Sessions.Get(session)
	if known && model+mode != "" {
		s.NextModel, s.NextMode = cmp.Or(model, s.NextModel), cmp.Or(mode, s.NextMode)
		c.Sessions.Put(s.ID, s)
	}
	return s, known
}
