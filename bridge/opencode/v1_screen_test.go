package opencode

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

func TestASessionIsShownAgainIfTheScreenMayHaveMissedIt(t *testing.T) {
	for name, c := range map[string]struct {
		after       time.Duration
		shown, want []string
	}{
		"the last of those at the start": {time.Second, []string{"a", "b"}, []string{"a", "b", "b"}},
		"not one that comes later":       {screenDelay + time.Second, []string{"a"}, []string{"a"}},
		"nothing if none was shown":      {0, nil, nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := plugin(t, usualHello)
				p.set("/tui/select-session", "true")
				time.Sleep(c.after)
				for _, id := range c.shown {
					p.agent.(*v1).Show(t.Context(), state.Session{ID: id})
				}
				time.Sleep(time.Hour)
				p.mu.Lock()
				defer p.mu.Unlock()
				if !slices.Equal(p.shown, c.want) {
					t.Errorf("the screen was told %q, want %q", p.shown, c.want)
				}
			})
		})
	}
}
