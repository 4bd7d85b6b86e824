package words

import (
	"slices"
	"strings"
	"sync"

	"kirohook/bridge/state"
)

// The dashboard and the commands cannot import this package, so their phrases
// have no names: they are in lists, and bridge/locale finds them by their English.
func listed() []Phrase {
	return slices.Concat(dashboard, dashboardKeys, dashboardMenus, dashboardSessions, setupSteps, commandOutput)
}

var (
	phrasesByEnglish = sync.OnceValue(func() map[string]Phrase { return byEnglish(listed()) })
	namesByEnglish   = sync.OnceValue(func() map[string]Phrase { return byEnglish(slices.Concat(names, commandHelp)) })
)

func byEnglish(phrases []Phrase) map[string]Phrase {
	index := make(map[string]Phrase, len(phrases))
	for _, p := range phrases {
		key := p.en
		if hint, english, found := strings.Cut(key, "|"); found && !strings.Contains(hint, " ") {
			p.en = english
		}
		index[key] = p
	}
	return index
}

// Find is the listed phrase with this English. A test keeps every caller to those that exist.
func Find(english string) Phrase {
	if p, ok := phrasesByEnglish()[english]; ok {
		return p
	}
	return Phrase{en: english, zh: english}
}

// Named is a value of the bridge's, such as a session's state, in every language.
func Named(value string) state.Text {
	if p, ok := namesByEnglish()[value]; ok {
		return p.Text()
	}
	return Verbatim(value)
}
