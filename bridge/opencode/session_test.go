package opencode

import "testing"

func TestAPlaceholderIsNoTitle(t *testing.T) {
	for given, want := range map[string]string{
		"New session - 2026-12-25T13:59:59.466Z":   "",
		"Child session - 2026-12-25T13:59:59.466Z": "",
		"New session - for the login page":         "New session - for the login page",
	} {
		if got := (wireSession{Title: given}).state().Title; got != want {
			t.Errorf("%q gave %q", given, got)
		}
	}
}
