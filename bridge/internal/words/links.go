package words

import "kirohook/bridge/state"

// Link is the health of a part, with its cause and its fix in every language.
func Link(name string, health state.Health, cause, fix state.Text) state.Link {
	return state.Link{Name: name, Health: health, Cause: cause.English, Fix: fix.English, Problem: state.Problem{Cause: cause, Fix: fix}}
}

// Fault is a route's error, with its cause and its fix in every language.
func Fault(trouble state.Trouble, route string, cause, fix state.Text) *state.Fault {
	return &state.Fault{Trouble: trouble, Route: route, Cause: cause.English, Fix: fix.English, Problem: state.Problem{Cause: cause, Fix: fix}}
}
