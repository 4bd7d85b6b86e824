package setup

import (
	"slices"

	"kirohook/bridge/state"
)

func up(name, what string) state.Link { return state.Link{Name: name, Health: state.Up, Cause: what} }

func limited(name, cause, fix string) state.Link {
	return state.Link{Name: name, Health: state.Limited, Cause: cause, Fix: fix}
}

func down(name, cause, fix string) state.Link {
	return state.Link{Name: name, Health: state.Down, Cause: cause, Fix: fix}
}

func failures(links []state.Link) []state.Link {
	return slices.DeleteFunc(slices.Clone(links), func(link state.Link) bool { return link.Health != state.Down })
}
