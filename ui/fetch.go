package ui

import tea "charm.land/bubbletea/v2"

// fetched is something read from the bridge on demand, one call at a time.
type fetched[T any] struct {
	// of is what the value is about, and version the state that it was read in.
	of, version string
	value       T
	err         error
	busy        bool
}

func (f *fetched[T]) want(of, version string, read func() (T, error)) tea.Cmd {
	if f.busy || f.of == of && f.version == version {
		return nil
	}
	f.busy = true
	return func() tea.Msg {
		value, err := read()
		return effect(func(*model) { *f = fetched[T]{of: of, version: version, value: value, err: err} })
	}
}

// then does something more once a call's result has been applied. With no call there is nothing to do.
func then(read tea.Cmd, after effect) tea.Cmd {
	if read == nil {
		return nil
	}
	return func() tea.Msg {
		store, _ := read().(effect)
		return effect(func(m *model) {
			store(m)
			after(m)
		})
	}
}
