package bridge

import (
	"cmp"
	"fmt"

	"kirohook/bridge/state"
)

// Choose keeps a model or mode for a session's next task, and returns the
// session as that task will find it. An empty one changes nothing.
func (b *Bridge) Choose(session, model, mode string) (state.Session, error) {
	return decide(b, func(c change) (state.Session, error) {
		s, known := c.Sessions.Get(session)
		if !known {
			return state.Session{}, fmt.Errorf("there is no session %q: load it again", session)
		}
		if model != "" || mode != "" {
			s.NextModel, s.NextMode = cmp.Or(model, s.NextModel), cmp.Or(mode, s.NextMode)
			c.Sessions.Put(s.ID, s)
		}
		s.Model, s.Mode = cmp.Or(s.NextModel, s.Model), cmp.Or(s.NextMode, s.Mode)
		return s.Session, nil
	})
}
