// Package health builds the links that set-up and doctor print, and checks the
// route to Telegram for both.
package health

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/route"
	"kirohook/bridge/state"
)

// Up returns a link that works, with a detail such as its version or its path.
func Up(name string, detail state.Text) state.Link {
	return words.Link(name, state.Up, detail, state.Text{})
}

// Limited returns a link that works in part.
func Limited(name string, cause, fix state.Text) state.Link {
	return words.Link(name, state.Limited, cause, fix)
}

// Down returns a link that does not work.
func Down(name string, cause, fix state.Text) state.Link {
	return words.Link(name, state.Down, cause, fix)
}

// Describe gives a detail to each link of this name that has no cause to show.
func Describe(links []state.Link, name, detail string) {
	for i, link := range links {
		if link.Name == name && link.Cause == "" {
			links[i].Cause, links[i].Problem.Cause = detail, words.Verbatim(detail)
		}
	}
}

// Failures returns the links that are down.
func Failures(links []state.Link) []state.Link {
	return slices.DeleteFunc(slices.Clone(links), func(link state.Link) bool { return link.Health != state.Down })
}

// BotName returns the name of the bot behind a route's links, with no @. It is empty if the route did not learn it.
func BotName(links []state.Link) string {
	for _, link := range links {
		if link.Name == "bot token" && link.Health == state.Up {
			return strings.TrimPrefix(link.Cause, "@")
		}
	}
	return ""
}

// checkTimeout is how long a link may take to answer before it counts as down.
const checkTimeout = 15 * time.Second

// Route tests the route that the bridge would choose with these settings.
func Route(ctx context.Context, settings config.Settings) []state.Link {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	paths, _ := config.Locate() // Set-up does not start without its folders.
	links := route.ForMachine(settings, paths.State, slog.New(slog.DiscardHandler)).Check(ctx)
	for i, link := range links {
		// The bridge can run without these two, but set-up is not finished until they work.
		if link.Health == state.Limited && (link.Name == "plugin" || link.Name == "mention rule") {
			links[i].Health = state.Down
		}
	}
	Describe(links, "gateway", settings.OpenClawURL)
	return links
}

// SayChecked gives each link that works, and has nothing else to show, the fact that was checked.
func SayChecked(links []state.Link) {
	checked := map[string]words.Phrase{
		"hook token": words.CheckedHookToken, "plugin": words.CheckedPlugin, "hook": words.CheckedHook, "merging": words.CheckedMerging,
		"mention rule": words.CheckedMention, "privacy mode": words.CheckedPrivacy, "bot token": words.CheckedBotToken,
	}
	for i, link := range links {
		if fact, known := checked[link.Name]; known && link.Health == state.Up && link.Cause == "" {
			links[i] = Up(link.Name, fact.Text())
		}
	}
}
