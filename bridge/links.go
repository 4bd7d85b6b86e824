package bridge

import (
	"maps"
	"slices"

	"kirohook/bridge/state"
)

// A route's health has two sources: what it says while listening, and how sending goes.
const (
	linkRoute   = "route"
	linkSending = "route/sending"
)

// Report shows the trouble of a part outside the bridge, such as the
// settings file. A link that is up is not shown.
func (b *Bridge) Report(link state.Link) {
	b.inMemory(func(c change) {
		if link.Health == state.Up {
			c.clearLink(link.Name)
		} else {
			c.setLink(link.Name, link)
		}
	})
}

func (c change) setLink(key string, link state.Link) {
	c.hide(&link.Cause, &link.Fix)
	old, had := c.links[key]
	if link.Since = c.Now; had && old.Health == link.Health {
		link.Since = old.Since
	}
	if link != old {
		c.options.Log.Info("link", "name", link.Name, "health", link.Health, "cause", link.Cause)
		c.links[key] = link
		c.Wake()
	}
}

func (c change) clearLink(key string) {
	if _, had := c.links[key]; had {
		delete(c.links, key)
		c.Wake()
	}
}

func (c change) routeReported(link state.Link) {
	old := c.links[linkRoute]
	c.setLink(linkRoute, link)
	if old.Health == state.Down && link.Health != state.Down {
		c.flush()
	}
}

func (c change) flush() {
	if c.outbox != nil {
		c.outbox.Flush(c.Tx)
	}
}

func (c change) tried(fault *state.Fault) {
	switch {
	case fault == nil:
		c.clearLink(linkSending)
	case fault.After > 0:
		c.setLink(linkSending, state.Link{Name: fault.Route, Health: state.Limited, Cause: fault.Cause, Fix: fault.Fix})
	case fault.Trouble == state.LinkDown || fault.Trouble == state.Passing:
		c.setLink(linkSending, state.Link{Name: fault.Route, Health: state.Down, Cause: fault.Cause, Fix: fault.Fix})
	}
}

// health lists every link worth showing, the route first.
func (c change) health() []state.Link {
	links := []state.Link{}
	route, listening := c.links[linkRoute]
	if sending, failing := c.links[linkSending]; failing && route.Health != state.Down && c.Backlog() > 0 {
		links = append(links, sending)
	} else if listening {
		links = append(links, route)
	}
	for _, key := range slices.Sorted(maps.Keys(c.links)) {
		if key != linkRoute && key != linkSending {
			links = append(links, c.links[key])
		}
	}
	if c.hasChat() && len(c.settings.AllowedUsers) == 0 {
		links = append(links, state.Link{Name: "users", Health: state.Limited,
			Cause: "No user is allowed, so nobody in the chat can answer or send a task",
			Fix:   "Run `kirohook setup chat`, or set KIRO_ALLOWED_USERS"})
	}
	if !c.hasChat() {
		if used, _ := chatUsed.Get(c.Tx); used {
			links = append(links, state.Link{Name: "chat", Health: state.Down,
				Cause: "A chat was in use before, but none is set now, so nothing reaches your phone",
				Fix:   "Run `kirohook setup chat`, or set KIRO_CHAT"})
		}
	}
	setAside, failure := c.Trouble()
	if failure != nil {
		links = append(links, state.Link{Name: "database", Health: state.Down, Cause: failure.Error(),
			Fix: "Free some disk space. Until then, answer in OpenCode itself"})
	} else if setAside != "" {
		links = append(links, state.Link{Name: "database", Health: state.Limited,
			Cause: "The database was damaged, and a new one is in use",
			Fix:   "The old one is kept as " + setAside})
	}
	return links
}
